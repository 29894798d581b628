"""`maquette mcp`."""

from maquette.control.front import Front
from maquette.control.operations import Operations
from maquette.control.relay import Relay
from maquette.control.server import serve
from maquette.workspace.executor import Executor
from maquette_ui.cli.headless import Headless


def serve_agents() -> int:
    host = Headless()
    operations = Operations(host.studio, Executor(), Front())

    def command() -> int:
        serve(Relay(host.studio.home, operations.perform))
        return 0

    return host.run(command, renders=True, lazily=True)
