"""Bundles a build into one minified script with production React."""

import json

from maquette import limits
from maquette.build.assembly import Build
from maquette.build.compile import loader_of, mode_flags
from maquette.build.esbuild import DRAFT, Esbuild, Plugin
from maquette.build.kit import FOLDER, packaged
from maquette.build.link import NOTHING
from maquette.build.styles import builds_class_names
from maquette.bundle import BUNDLED
from maquette.errors import MaquetteError

START = f"{DRAFT}:start"
EMPTY = f"{DRAFT}:empty"
_OUR_INPUTS = (f"{DRAFT}:", "kit/node_modules/", "kit/runtime/", "<define:", "(disabled):")
_START_CODE = """
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import App from %s;
import { %s as Around } from "%s";
createRoot(document.getElementById("root")).render(createElement(Around, null, createElement(App)));
"""


def production_script(esbuild: Esbuild, build: Build) -> str:
    """Only the build's own modules and the kit can get in: every import is answered from them."""

    def resolve(specifier: str, importer: str) -> tuple[str, bool]:
        if specifier == START or (importer == START and specifier == build.entry):
            return specifier, True
        if module := packaged(specifier):
            return str(FOLDER / module.file), False
        target = build.modules[importer].imports[specifier]
        return EMPTY if target == NOTHING else target, True

    def load(path: str) -> tuple[bytes, str]:
        if path == START:
            around = ("BrowserRouter", "react-router-dom") if build.needs_router else ("Fragment", "react")
            return (_START_CODE % (json.dumps(build.entry), *around)).encode(), "js"
        if path == EMPTY:
            return b"", "js"
        module = build.modules[path]
        if module.kind == "script":
            return module.compiled.source.encode(), loader_of(path) or "js"
        return module.code.encode() if module.kind == "asset" else b"", "js"

    flags = [
        "--bundle",
        "--metafile",
        *mode_flags("production"),
        "--format=iife",
        "--minify",
        '--banner:js="use strict";',
    ]
    try:
        output = esbuild.build(flags, Plugin(resolve, load), START).result(limits.BUILD_SECONDS)
    except TimeoutError as error:
        esbuild.stop()
        raise MaquetteError(
            f"Bundling took longer than {limits.BUILD_SECONDS:g} s and was stopped."
        ) from error
    # An import whose path is put together is matched against the disk, without the plugin being asked.
    if any(not name.startswith(_OUR_INPUTS) for name in output.inputs):
        raise MaquetteError("The app cannot be bundled. An import's path must be written out in full.")
    for problem in output.diagnostics:
        if problem.severity == "error":
            raise MaquetteError(f"The app cannot be bundled. {problem.place} {problem.message}")
    if builds_class_names(build.modules):
        tailwind = (BUNDLED / "web" / "runtime" / f"live{build.styles.tailwind}.js").read_text("utf-8")
        return f"(LIVE_STYLES => {{{tailwind}}})({build.styles.model_dump_json()});\n{output.code}"
    return output.code
