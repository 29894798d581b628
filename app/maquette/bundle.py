"""What the build hook put beside the code: esbuild, the pages, the kit and the assets."""

import functools
from pathlib import Path

from maquette.schema import Message

BUNDLED = Path(__file__).parent / "bundled"


class Manifest(Message):
    runtime: str
    """Identifies the toolchain: esbuild, the sandbox runtime and the kit."""
    esbuild: str
    binary: str


@functools.cache
def manifest() -> Manifest:
    return Manifest.model_validate_json((BUNDLED / "manifest.json").read_bytes())


def asset(name: str) -> str:
    return (BUNDLED / "assets" / name).read_text("utf-8")
