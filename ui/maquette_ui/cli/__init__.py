"""The `maquette` command. Qt is imported only by the commands that render."""
