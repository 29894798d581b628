"""Reads a file, a folder or a zip that is not an app yet. Nothing is written."""

import re
from dataclasses import replace
from pathlib import Path

from maquette.build.resolve import spellings
from maquette.drafts.folder import Folder
from maquette.drafts.paths import SCRIPT_SUFFIXES, is_ignored_name, is_source
from maquette.drafts.tree import Snapshot, excess
from maquette.errors import NotFound, Refused
from maquette.importing.archive import check_weight, read_zip
from maquette.importing.project import Loose, arrange, with_settings
from maquette.source.references import named_paths

_CODE = re.compile(
    r"^\s*(export\s+(default|function|const)\b|(ReactDOM\.)?createRoot\(|function App\()", re.MULTILINE
)


def read_loose(path: Path) -> Loose:
    if not path.exists():
        raise NotFound(f"There is no app, file or folder called “{path}”.")
    path = path.resolve()
    if path.is_dir():
        folder = Folder(path)
        loose = arrange(folder.glance(), folder.left_out, str(path))
    elif path.suffix.lower() == ".zip":
        loose = arrange(*read_zip(path), path.name)
    elif path.suffix.lower() in SCRIPT_SUFFIXES and not is_ignored_name(path.name):
        loose = Loose(with_settings(_with_its_imports(Folder(path.parent), path.name)))
    else:
        raise Refused(
            f"{path.name} is not a React source file. Choose a .tsx or .jsx file, a folder or a zip."
        )
    check_weight(path.name, [entry.size for entry in loose.snapshot.tree.values()])
    return loose


def looks_like_an_app(text: str) -> bool:
    """Whether pasted text is a whole component, and not words about one."""
    begins = re.match(
        r"""\s*(```|import\b|export\b|/[/*]|["']use |const |function |type |interface )""", text
    )
    return bool(begins and _CODE.search(text) and re.search("</|/>", text))


def _with_its_imports(folder: Folder, name: str) -> Snapshot:
    """A file, and those in or below its folder that it leads to."""
    files = folder.glance([name])
    tree, waiting = dict(files.tree), [name]
    while waiting and not excess(tree):
        source = (replace(files, tree=tree).read(path := waiting.pop()) or b"").decode(errors="replace")
        wanted = {
            each for _, spelled in named_paths(path, source) for group in spellings(spelled) for each in group
        }
        found = folder.glance(
            each for each in wanted - tree.keys() if len(each) < 200 and each.isprintable()
        ).tree
        tree |= found
        waiting += filter(is_source, found)
    # The ending decides how a file is compiled, and some systems save it in capitals.
    start = str(Path(name).with_suffix(Path(name).suffix.lower()))
    return replace(
        files, tree={start if path == name else path: tree[path] for path in tree}, entry_file=start
    )
