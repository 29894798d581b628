"""An MCP server that speaks the action contract: it puts the prompt in the title."""

import sys

from mcp.server import MCPServer

server = MCPServer("designer")


@server.tool()
def design(prompt: str, sources: dict, fields: dict, selection: dict | None, capabilities: list) -> dict:
    return {"data": [{"type": "SET_VALUE", "refKey": next(iter(fields)), "value": prompt}]}


if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
