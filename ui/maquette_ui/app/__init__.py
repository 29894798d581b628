"""The screen of one open app."""
