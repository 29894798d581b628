"""Ties one compiled file to the files and packages that it names."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote

from maquette.build.compile import Compiled, loader_of
from maquette.build.diagnostics import Diagnostic
from maquette.build.kit import packaged
from maquette.build.resolve import Absent, Unresolved, is_remote, resolve, suggestion
from maquette.drafts.paths import TAILWIND_CONFIGS
from maquette.drafts.tree import Entry, Tree

NOTHING = ""
NO_EXPORT = "has no export called"
_IMPORT = re.compile(
    r"""^import\s+(?!type\b)([\w$\s{},*]+?)\s*from\s*["']((?<=")[^"\n]+(?=")|[^'\\\n]+(?='))""", re.MULTILINE
)
_CSS_REFERENCE = re.compile(
    r"""/\*.*?\*/ | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | (?P<directive> @tailwind\s+\w+\s*; )
      | @import\s*(?:url\(\s*)?(?:["'](?P<sheet>[^"'\n]*)["']|(?P<bare>[^\s"');]+))\s*\)?(?P<rest>[^;\n]*);?
      | \burl\(\s*(?P<quote>["']?)(?P<url>[^\n]*?)(?P=quote)\s*\)""",
    re.DOTALL | re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Module:
    path: str
    kind: Literal["script", "style", "asset"]
    compiled: Compiled
    code: str
    imports: Mapping[str, str] = field(default_factory=dict)
    """From each specifier to a path in the draft, to the kit, or to `NOTHING`."""
    diagnostics: tuple[Diagnostic, ...] = ()
    remote: tuple[str, ...] = ()


def asset_url(path: str, entry: Entry) -> str:
    """Changes with the content, so that a page never shows an old picture."""
    suffix = re.search(r"(\.[A-Za-z0-9]+)?$", path)
    return f"/assets/{entry.digest[:20]}{suffix[0].lower() if suffix else ''}"


def link_asset(path: str, entry: Entry) -> Module:
    return Module(path, "asset", Compiled(""), f"module.exports = {json.dumps(asset_url(path, entry))};")


def link(tree: Tree, path: str, compiled: Compiled) -> Module:
    if loader_of(path) == "css":
        return _link_style(tree, path, compiled)
    if path in TAILWIND_CONFIGS:  # Tailwind answers its imports
        return Module(path, "script", compiled, compiled.code, diagnostics=compiled.diagnostics)
    imports, problems, source = {}, list(compiled.diagnostics), compiled.source
    for specifier, names in compiled.imports.items():
        try:
            imports[specifier] = resolve(tree, path, specifier)
        except Unresolved as error:
            place = _offset(source, specifier)
            if isinstance(error, Absent) and specifier.endswith(".css") and not names:
                imports[specifier] = NOTHING
                problems.append(
                    Diagnostic.at(path, source, place, f"This style sheet was left out. {error}", "warning")
                )
            else:
                problems.append(Diagnostic.at(path, source, place, str(error)))
    problems += _harmless_faults(tree, path, compiled)
    return Module(path, "script", compiled, compiled.code, imports, tuple(problems))


def _harmless_faults(tree: Tree, path: str, compiled: Compiled) -> Iterator[Diagnostic]:
    """Bad imports that the compiler dropped because nothing uses them, and icons that we keep alive."""
    source = compiled.source
    for statement in _IMPORT.finditer(source):
        specifier, module = statement[2], packaged(statement[2])
        if module and module.plain_icon and module.exports:
            for found in re.finditer(r"(?<!as )\b[A-Z]\w*", statement[1]):
                if (name := found[0]) in module.dropped:
                    message = f"Lucide has dropped the icon “{name}”, so its last drawing is shown."
                elif name not in module.exports and len(re.findall(rf"\b{name}\b", source)) == 1:
                    message = (
                        f"“{specifier}” has no icon called “{name}”. Nothing uses it, so it was left out."
                    )
                else:
                    continue
                yield Diagnostic.at(path, source, statement.start(1) + found.start(), message, "warning")
        elif specifier not in compiled.imports:
            try:
                resolve(tree, path, specifier)
            except Unresolved as error:
                message = f"This import is never used when the app runs, so it was left out. {error}"
                yield Diagnostic.at(path, source, statement.start(2), message, "warning")


def missing_exports(module: Module, specifier: str, exports: frozenset[str]) -> list[Diagnostic]:
    source = module.compiled.source
    statement = _offset(source, specifier)
    problems = []
    for name in sorted(module.compiled.imports[specifier] - exports):
        named = [found.start() for found in re.finditer(rf"\b{re.escape(name)}\b", source[:statement])]
        if name == "default":
            message = f"“{specifier}” has no default export. Import by name, in braces."
        else:
            message = f"“{specifier}” {NO_EXPORT} “{name}”.{suggestion(name, exports)}"
        problems.append(Diagnostic.at(module.path, source, named[-1] if named else statement, message))
    return problems


def _offset(source: str, specifier: str) -> int:
    quoted = rf"""\b(?:from|import|require)\s*\(?\s*(["'`]{re.escape(specifier)}["'`])"""
    found = re.search(rf"^(?![ \t]*//).*?{quoted}", source, re.MULTILINE)
    return found.start(1) if found else 0


def _link_style(tree: Tree, path: str, compiled: Compiled) -> Module:
    imports: dict[str, str] = {}
    problems, remote = list(compiled.diagnostics), []

    def report(found: re.Match[str], message: str) -> str:
        problems.append(Diagnostic.at(path, compiled.source, found.start(), message))
        return ""

    def target(specifier: str) -> str:
        relative = specifier if specifier.startswith(("/", ".", "@/")) else f"./{specifier}"
        imports[specifier] = resolve(tree, path, unquote(re.split("[?#]", relative)[0]))
        return imports[specifier]

    def rewrite(found: re.Match[str]) -> str:
        sheet, url = found["sheet"] or found["bare"], found["url"]
        try:
            if found["directive"] or (
                sheet and sheet.partition("/")[0] in ("tailwindcss", "tw-animate-css", "shadcn")
            ):
                return ""  # every app has Tailwind already
            if sheet and is_remote(sheet):
                remote.append(sheet)
                return ""
            if sheet and loader_of(target(sheet)) != "css":
                return report(found, f"“{sheet}” is not a style sheet.")
            if sheet:
                return f'@import "{imports[sheet]}"{found["rest"]};'
            if url and not is_remote(url) and not re.match(r"data:|blob:|#|%23|/", url):
                asset = target(url)
                fragment = "".join(url.partition("#")[1:])
                return f'url("{asset_url(asset, tree[asset])}{fragment}")'
        except Unresolved as error:
            return report(found, str(error))
        return found[0]

    code = _CSS_REFERENCE.sub(rewrite, compiled.source)
    if path.endswith(".module.css"):
        message = "CSS modules are not supported. Use Tailwind classes, or a plain .css file."
        problems.append(Diagnostic(file=path, line=1, column=1, message=message))
    return Module(path, "style", compiled, code, imports, tuple(problems), tuple(remote))
