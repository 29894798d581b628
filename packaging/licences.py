"""Gathers the licences of everything that the app carries."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from stamps import ROOT

NOTICE = re.compile(r"(?i)(^|/)(licen[cs]e|copying|notice|ofl)[^/]*$|dist-info/licenses/")
QT = """Qt and PySide6 are used unchanged, as shared libraries that you may replace, under the GNU Lesser
General Public License 3 (https://www.gnu.org/licenses/lgpl-3.0.txt). Their source is at https://code.qt.io.
The notices for Chromium and the rest of Qt are at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""


def distributions() -> list[metadata.Distribution]:
    """What Maquette needs in order to run, however indirectly."""
    seen: set[tuple[str, str]] = set()
    found: dict[str, metadata.Distribution] = {}
    waiting = [("maquette-studio", "")]
    while waiting:
        name, extra = wanted = waiting.pop()
        if wanted not in seen:
            seen.add(wanted)
            each = metadata.distribution(name)
            found[each.name] = each
            for needed in map(Requirement, each.requires or ()):
                if not needed.marker or needed.marker.evaluate({"extra": extra}):
                    waiting += [(needed.name, more) for more in ("", *needed.extras)]
    return [found[name] for name in sorted(found, key=str.casefold) if name != "maquette-studio"]


def _sections() -> Iterator[tuple[str, list[Path]]]:
    yield "Maquette", [ROOT / "LICENSE"]
    yield (
        f"Python {sys.version.split()[0]}",
        [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")],
    )
    yield QT, [Path("/usr/share/common-licenses", name) for name in ("LGPL-3", "GPL-3")]
    for each in distributions():
        kind = "".join(each.metadata.get_all("License-Expression") or each.metadata.get_all("License") or ())[
            :80
        ]
        yield (
            f"{each.name} {each.version} ({kind})",
            [
                Path(str(file.locate()))
                for file in each.files or ()
                if NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc")
            ],
        )
    for place, entry in json.loads((ROOT / "package-lock.json").read_bytes())["packages"].items():
        if place and (ROOT / place).is_dir():
            name = place.rpartition("node_modules/")[2]
            yield (
                f"{name} {entry['version']} ({entry.get('license', '')})",
                [file for file in (ROOT / place).iterdir() if NOTICE.search(file.name)],
            )


def write_notices(out: Path) -> None:
    with out.open("w", encoding="utf-8") as file:
        for title, texts in _sections():
            print(
                "=" * 100,
                title,
                "",
                *(each.read_text("utf-8", "replace") for each in texts if each.is_file()),
                sep="\n",
                file=file,
            )
