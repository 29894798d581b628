"""Reads the command line, and turns a command's end into an exit status."""

import argparse
import io
import json
import os
import sys
from pathlib import Path
from typing import NoReturn

from maquette import limits
from maquette.drafts.capabilities import EVERYTHING, Capabilities
from maquette.errors import MaquetteError, explain
from maquette.templates import TEMPLATES

DEFAULT_WAIT_MS = 500


def milliseconds(text: str) -> int:
    if not text.isdecimal() or int(text) > limits.WAIT_SECONDS * 1000:
        raise argparse.ArgumentTypeError(f"give 0 to {limits.WAIT_SECONDS * 1000} milliseconds")
    return int(text)


def capabilities(text: str) -> Capabilities:
    names = {name.strip() for name in text.split(",")} - {""}
    if not names <= EVERYTHING:
        raise argparse.ArgumentTypeError("give content, layout, or content,layout")
    return frozenset(name for name in EVERYTHING if name in names)


def parser() -> tuple[argparse.ArgumentParser, list[str]]:
    root = argparse.ArgumentParser(
        prog="maquette",
        usage="maquette [PATH or APP]\n       maquette COMMAND [--json] ...",
        description="Describe an app, watch it run, publish it. With no command, opens the window.",
        epilog="Exit status: 0 for success, 1 when the app or the request failed, 2 for wrong usage.",
    )
    commands = root.add_subparsers(dest="command", metavar="COMMAND", prog="maquette")

    def command(name: str, purpose: str, *, app: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.add_argument("--json", action="store_true", help="print JSON")
        if app:
            added.add_argument("app", metavar="APP", help="the app's name")
        return added

    new = command("new", "create an app").add_mutually_exclusive_group()
    new.add_argument("--template", default="blank", metavar="NAME", help=", ".join(TEMPLATES))
    new.add_argument(
        "--from", dest="source", type=Path, metavar="PATH", help="copy a file, a folder or a zip"
    )
    command("list", "list the apps, with their draft and published state", app=False)
    ask = command("ask", "run one chat turn")
    ask.add_argument("prompt", metavar="PROMPT")
    ask.add_argument(
        "--model",
        metavar="M",
        help="anthropic:NAME, openai:NAME, google:NAME, contract:URL, mcp:URL, mcp:COMMAND or a .gguf file",
    )
    ask.add_argument("--base-url", metavar="URL", help="alone, an OpenAI-compatible Chat Completions server")
    ask.add_argument(
        "--capabilities",
        type=capabilities,
        default=EVERYTHING,
        metavar="content,layout",
        help="what the model may change: the values in content.json, everything else, or both (the default)",
    )
    ask.add_argument(
        "--attach", type=Path, action="append", default=[], metavar="FILE", help="a picture or a document"
    )
    ask.add_argument("--fresh", action="store_true", help="start a new chat first")
    check = command("check", "build and really render each app, file or folder", app=False)
    check.add_argument("targets", nargs="+", metavar="PATH_or_APP")
    check.add_argument("--published", action="store_true", help="check the published version")
    check.add_argument(
        "--wait",
        type=milliseconds,
        default=DEFAULT_WAIT_MS,
        metavar="MS",
        help="how long to keep watching after the first render (default: %(default)s)",
    )
    check.add_argument(
        "--screenshot", type=Path, metavar="PNG", help="with several targets, they are numbered"
    )
    check.add_argument("--design", action="store_true", help="also run the design checks")
    publish = command("publish", "publish the draft, if it runs")
    publish.add_argument(
        "--revision", type=int, metavar="ID", help="refuse unless the draft is at this revision"
    )
    revert = command("revert", "copy the published version back into the draft")
    revert.add_argument("--to", type=int, metavar="REVISION", help="copy this revision instead")
    command("history", "list the revisions and published versions")
    return root, list(commands.choices)


def run(argv: list[str]) -> int:
    root, names = parser()
    as_json, words = "--json" in argv, list(argv)
    if words[:1] == ["--json"]:
        words = [*words[1:2], "--json", *words[2:]] if set(words[1:2]) & set(names) else words[1:]
    opens_window = len(words) < 2 and not any(word in names or word.startswith("-") for word in words)
    arguments = None if opens_window else root.parse_args(words)
    try:
        if arguments is None:
            from maquette_ui.cli.window import open_window

            return open_window(next(iter(words), None))
        from maquette_ui.cli.commands import perform

        return perform(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (MaquetteError, OSError) as error:
        print(f"maquette: {explain(error)}", file=sys.stderr)
        if as_json:
            print(json.dumps({"error": explain(error), "code": getattr(error, "code", MaquetteError.code)}))
    except KeyboardInterrupt:
        return 130
    return 1


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    sys.exit(run(sys.argv[1:]))
