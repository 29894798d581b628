"""PyInstaller's recipe: the app as one folder, and on macOS as a bundle. `package.py` runs it as a spec."""

import re
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_dynamic_libs, collect_submodules, copy_metadata

from licences import distributions
from stamps import ROOT

QT_LIBRARIES = (
    "Core|DBus|Gui|Network|OpenGL|OpenGLWidgets|Positioning|PrintSupport|Qml|QmlMeta|QmlModels"
    "|QmlWorkerScript|Quick|QuickWidgets|Svg|WaylandClient|WebChannel|WebEngineCore|WebEngineWidgets"
    "|Widgets|WlShellIntegration|XcbQpa"
)
UNUSED = re.compile(
    r"PySide6/(Qt/)?(qml/|translations/(?!qtwebengine_locales/en-US)|plugins/(egl|generic|position|qml|tls|network|print))"
    r"|qtwebengine_devtools|virtualkeyboard|plugins/.*q(pdf|eglfs|linuxfb|minimal|vkkhr|vnc|gtk3)"
    rf"|(^|/)(lib)?Qt6?+(?!WebEngineProcess|({QT_LIBRARIES})\.)[A-Z0-9]\w*\.(so|dll|abi3|pyd|framework)"
)
# Python's own, and those that desktops often lack. Graphics drivers need the system's copy of the rest.
CARRIED = re.compile(
    r"lib(python|ssl|crypto|sqlite3|ffi|z|bz2|lzma|uuid|expat|gomp|xcb-(cursor|icccm|image|keysyms|render-util|util))[\d.]"
)
NOT_SHIPPED = [
    "maquette_ui.testing",
    "pytest",
    "hypothesis",
    "mypy",
    "numpy",
    "setuptools",
    "tkinter",
    "readline",
]


def is_wanted(target: str, source: str, kind: str) -> bool:
    of_system = sys.platform == "linux" and kind == "BINARY" and source.startswith(("/lib", "/usr/lib/"))
    return not UNUSED.search(Path(target).as_posix()) and not (of_system and not CARRIED.match(target))


def freeze(icon: str, notices: str) -> None:
    found: Any = Analysis(
        [str(ROOT / "packaging" / "frozen_main.py")],
        pathex=[str(ROOT / "app"), str(ROOT / "ui")],
        hiddenimports=[
            name
            for name in collect_submodules("maquette_ui")
            if name not in NOT_SHIPPED and ".testing." not in name
        ],
        binaries=collect_dynamic_libs("xllamacpp"),
        datas=[
            (str(ROOT / "app/maquette/bundled"), "maquette/bundled"),
            (str(ROOT / "ui/maquette_ui/look/style.qss"), "maquette_ui/look"),
            (notices, "."),
            # Several libraries ask for their own version as they load.
            *(each for found in distributions() for each in copy_metadata(found.name)),
        ],
        excludes=NOT_SHIPPED,
    )
    files = [each for each in (*found.binaries, *found.datas) if is_wanted(*each)]
    code = PYZ(found.pure)
    # Windows gives a program a console always or never, so there are two.
    names = {"maquette": sys.platform != "darwin"} | (
        {"Maquette Studio": False} if sys.platform == "win32" else {}
    )
    pictured = {} if sys.platform == "linux" else {"icon": icon}
    programs = [
        EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, **pictured)
        for name, console in names.items()
    ]
    folder = COLLECT(*programs, files, name="maquette")
    if sys.platform == "darwin":
        document = {
            "CFBundleTypeName": "Maquette app",
            "CFBundleTypeExtensions": ["maquette"],
            "CFBundleTypeRole": "Viewer",
        }
        BUNDLE(
            folder,
            name="Maquette.app",
            icon=icon,
            version=version("maquette-studio"),
            bundle_identifier="studio.maquette.Maquette",
            info_plist={"CFBundleDocumentTypes": [document], "NSHighResolutionCapable": True},
        )
