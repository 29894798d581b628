"""What to give a coding agent so that it can start `maquette mcp`."""

import json
import shlex
import subprocess
import sys

from maquette.home import Home
from maquette.processes import own_command


def configurations(home: Home) -> dict[str, tuple[str, str]]:
    """For each client, what to do with the text, and the text."""
    program, *arguments = own_command("mcp")
    variable = f"MAQUETTE_HOME={home.path}"
    entry = {"command": program, "args": arguments, "env": {"MAQUETTE_HOME": str(home.path)}}

    def quoted(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    return {
        "Claude Code": (
            "Run this in a terminal.",
            (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(
                ["claude", "mcp", "add", "maquette", "-s", "user", "-e", variable, "--", program, *arguments]
            ),
        ),
        "Codex": (
            "Add this to ~/.codex/config.toml.",
            f"[mcp_servers.maquette]\ncommand = {quoted(program)}\nargs = {quoted(arguments)}\n"
            f"env = {{ MAQUETTE_HOME = {quoted(str(home.path))} }}",
        ),
        "Cursor": (
            "Add this to ~/.cursor/mcp.json.",
            json.dumps({"mcpServers": {"maquette": entry}}, indent=2, ensure_ascii=False),
        ),
    }
