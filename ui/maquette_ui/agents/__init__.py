"""The window's side of the MCP server."""
