"""The dialogs that publish, roll back and export."""
