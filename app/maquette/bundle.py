"""What the build hook put beside the code: esbuild, the pages, the kit and the assets."""

import functools
import json
from pathlib import Path
from typing import NamedTuple

BUNDLED = Path(__file__).parent / "bundled"


class Manifest(NamedTuple):
    runtime: str
    """Identifies the toolchain: esbuild, the sandbox runtime and the kit."""
    esbuild: str
    binary: str


@functools.cache
def manifest() -> Manifest:
    return Manifest(**json.loads((BUNDLED / "manifest.json").read_bytes()))


def asset(name: str) -> str:
    return (BUNDLED / "assets" / name).read_text("utf-8")
