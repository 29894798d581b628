"""Getting work in: files, folders, archives and pasted code."""
