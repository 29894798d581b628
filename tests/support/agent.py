"""The official MCP client on the real `maquette mcp`, for code that is not async."""

import os
import sys
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, types
from mcp.client.stdio import stdio_client

COMMAND = [sys.executable, "-P", "-m", "maquette_ui", "mcp"]


class Agent:
    def __init__(self, portal, client, wait):
        self.client = client
        self._portal = portal
        self._wait = wait

    def begin(self, tool, /, **arguments):
        return self._portal.start_task_soon(self.client.call_tool, tool, arguments)

    def run(self, function, *arguments):
        return self.finish(self._portal.start_task_soon(function, *arguments))

    def finish(self, future):
        self._wait(future.done)
        return future.result()

    def raw(self, tool, /, **arguments):
        return self.finish(self.begin(tool, **arguments))

    def __call__(self, tool, /, **arguments):
        result = self.raw(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content or result.content[0].text

    def refusal(self, tool, /, **arguments):
        result = self.raw(tool, **arguments)
        assert result.is_error, result.content
        return result.content[0].text


@contextmanager
def agent(home, wait=lambda _: None, name="Tester", command=COMMAND):
    """`wait` keeps a window in this process running."""
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k} | {"MAQUETTE_HOME": str(home)}
    server = StdioServerParameters(command=command[0], args=command[1:], env=environment)
    client = Client(
        stdio_client(server, sys.__stderr__), client_info=types.Implementation(name=name, version="1")
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client) as connected:
        yield Agent(portal, connected, wait)
