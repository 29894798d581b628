"""Makes something that runs out of files that a model is still writing. Nothing here is stored."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from maquette import limits
from maquette.agent import tools
from maquette.agent.speech import Call
from maquette.app import App
from maquette.build.assembly import Build
from maquette.build.builder import Builder
from maquette.build.kit import OWN, PACKAGED
from maquette.build.resolve import local_path
from maquette.bundle import asset
from maquette.drafts import paths, text
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
from maquette.host.program import Program
from maquette.source import passages
from maquette.source.closer import closed

STAND_INS = "maquette-sketch.tsx"
_IMPORT = f'\nimport * as $sketch from "@/{STAND_INS}";\n'
# These read compiled code, where each top-level statement starts a line.
_DECLARED = re.compile(r"^(?:(?:async )?function\*?|var|let|const|class) ([\w$]+)", re.MULTILINE)
_COMPONENT = re.compile(
    r"^(?:function|var|let|const) ([A-Z]\w*[a-z]\w*)(?: = (?:function ?\w*)?)?\((\))?", re.MULTILINE
)
_TAG = re.compile(r"jsxDEV\)\(\s*([A-Z][\w$]*),")


class Sketch:
    def __init__(self, app: App) -> None:
        self._app = app
        self._builder = Builder(app.esbuild)

    def program(self, calls: Sequence[Call]) -> Program | None:
        """None while the calls give nothing that could run. It has no access, and so no network."""
        snapshot = head = self._app.draft.history.head()
        for call in calls:
            with suppress(Refused):
                snapshot = snapshot.with_files(_files(call, snapshot))
        if snapshot.tree == head.tree:
            return None
        snapshot = snapshot.with_files({STAND_INS: asset("sketch.tsx").encode()})
        build = self._builder.build(snapshot)
        if additions := _additions(build, snapshot):
            snapshot = snapshot.with_files(
                {
                    path: (snapshot.read(path) or b"") + (_IMPORT + more).encode()
                    for path, more in additions.items()
                }
            )
            build = self._builder.build(snapshot)
        scripts = [module for module in build.modules.values() if module.kind == "script"]
        runs = scripts and all(
            each.code and each.imports.keys() == each.compiled.imports.keys() for each in scripts
        )
        return Program(self._app.id, 0, build, snapshot.blob) if runs else None


def _files(call: Call, snapshot: Snapshot) -> dict[str, bytes]:
    try:
        tool = tools.parse(call)
    except Refused:
        given = tools.arguments_so_far(call)
        path, content = str(given.get("path", "")).removeprefix("./"), str(given.get("content", ""))
        has_markup = path.endswith((".tsx", ".jsx", ".js")) and len(content) <= limits.SKETCH_CHARACTERS
        if not (has_markup and (whole := closed(content))):
            return {}
        tool = tools.WriteFile(path=path, content=whole)
    if isinstance(tool, tools.WriteFile):
        paths.check_inside(tool.file)
        return {tool.file: text.encode(tool.content, None)}
    if isinstance(tool, tools.EditFile):
        old = text.decode(tool.file, snapshot.read(tool.file) or b"")
        return {tool.file: text.encode(passages.replaced(tool.file, old, tool.old_str, tool.new_str), None)}
    return {}


def _additions(build: Build, snapshot: Snapshot) -> dict[str, str]:
    """By path, the code that supplies what is used and not written yet."""
    wanted: dict[str, set[str]] = defaultdict(set)
    for module in build.modules.values():
        for specifier, names in module.compiled.imports.items():
            if target := module.imports.get(specifier):
                wanted[target] |= names
            elif (path := local_path(module.path, specifier)) and not path.startswith(".."):
                wanted[path if path.endswith(paths.SCRIPT_SUFFIXES) else f"{path}.tsx"] |= names
    wanted[build.entry] |= set()
    additions = {}
    for path, used in wanted.items():
        if path.startswith((OWN, PACKAGED)) or not (
            paths.is_source(path) and path.endswith(paths.SCRIPT_SUFFIXES)
        ):
            continue
        known = build.modules.get(path)
        code, exports = (known.code, known.compiled.exports) if known else ("", frozenset[str]())
        absent = set() if exports is None else used - exports
        # The builder's own guess at a root could be a part that needs props.
        if path == build.entry and not re.search(
            rb"export\s+default|as\s+default", snapshot.read(path) or b""
        ):
            absent.add("default")
        if (lines := [*_supply(path, absent, code, is_entry=path == build.entry)]) or not known:
            additions[path] = "\n".join(lines)
    return additions


def _supply(path: str, exports: set[str], code: str, *, is_entry: bool) -> Iterator[str]:
    declared, stem = set(_DECLARED.findall(code)), posixpath.basename(path).partition(".")[0]
    for tag in set(_TAG.findall(code)) - declared:
        declared.add(tag)
        yield f"function {tag}(props) {{ return $sketch.Unwritten(props); }}"
    for name in sorted(exports - {"default"}):
        yield f"export {{ {name} }};" if name in declared else f"export const {name} = {_stand_in(name)};"
    if "default" in exports:
        # A root takes no props. Until it begins, the last part that takes none is shown.
        found = [name for name, bare in _COMPONENT.findall(code) if bare or not is_entry]
        fallback = "() => null" if is_entry else _stand_in("data" if ".json" in path else stem.title())
        yield f"export default {stem if stem in found else found[-1] if found else fallback};"


def _stand_in(name: str) -> str:
    return "$sketch.Unwritten" if name[:1].isupper() and not name.isupper() else "$sketch.unknown"
