"""The published version's sources as an ordinary Vite project."""

import functools
import html
import json
import posixpath
import re
from contextlib import closing
from typing import Any

from maquette.app import App
from maquette.build.assembly import Build
from maquette.build.kit import FOLDER, OWN, PACKAGED, kit, packaged
from maquette.build.link import NOTHING, Module
from maquette.build.styles import builds_class_names
from maquette.bundle import asset
from maquette.drafts.paths import SCRIPT_SUFFIXES, TAILWIND_CONFIGS
from maquette.drafts.tree import Snapshot
from maquette.drafts.versions import Bundle
from maquette.errors import MaquetteError
from maquette.exporting import page
from maquette.host.messages import DescribeStyles

LAST_WITH_BRANDS = "0.577.0"
COLOURED = r"/^(bg|text|border|from|via|to|ring|fill|stroke)-[a-z]+-\d{2,3}$/"


def project(app: App, title: str, snapshot: Snapshot, bundle: Bundle) -> dict[str, bytes]:
    if not (build := app.build_of(snapshot)).ok:
        raise MaquetteError(
            f"The published code does not compile with today’s kit. {build.diagnostics[0].message}"
        )
    code, places = bundle.style + bundle.script, page.asset_files(bundle)
    addresses = places | page.placeholders(code)
    css, extend = _styles(app, snapshot, build)
    config = next((path for path in TAILWIND_CONFIGS if path in build.modules), None)
    scripts = {path: module for path, module in build.modules.items() if module.kind == "script"}
    texts = {f"src/{_place(path)}": _source(module, build) for path, module in scripts.items()}
    values = {
        "TITLE": html.escape(title),
        "ENTRY": _specifier(build.entry),
        "AROUND": 'BrowserRouter as Around } from "react-router-dom'
        if build.needs_router
        else 'Fragment as Around } from "react',
        "EXTEND": json.dumps(extend, indent=2),
        "OWN_CONFIG": f'import own from "./src/{_place(config)}";' if config else "const own = {};",
        "SAFELIST": f'{{ pattern: {COLOURED}, variants: ["hover"] }}'
        if builds_class_names(build.modules)
        else "",
    }
    scaffold = json.loads(asset("vite.json"))
    tools = scaffold[f"tailwind {build.styles.tailwind}"]
    for name, lines in (scaffold["files"] | tools["files"]).items():
        texts[name] = re.sub(r"\$([A-Z_]+)", lambda found: values[found[1]], "\n".join([*lines, ""]))
    manifest = {
        "name": "-".join(re.findall("[a-z0-9]+", title.lower())) or "app",
        "private": True,
        "type": "module",
        "scripts": {"dev": "vite", "build": "vite build", "preview": "vite preview"},
        "dependencies": _dependencies(build),
        "devDependencies": scaffold["tools"] | tools["tools"],
    }
    texts["package.json"] = json.dumps(manifest, indent=2) + "\n"
    texts["src/maquette.css"] = (
        page.with_addresses(css, lambda url: f"/{places[url]}" if url in places else addresses.get(url))
        + "\n"
        + page.font_faces(code)
    )
    texts["public/maquette.js"] = page.start_script(
        {a: to if to.startswith("data:") else f"/{to}" for a, to in addresses.items()}, routes=False
    )
    imported = {
        f"src/{path}": snapshot.read(path) or b""
        for path, module in build.modules.items()
        if module.kind == "asset"
    }
    served = {f"public/{path}": snapshot.blob(bundle.assets[url]) for url, path in places.items()}
    return imported | served | {name: text.encode() for name, text in texts.items()}


def _styles(app: App, snapshot: Snapshot, build: Build) -> tuple[str, Any]:
    """The page's own code knows what it tells Tailwind, so it is asked."""
    with closing(app.browser.visit()) as visit:
        visit.mount(app.program(snapshot, build))
        answer = visit.ask(DescribeStyles(styles=build.styles))
    if answer.failed:
        raise MaquetteError(f"The app’s styles could not be exported. {answer.text}")
    described = json.loads(answer.text)
    return str(described["css"]), described["extend"]


def _place(path: str) -> str:
    """Maquette reads types and JSX in a script of any name, and Vite only in a .tsx file."""
    path = f"maquette-kit/{path.removeprefix(OWN)}" if path.startswith(OWN) else path
    stem, suffix = posixpath.splitext(path)
    return (
        f"{stem}{suffix.replace('.jsx', '')}.tsx"
        if suffix in SCRIPT_SUFFIXES and suffix not in (".ts", ".tsx")
        else path
    )


def _specifier(path: str) -> str:
    return f"@/{_place(path)}"


@functools.cache
def _names() -> dict[str, str]:
    """A packaged module's name on npm, by its file."""
    return {
        module.file: re.sub(r"^lodash\b", "lodash-es", name) + ".js" * name.startswith("three/examples")
        for name, module in kit().modules.items()
    }


def _source(module: Module, build: Build) -> str:
    """With each import that Maquette understood loosely spelled out."""
    source = module.compiled.source
    for specifier, target in module.imports.items():
        quoted = rf"""(\b(?:from|import)\s*\(?\s*)(["']){re.escape(specifier)}\2"""
        if target == NOTHING or (target in build.modules and build.modules[target].kind == "style"):
            source = re.sub(quoted + r";?[ \t]*\n?", "", source)  # maquette.css has every sheet
            continue
        exact = posixpath.normpath(posixpath.join(posixpath.dirname(module.path), specifier))
        if target.startswith(PACKAGED) and (found := packaged(specifier)):
            spelled = _names()[found.file]
        elif specifier.startswith(".") and _place(target) in (
            _place(exact),
            *(_place(exact + end) for end in (".ts", ".tsx")),
        ):
            continue
        else:
            spelled = _specifier(target)
        source = re.sub(quoted, functools.partial(_respelled, spelled), source)
    return source


def _respelled(specifier: str, found: re.Match[str]) -> str:
    return found[1] + json.dumps(specifier, ensure_ascii=False)


def _dependencies(build: Build) -> dict[str, str]:
    used = [
        (found, module.compiled.imports[specifier])
        for module in build.modules.values()
        for specifier, target in module.imports.items()
        if target.startswith(PACKAGED) and (found := packaged(specifier))
    ]
    waiting = ["react", "react-dom", *(["react-router-dom"] if build.needs_router else [])]
    waiting += [re.sub(r"^((?:@[^/]+/)?[^/]+).*", r"\1", _names()[found.file]) for found, _ in used]
    versions: dict[str, str] = {}
    for name in waiting:
        if name not in versions and (file := FOLDER / "node_modules" / name / "package.json").exists():
            described = json.loads(file.read_bytes())
            versions[name] = described["version"]
            waiting += [
                peer
                for peer in described.get("peerDependencies", {})
                if peer not in described.get("peerDependenciesMeta", {})
            ]
    if any(found.dropped & names for found, names in used):
        versions["lucide-react"] = LAST_WITH_BRANDS
    return dict(sorted(versions.items()))
