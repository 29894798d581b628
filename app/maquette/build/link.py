"""Ties one compiled file to the files and packages that it names."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote

from maquette.build.compile import Compiled, loader_of
from maquette.build.diagnostics import Diagnostic, Severity
from maquette.build.resolve import KIT, Unresolved, is_remote, resolve, suggestion
from maquette.drafts.paths import TAILWIND_CONFIGS
from maquette.drafts.tree import Entry, Tree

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
    """From each specifier to a path in the draft, or to a kit module."""
    diagnostics: tuple[Diagnostic, ...] = ()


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
    imports, problems = {}, list(compiled.diagnostics)
    for specifier in compiled.imports:
        try:
            imports[specifier] = resolve(tree, path, specifier)
        except Unresolved as error:
            problems.append(
                Diagnostic.at(path, compiled.source, _offset(compiled.source, specifier), str(error))
            )
    return Module(path, "script", compiled, compiled.code, imports, tuple(problems))


def missing_exports(module: Module, specifier: str, exports: frozenset[str]) -> list[Diagnostic]:
    source = module.compiled.source
    statement = _offset(source, specifier)
    problems = []
    for name in sorted(module.compiled.imports[specifier] - exports):
        named = [found.start() for found in re.finditer(rf"\b{re.escape(name)}\b", source[:statement])]
        if name == "default":
            message = f"“{specifier}” has no default export. Import by name, in braces."
        else:
            message = f"“{specifier}” has no export called “{name}”.{suggestion(name, exports)}"
        problems.append(Diagnostic.at(module.path, source, named[-1] if named else statement, message))
    return problems


def _offset(source: str, specifier: str) -> int:
    quoted = rf"""\b(?:from|import|require)\s*\(?\s*(["'`]{re.escape(specifier)}["'`])"""
    found = re.search(rf"^(?![ \t]*//).*?{quoted}", source, re.MULTILINE)
    return found.start(1) if found else 0


def _link_style(tree: Tree, path: str, compiled: Compiled) -> Module:
    imports: dict[str, str] = {}
    problems = list(compiled.diagnostics)

    def report(found: re.Match[str], message: str, severity: Severity = "error") -> str:
        problems.append(Diagnostic.at(path, compiled.source, found.start(), message, severity))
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
                return report(found, f"“{sheet}” was left out: apps run offline.", "warning")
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
    return Module(path, "style", compiled, code, imports, tuple(problems))


def kit_module(target: str) -> str | None:
    return target.removeprefix(KIT) if target.startswith(KIT) else None
