"""Mends faults that have one obvious meaning, in the build only. No line moves."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from maquette.build.compile import Compiled
from maquette.build.diagnostics import Diagnostic
from maquette.build.icons import nearest_icon
from maquette.build.kit import PACKAGED, packaged
from maquette.build.link import Module
from maquette.build.refresh import lines_with

ROUTER = f"{PACKAGED}react-router-dom"
_A_ROUTER = re.compile(r"(Browser|Hash|Memory|Static|History|<)Router\b|RouterProvider")
_FENCED = re.compile(r"^ {0,3}(`{3,}|~{3,})[^`\n]*\n(.*?)(?:^ {0,3}\1[ \t]*$|\Z)", re.MULTILINE | re.DOTALL)
_STYLE_JSX = re.compile(r"(?<=<style)(?:[ \t]+(?:jsx|global)\b(?:=\{true\}|=\"true\")?)+")
_STRINGS_AND_COMMENTS = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//.*""")
_HOOKS = (
    "useState useEffect useRef useMemo useCallback useContext useReducer useLayoutEffect useId createContext"
)
_OF_REACT = re.compile(rf"(?<![\w$.])(?:(React|ReactDOM)(?=[.;,)])|({_HOOKS.replace(' ', '|')})(?=\())")
_MOUNT = re.compile(r"(?<![\w$.])(?:(?:ReactDOM\w*\.)?createRoot(?=\()|ReactDOM\.render(?=\())")
_COMPONENT = re.compile(
    r"^(?:export\s+)?(?:(?:function|class)\s+([A-Z]\w*)|(?:const|let|var)\s+([A-Z]\w*)\b[^=\n]*=\s*"
    r"(?:\(|function|\w+\s*=>|(?:React\.)?(?:memo|forwardRef)))",
    re.MULTILINE,
)
_MOUNTED_ROOT = """
var $element;
function $mount() { return { render(element) { $element = element; } }; }
"""


@dataclass(frozen=True)
class Mend:
    start: int
    end: int
    text: str
    warning: str = ""
    warn_at: int | None = None


def apply(path: str, source: str, mends: list[Mend]) -> tuple[str, list[Diagnostic]]:
    warnings = [
        Diagnostic.at(
            path, source, mend.start if mend.warn_at is None else mend.warn_at, mend.warning, "warning"
        )
        for mend in mends
        if mend.warning
    ]
    pieces, position = [], 0
    for mend in sorted(mends, key=lambda mend: mend.start):
        pieces += [source[position : mend.start], mend.text]
        position = mend.end
    return "".join([*pieces, source[position:]]), warnings


def before_compiling(source: str) -> list[Mend]:
    # A fence can parse as template literals, so no error would give it away.
    if source.lstrip().startswith(("```", "~~~")):
        return list(_unfenced(source))
    return []


def after_compiling(result: Compiled, *, is_entry: bool) -> list[Mend]:
    if not result.code:
        return list(_unfenced(result.source)) or list(_bare_brackets(result))
    return [
        *_plain_styles(result.source),
        *_icons(result),
        *_unimported(result),
        *((list(_self_mounting(result)) or _default_export(result)) if is_entry else ()),
    ]


def has_router(module: Module) -> bool:
    return ROUTER in module.imports.values() and _A_ROUTER.search(module.compiled.source) is not None


def missing_router(modules: Mapping[str, Module]) -> list[Diagnostic]:
    """A warning when the app uses a router that it does not have. The loader then puts one around it."""
    users = [
        (module, specifier)
        for module in modules.values()
        if ROUTER in module.imports.values()
        for specifier, target in module.imports.items()
        if target == ROUTER and module.compiled.imports[specifier]
    ]
    if not users or any(has_router(module) for module, _ in users):
        return []
    module, specifier = users[0]
    source, warning = module.compiled.source, "The app uses a router but has none, so it was put inside one."
    return [Diagnostic.at(module.path, source, max(0, source.find(specifier)), warning, "warning")]


def _unfenced(source: str) -> Iterator[Mend]:
    blocks = [
        block
        for block in _FENCED.finditer(source)
        if re.search(r"^(export|function|const)\b", block[2], re.M)
    ]
    if len(blocks) == 1 and not re.search(r"^(import|export)\b", source[: blocks[0].start()], re.MULTILINE):
        start, end = blocks[0].span(2)
        warning = "The code is wrapped in a Markdown fence. Only what is inside it was built."
        yield Mend(0, start, "\n" * source.count("\n", 0, start), warning, blocks[0].start())
        yield Mend(end, len(source), "")


