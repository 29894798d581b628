"""A build, and all that is worked out from its modules together."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from maquette import limits
from maquette.build import mend
from maquette.build.diagnostics import Diagnostic
from maquette.build.fields import missing_fields
from maquette.build.kit import packaged
from maquette.build.link import Module, asset_url, missing_exports
from maquette.build.styles import Styles, styles_of
from maquette.drafts.paths import CONTENT, SCRIPT_SUFFIXES, TAILWIND_CONFIGS, THEME
from maquette.drafts.tree import Snapshot


@dataclass(frozen=True, eq=False)
class Build:
    id: str
    entry: str
    diagnostics: tuple[Diagnostic, ...]
    modules: Mapping[str, Module] = field(default_factory=dict)
    styles: Styles = field(default_factory=Styles)
    assets: Mapping[str, str] = field(default_factory=dict)
    """Blob digests by URL path."""
    needs_router: bool = False

    @functools.cached_property
    def frame(self) -> object:
        """What a hot swap cannot change. A page never asks twice for a file at the same address."""
        static = {url: digest for url, digest in self.assets.items() if url.startswith("/static/")}
        return self.entry, self.needs_router, static

    @property
    def ok(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)


def is_local(old: Module, new: Module) -> bool:
    """Whether an edit leaves all that `assembled` reads of a module as it was."""

    def outline(module: Module) -> object:
        code = module.compiled
        return (
            [*module.imports.items()],
            code.imports,
            code.exports,
            code.mentions_dark,
            mend.has_router(module),
        )

    is_plain = new.path.endswith(SCRIPT_SUFFIXES) and new.path not in TAILWIND_CONFIGS
    is_clean = not new.diagnostics and CONTENT not in new.imports.values()
    return is_plain and is_clean and outline(old) == outline(new)


def assembled(key: str, snapshot: Snapshot, modules: Mapping[str, Module]) -> Build:
    tree, entry = snapshot.tree, start_of(snapshot)
    assets = {f"/{path}": e for path, e in tree.items() if path.startswith("static/") and not e.refusal}
    # Projects address their public folder from the root.
    assets = {url.removeprefix("/static"): found for url, found in assets.items()} | assets
    assets |= {asset_url(path, tree[path]): tree[path] for path in modules if modules[path].kind == "asset"}
    unrouted = mend.missing_router(modules)
    diagnostics = [*_diagnose(modules, entry), *missing_fields(modules), *unrouted]
    diagnostics.sort(key=lambda diagnostic: diagnostic.severity != "error")
    digests = {url: found.digest for url, found in assets.items()}
    styles = styles_of(snapshot, modules, roots_of(snapshot))
    return Build(
        key, entry, tuple(diagnostics[: limits.DIAGNOSTICS]), modules, styles, digests, bool(unrouted)
    )


def start_of(snapshot: Snapshot) -> str:
    """The entry, or the file that an imported project mounted it from."""
    named = snapshot.setting("start")
    usable = isinstance(named, str) and named in snapshot.tree and not snapshot.tree[named].refusal
    return str(named) if usable and str(named).endswith(SCRIPT_SUFFIXES) else snapshot.entry


def roots_of(snapshot: Snapshot) -> list[str]:
    """The entry, and the files that apply without being imported."""
    implied = [path for path in (THEME, *TAILWIND_CONFIGS) if path in snapshot.tree]
    return [start_of(snapshot), *(path for path in implied if not snapshot.tree[path].refusal)]


def _diagnose(modules: Mapping[str, Module], entry: str) -> Iterator[Diagnostic]:
    exports = {path: module.compiled.exports for path, module in modules.items()}
    for module in modules.values():
        yield from module.diagnostics
        for specifier, names in module.compiled.imports.items():
            if not names or (target := module.imports.get(specifier)) is None:
                continue
            if target not in exports:
                exports[target] = kit_module.exports if (kit_module := packaged(specifier)) else None
            if (known := exports[target]) is not None and not names <= known:
                yield from missing_exports(module, specifier, known)
    if (known := exports[entry]) is not None and "default" not in known:
        message = (
            f"{entry} has no default export. Export the app's component: export default function App() {{…}}"
        )
        yield Diagnostic(file=entry, line=1, column=1, message=message)
