"""Lets agents drive Maquette: an MCP server, and the local socket by which it reaches the window."""
