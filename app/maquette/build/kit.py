"""The kit: the packages in runtime/kit.json, and our components, which compile like a draft's files."""

import difflib
import functools
import re

from maquette.bundle import BUNDLED
from maquette.schema import Message

FOLDER = BUNDLED / "kit"
PACKAGED = "kit:"
"""Starts the target of an import that a package supplies."""
OWN = ".kit/"
"""Starts the path of one of the kit's source files. No draft can hold a path like it."""

_CDN = re.compile(
    r"^(?:npm:|https://(?:esm\.(?:sh|run)|cdn\.skypack\.dev|cdn\.jsdelivr\.net/npm|unpkg\.com)/)"
)
_VERSION = re.compile(r"(?<=\w)@[\^~]?(?:\d[\w.-]*|latest)|/\+esm$|\?.*")
_WHOLE_LIBRARIES = re.compile(
    r"@mui|material-ui|antd|chakra|mantine|bootstrap|nextui|heroui|shadcn|semantic-ui"
)


class Package(Message):
    name: str
    version: str
    use: str
    subpaths: list[str]
    replaces: list[str]
    """Parts of the names of packages that do the same job."""


class KitModule(Message):
    file: str
    chunk: str
    exports: frozenset[str] | None = None
    plain_icon: str | None = None
    """In a set of icons, the one that stands in when nothing is near."""
    dropped: frozenset[str] = frozenset()


class Kit(Message):
    packages: list[Package]
    modules: dict[str, KitModule]
    aliases: dict[str, str]
    flags: list[str]


@functools.cache
def kit() -> Kit:
    return Kit.model_validate_json((FOLDER / "kit.json").read_bytes())


@functools.cache
def own_files() -> frozenset[str]:
    root = FOLDER / "sources"
    return frozenset(OWN + file.relative_to(root).as_posix() for file in root.rglob("*.*"))


def read_own(path: str) -> bytes:
    return (FOLDER / "sources" / path.removeprefix(OWN)).read_bytes()


def components() -> list[str]:
    folder = f"{OWN}components/ui/"
    return sorted(path[len(folder) : -4] for path in own_files() if re.fullmatch(rf"{folder}.*\.tsx", path))


@functools.lru_cache(4096)
def packaged(specifier: str) -> KitModule | None:
    """A version, a CDN's address or a `.js` ending changes nothing."""
    name = _VERSION.sub("", _CDN.sub("", specifier))
    for alias in sorted(kit().aliases, reverse=True):
        if name == alias or name.startswith(f"{alias}/"):
            name = kit().aliases[alias] + name[len(alias) :]
    return kit().modules.get(name) or kit().modules.get(name.removesuffix(".js"))


def nearest_package(specifier: str) -> str:
    """A sentence that names what to use instead."""
    name = specifier[:200].lower()
    related = [module for module in kit().modules if module.partition("/")[0] == name.partition("/")[0]]
    replacing = [package.name for package in kit().packages if any(part in name for part in package.replaces)]
    if _WHOLE_LIBRARIES.search(name) and "icons" not in name:
        replacing = ["@/components/ui/*"]
    elif name.startswith("next"):
        replacing = difflib.get_close_matches(name, ["next/link", "next/image", "next/navigation"], 1, 0)
    nearest = (
        difflib.get_close_matches(name, kit().modules, 1, 0.85)
        or replacing
        or difflib.get_close_matches(name, related, 1, 0)
    )
    if nearest:
        return f"The nearest thing that Maquette ships is “{nearest[0]}”."
    return f"Apps can import: {', '.join(package.name for package in kit().packages)}."
