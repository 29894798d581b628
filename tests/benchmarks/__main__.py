"""The benchmarks. docs/performance.md has their methods and figures."""

import argparse
import importlib
import json
import os
import subprocess
import sys
from pathlib import Path

from maquette.agent.providers import SERVICES

SUITES = ["loop", "window", "stream", "wide", "agent", "inspector"]


def main():
    parser = argparse.ArgumentParser(prog="dev.py bench", description=__doc__)
    parser.add_argument(
        "suites", nargs="*", default=["loop"], metavar="SUITE", help=f"all, or of: {', '.join(SUITES)}"
    )
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--edits", type=int, default=25)
    parser.add_argument("--modules", type=int, nargs="*", default=[2, 200, 2000])
    parser.add_argument(
        "--apps", type=Path, nargs="+", default=[], metavar="FILE", help="single-file React apps"
    )
    arguments = parser.parse_args()
    suites = SUITES if arguments.suites == ["all"] else arguments.suites
    if unknown := set(suites) - set(SUITES):
        parser.error(f"there is no suite called {unknown.pop()}")
    for name in (name for service in SERVICES.values() for name in service.variables):
        os.environ.pop(name, None)
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

    if len(suites) == 1:
        results = importlib.import_module(f"tests.benchmarks.{suites[0]}").run(arguments)
    else:  # Qt starts once in a process
        options = ["--edits", arguments.edits, "--modules", *arguments.modules]
        options += ["--apps", *arguments.apps] if arguments.apps else []
        commands = [
            [sys.executable, "-m", __package__, suite, "--json", *map(str, options)] for suite in suites
        ]
        results = {
            k: v for command in commands for k, v in json.loads(subprocess.check_output(command)).items()
        }
    if arguments.json:
        print(json.dumps(results))
        return
    for name, rows in results.items():
        print(f"\n{name}" if isinstance(rows, list) else f"{name}: {rows}")
        lines = (
            [[*rows[0]], *([*map(str, row.values())] for row in rows)]
            if rows and isinstance(rows, list)
            else []
        )
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        for line in lines:
            print("  ".join(map(str.rjust, line, widths, strict=True)))


if __name__ == "__main__":
    main()
