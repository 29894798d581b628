"""A program is what a sandbox is given to run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from maquette.build.assembly import Build
from maquette.build.styles import builds_class_names
from maquette.bundle import manifest
from maquette.drafts.versions import Bundle
from maquette.host.messages import Identity, Load, LoadBundle, ModuleCode
from maquette.host.net.access import Access


@dataclass(frozen=True)
class Program:
    app: str
    revision: int
    code: Build | Bundle
    blob: Callable[[str], bytes]
    script: str | None = None
    """The build's production script, to run in place of its modules."""
    access: Access | None = None
    """None for a file that is not an app, which has no network."""
    hosts: Sequence[str] = ()
    """Those that were allowed when it was made."""

    @property
    def build(self) -> str:
        return self.code.id if isinstance(self.code, Build) else self.code.build

    @property
    def identity(self) -> Identity:
        return Identity(app=self.app, revision=self.revision, build=self.build, runtime=manifest().runtime)

    @property
    def assets(self) -> Mapping[str, str]:
        return self.code.assets

    @property
    def swappable(self) -> Build | None:
        return self.code if isinstance(self.code, Build) and self.script is None else None

    def first_message(self) -> Load | LoadBundle:
        if isinstance(self.code, Bundle):
            return LoadBundle(build=self.build, script=self.code.script, style=self.code.style, sources=[])
        if self.script is None:
            return load_message(self.code, None)
        if builds_class_names(self.code.modules):  # then the script brings its own Tailwind
            return LoadBundle(build=self.build, script=self.script, style="", sources=[])
        sources = [module.code for module in self.code.modules.values() if module.kind == "script"]
        return LoadBundle(build=self.build, script=self.script, style=self.code.styles, sources=sources)


def load_message(build: Build, running: Build | None) -> Load:
    """What a frame that runs `running` needs in order to run `build`."""
    old = running.modules if running else {}
    modules = {
        path: ModuleCode(code=module.code, imports=dict(module.imports))
        for path, module in build.modules.items()
        if (before := old.get(path)) is not module
        and module.kind != "style"
        and not (before and (before.code, before.imports) == (module.code, module.imports))
    }
    return Load(
        build=build.id,
        entry=build.entry,
        needs_router=build.needs_router,
        modules=modules,
        removed=list(old.keys() - build.modules.keys()),
        styles=None if running and build.styles == running.styles else build.styles,
    )