def _bare_brackets(result: Compiled) -> Iterator[Mend]:
    source, lines = result.source, result.source.split("\n")
    for problem in result.diagnostics:
        if not problem.line or not problem.column:
            continue
        offset = sum(len(line) + 1 for line in lines[: problem.line - 1]) + problem.column - 1
        if problem.message.startswith('The character ">"') and source[offset : offset + 1] == ">":
            yield Mend(offset, offset + 1, "&gt;", "A bare “>” in text was read as text. Write it as &gt;.")
        elif re.match(r'Expected identifier but found "[\d=]', problem.message):
            before = source[:offset].rstrip(" ")
            if before.endswith("<"):
                warning = "A bare “<” in text was read as text. Write it as &lt;."
                yield Mend(len(before) - 1, len(before), "&lt;", warning)


def _plain_styles(source: str) -> Iterator[Mend]:
    """`<style jsx>` is an ordinary style sheet here."""
    if "<style" in source and (marks := list(_STYLE_JSX.finditer(source))):
        yield from (Mend(*mark.span(), "") for mark in marks)
        yield from (Mend(*mark.span(), ":is(") for mark in re.finditer(r":global\(", source))


def _icons(result: Compiled) -> Iterator[Mend]:
    for specifier, names in result.imports.items():
        module = packaged(specifier)
        if not (module and module.plain_icon and module.exports and (missing := names - module.exports)):
            continue
        for statement in re.finditer(
            rf"""\{{[^{{}}]*\}}(?=\s*from\s*["']{re.escape(specifier)}["'])""", result.source
        ):
            for found in re.finditer(r"\b([A-Z]\w*)(\s+as\s+[\w$]+)?", statement[0]):
                if (name := found[1]) in missing:
                    icon = nearest_icon(specifier, name) or module.plain_icon
                    start = statement.start() + found.start()
                    warning = f"“{specifier}” has no icon called “{name}”, so “{icon}” is shown."
                    yield Mend(start, start + len(name), icon if found[2] else f"{icon} as {name}", warning)


def _unimported(result: Compiled) -> Iterator[Mend]:
    """In compiled code an imported name is a member of its module, so a bare one was never imported."""
    lines = dict(each for word in ("React", "use", "Context") for each in lines_with(result.code, word))
    code = _STRINGS_AND_COMMENTS.sub(
        '""', "\n".join(line for _, line in sorted(lines.items()) if not line.startswith("$register"))
    )
    for name in dict.fromkeys(whole or hook for whole, hook in _OF_REACT.findall(code)):
        declared = rf"\b(?:var|let|const|function|class)\s+(?:{name}\b|\{{[^}}]*\b{name}\b)"
        if re.search(declared, result.code) or not (
            used := re.search(rf"\b{name}\b\s*[.(<;]", result.source)
        ):
            continue
        package = "react-dom" if name == "ReactDOM" else "react"
        statement = f'\nimport {name if name.startswith("React") else f"{{ {name} }}"} from "{package}";'
        warning = f"“{name}” is used without being imported, so it was taken from “{package}”."
        yield Mend(len(result.source), len(result.source), statement, warning, used.start())


def _self_mounting(result: Compiled) -> Iterator[Mend]:
    source = result.source
    exported = result.exports is None or "default" in result.exports
    if "createRoot" not in source and "ReactDOM.render" not in source:
        return
    for call in _MOUNT.finditer(source):
        line = source[source.rfind("\n", 0, call.start()) + 1 : call.start()]
        # Inside a component, it is a second root that the app means to have.
        if re.match(r"\s*(//|\*)", line) or (exported and line[:1].isspace()):
            continue
        warning = "The file mounts itself. Maquette does the mounting, and shows what the file renders."
        yield Mend(*call.span(), "$mount().render" if call[0].endswith("render") else "$mount", warning)
        root = "" if exported else "export default function MountedRoot() { return $element; }"
        yield Mend(len(source), len(source), _MOUNTED_ROOT + root)
        return


def _default_export(result: Compiled) -> Iterator[Mend]:
    if result.exports is None or "default" in result.exports:
        return
    source = result.source
    declared = {found[1] or found[2]: found.start() for found in _COMPONENT.finditer(source)}
    names = [name for name in declared if name in result.exports] or list(declared)
    outermost = [name for name in names if not re.search(rf"<{name}\b", source)]
    choice = ["App"] if "App" in names else names if len(names) == 1 else outermost
    if len(choice) == 1:
        warning = f"There is no default export, so “{choice[0]}” is shown."
        yield Mend(len(source), len(source), f"\nexport default {choice[0]};", warning, declared[choice[0]])
