"""Compiles one file, knowing nothing of the others."""

import functools
import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from maquette.build.diagnostics import Diagnostic
from maquette.build.esbuild import Output
from maquette.build.kit import kit
from maquette.build.refresh import STRING, lines_with, registrations

LOADERS = {
    ".tsx": "tsx",
    ".ts": "ts",
    # Models leave types in files of any name, and a name must not change what a file means.
    **dict.fromkeys((".jsx", ".js", ".mjs", ".cjs"), "tsx"),
    ".json": "json",
    ".css": "css",
}

_EXPORTS = re.compile(r"^__export\(\w+, \{\n(.*?)\n\}\);$", re.MULTILINE | re.DOTALL)
_EXPORT = re.compile(r'^  "?([^\s":]+)"?: ', re.MULTILINE)
_ESM_MARK = "\nmodule.exports = __toCommonJS("
_ALIAS = re.compile(rf"\nvar (import_[\w$]+) = (?:__toESM\()?require\(({STRING.pattern})\)")
_REQUIRE_OR_TEXT = re.compile(rf"(?<![\w$.])require\(({STRING.pattern})\)|{STRING.pattern}|^\s*//.*")
_MEMBER = re.compile(r"(import_[\w$]+)\.([\w$]+)")
_DARK = re.compile(r"""[\s"'`]dark:[a-z]+[-:]|^\s*\.dark\s*\{""", re.MULTILINE)
_COMPUTED_IMPORT = re.compile(r'require\("\.\.?/[^"]*"(?:\.concat| \+ )')
# A browser skips broken CSS, but Tailwind cannot read past these.
_FATAL_CSS = re.compile(r'to go with|Unexpected "}"|Unterminated|to terminate')


@dataclass(frozen=True)
class Compiled:
    source: str
    code: str = ""
    imports: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """By specifier, the names that the code takes from it."""
    exports: frozenset[str] | None = None
    """None when they cannot be listed."""
    diagnostics: tuple[Diagnostic, ...] = ()

    @functools.cached_property
    def mentions_dark(self) -> bool:
        return "dark" in self.source and _DARK.search(self.source) is not None


def loader_of(path: str) -> str | None:
    """None for an asset."""
    return LOADERS.get(posixpath.splitext(path)[1])


def mode_flags(mode: str) -> list[str]:
    environment = {"MODE": mode, "DEV": mode == "development", "PROD": mode == "production", "BASE_URL": "/"}
    return [
        "--jsx=automatic",
        f'--define:process.env.NODE_ENV="{mode}"',
        f'--define:process.env={{"NODE_ENV":"{mode}"}}',
        f"--define:import.meta.env={json.dumps(environment)}",
        *kit().flags,
    ]


def module_flags(path: str, source: str) -> list[str]:
    """Never `--bundle`: with it, esbuild searches the disk for an import whose path is put together."""
    loader = loader_of(path)
    flags = [f"--loader={loader}", f"--sourcefile={path}"]
    if loader == "css":
        return flags
    return [
        *(flag for flag in mode_flags("development") if _applies(flag, source)),
        *flags,
        "--format=cjs",
        "--jsx-dev",
        '--banner="use strict";',
        "--tree-shaking=false",
        "--legal-comments=none",
        "--supported:template-literal=false",
        "--supported:dynamic-import=false",
    ]


def _applies(flag: str, source: str) -> bool:
    """With any definition, esbuild works out its table of globals afresh: 40% of a small file's time."""
    name = flag.partition("=")[0]
    return not name.startswith("--define:") or re.split("[:.]", name)[-1] in source


def compiled(path: str, source: str, output: Output) -> Compiled:
    diagnostics = tuple(_placed(path, diagnostic) for diagnostic in output.diagnostics)
    if loader_of(path) == "css" or not output.code:
        return Compiled(source, diagnostics=diagnostics)
    if loader_of(path) == "json":
        return Compiled(
            source, f"module.exports = JSON.parse({json.dumps(source)});", diagnostics=diagnostics
        )
    if _COMPUTED_IMPORT.search(output.code):
        call = re.search(r"""\b(import|require)\(\s*(?!["'][^"']*["']\s*\))""", source)
        message = "An import's path must be written out in full, not put together at run time."
        diagnostics += (Diagnostic.at(path, source, call.start() if call else 0, message),)
    header, is_esm, body = output.code.partition(_ESM_MARK)
    used: dict[str, set[str]] = {specifier: set() for specifier in _required(output.code)}
    aliases = {alias: _unquoted(quoted) for alias, quoted in _ALIAS.findall(output.code)}
    for alias, name in set(_MEMBER.findall(body or header)):
        used.get(aliases.get(alias, ""), set()).add(name)
    exports = None
    if "\n__reExport(" not in body and (is_esm or not re.search(r"(?m)^\s*(module\.)?exports\b", header)):
        exports = frozenset(_EXPORT.findall(listed[1]) if (listed := _EXPORTS.search(header)) else ())
    imports = {specifier: frozenset(names) for specifier, names in used.items()}
    return Compiled(source, output.code + registrations(body or header), imports, exports, diagnostics)


def _required(code: str) -> list[str]:
    """esbuild has turned every import into a `require`, and prints each string on one line."""
    calls = (quoted for _, line in lines_with(code, "require(") for quoted in _REQUIRE_OR_TEXT.findall(line))
    return [_unquoted(quoted) for quoted in calls if quoted]


def _unquoted(quoted: str) -> str:
    return re.sub(r"""\\(["'\\])""", r"\1", quoted[1:-1])


def _placed(path: str, diagnostic: Diagnostic) -> Diagnostic:
    changes = {"file": path}
    if loader_of(path) == "css" and _FATAL_CSS.search(diagnostic.message):
        changes["severity"] = "error"
    if diagnostic.message.startswith("Top-level await"):
        changes["message"] = "`await` cannot stand outside a function here. Move it into an effect."
    return diagnostic.model_copy(update=changes)
