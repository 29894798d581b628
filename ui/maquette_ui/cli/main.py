"""Reads the command line, and turns a command's end into an exit status."""

import gc
import io
import json
import os
import sys
from contextlib import suppress
from typing import NoReturn

from maquette.errors import Damaged, MaquetteError, explain
from maquette.processes import MODEL_SERVER, PROBE
from maquette_ui.cli.arguments import parser
from maquette_ui.cli.terminal import printable
lazy from maquette import logs
lazy from maquette.agent.builtin.server import main as serve_model
lazy from maquette.home import Home
lazy from maquette_ui.cli.commands import perform
lazy from maquette_ui.cli.doctor import probe_graphics
lazy from maquette_ui.cli.mcp import serve_agents
lazy from maquette_ui.cli.window import open_player, open_window


def run(argv: list[str]) -> int:
    if argv == [MODEL_SERVER]:
        serve_model()
    if argv == [PROBE]:
        return probe_graphics()
    root, names = parser()
    as_json, words = "--json" in argv, list(argv)
    if words[:1] == ["--json"]:
        words = [*words[1:2], "--json", *words[2:]] if set(words[1:2]) & set(names) else words[1:]
    opens_window = len(words) < 2 and not any(word in names or word.startswith("-") for word in words)
    arguments = None if opens_window else root.parse_args(words)
    try:
        with suppress(OSError):  # whatever needs the folder will say what is wrong with it
            logs.start(Home(getattr(arguments, "home", None)), arguments.command if arguments else "window")
        if arguments is None:
            return open_window(next(iter(words), None))
        if arguments.command == "play":
            return open_player(arguments.app, arguments.home)
        if arguments.command == "mcp":
            return serve_agents()
        gc.set_threshold(100_000)  # most of a command's objects are its imports, and none of those is garbage
        return perform(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (MaquetteError, OSError) as error:
        print(printable(f"maquette: {explain(error)}"), file=sys.stderr)
        if isinstance(error, Damaged):
            print("The command for that is: maquette repair APP", file=sys.stderr)
        if as_json:
            print(json.dumps({"error": explain(error), "code": getattr(error, "code", MaquetteError.code)}))
    except KeyboardInterrupt:
        return 130
    return 1


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    status = run(sys.argv[1:])
    gc.freeze()  # spares the interpreter a last look through everything
    sys.exit(status)
