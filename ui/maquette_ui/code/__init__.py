"""The Code tab: Monaco and the file list."""
