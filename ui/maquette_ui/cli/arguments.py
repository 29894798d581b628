"""The commands and their arguments."""

import argparse
from pathlib import Path

from maquette import limits
from maquette.drafts.capabilities import EVERYTHING, Capabilities
from maquette.templates import TEMPLATES

DEFAULT_WAIT_MS = 500


def milliseconds(text: str) -> int:
    if not text.isdecimal() or int(text) > limits.WAIT_SECONDS * 1000:
        raise argparse.ArgumentTypeError(f"give 0 to {limits.WAIT_SECONDS * 1000} milliseconds")
    return int(text)


def count(text: str) -> int:
    if not text.isdecimal() or len(text) > 15:
        raise argparse.ArgumentTypeError("give a whole number")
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
        "--from",
        dest="source",
        type=Path,
        metavar="PATH",
        help="copy a file, a folder, a zip or a .maquette file",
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
    publish.add_argument("--note", default="", metavar="TEXT", help="what changed")
    publish.add_argument("--dry-run", action="store_true", help="only show what would go live")
    command("unpublish", "take the live version down, keeping it and its data")
    rollback = command("rollback", "make an earlier version live")
    rollback.add_argument(
        "version", type=count, nargs="?", metavar="VERSION", help="by default, the one before"
    )
    rollback.add_argument("--data", action="store_true", help="bring back the data that it last had")
    command("versions", "list the published versions")
    command("play", "run the published version in its own window").add_argument(
        "--home", type=Path, metavar="FOLDER", help="in place of MAQUETTE_HOME"
    )
    command("launcher", "make a desktop launcher that plays it")
    command("serve", "show the published version in a browser, on this computer only").add_argument(
        "--port",
        type=int,
        choices=range(65_536),
        default=0,
        metavar="PORT",
        help="by default, any that is free",
    )
    command("repair", "bring back a missing draft folder, or rescue the files from a damaged history")
    command("doctor", "what works on this machine, and how to mend what does not", app=False)
    export = command("export", "write the published version, or the whole app, to a file or a folder")
    export.add_argument("out", type=Path, metavar="OUT")
    export.add_argument(
        "--format", choices=["html", "site", "vite", "maquette"], help="html, unless OUT ends in .maquette"
    )
    export.add_argument(
        "--with",
        dest="extras",
        action="append",
        default=[],
        choices=["chats", "documents", "data"],
        help="also put these in a .maquette file",
    )
    secret = command("secret", "store a secret from standard input, or remove one", app=False)
    secret.add_argument("action", choices=["set", "remove"])
    secret.add_argument("app", metavar="APP")
    secret.add_argument("name", metavar="NAME")
    network = command("network", "list or change what the app may reach")
    for option in ("--allow", "--allow-private", "--revoke"):
        network.add_argument(option, action="append", default=[], metavar="HOST")
    network.add_argument("--model-calls", type=count, metavar="N", help="calls to your model a day")
    revert = command("revert", "copy the published version back into the draft")
    revert.add_argument("--to", type=int, metavar="REVISION", help="copy this revision instead")
    command("history", "list the revisions and published versions")
    command("undo", "take one revision back, keeping later work").add_argument(
        "revision", type=count, metavar="REVISION"
    )
    command("purge", "erase a deleted file from the history, with any old version that has it").add_argument(
        "path", metavar="PATH"
    )
    command("mcp", "serve MCP over stdio, for a coding agent", app=False)
    return root, list(commands.choices)
