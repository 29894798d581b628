"""Builds this system's installers into dist/, and runs the smoke test on the frozen app."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

from PySide6.QtGui import QImageReader

from licences import write_notices
from stamps import ROOT
from system import LIBRARIES

DIST, WORK, RECIPES = ROOT / "dist", ROOT / "dist" / "work", ROOT / "packaging"
VERSION = version("maquette-studio")
STEM = f"maquette-{VERSION}-{sysconfig.get_platform()}"
ICON, NOTICES = WORK / "maquette.png", WORK / "LICENCES.txt"
RENAMED = ("libasound2", "libglib2.0-0")
"""For 64-bit time, in Ubuntu 24.04 and Debian 13."""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def freeze() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    QImageReader(str(ROOT / "assets" / "icon.svg")).read().save(str(ICON))
    write_notices(NOTICES)
    spec = [
        f"import sys; sys.path.insert(0, {str(RECIPES)!r})",
        f"from freeze import freeze; freeze({str(ICON)!r}, {str(NOTICES)!r})",
    ]
    (WORK / "maquette.spec").write_text("\n".join(spec), "utf-8")
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level=WARN",
        f"--distpath={DIST}",
        f"--workpath={WORK}",
        WORK / "maquette.spec",
    )


def for_linux() -> None:
    share = DIST / "maquette" / "share"
    shutil.copytree(RECIPES / "linux" / "share", share)
    (share / "icons/hicolor/scalable/apps").mkdir(parents=True)
    shutil.copy(ROOT / "assets" / "icon.svg", share / "icons/hicolor/scalable/apps/maquette.svg")
    for name in ("apparmor", "install.sh"):
        shutil.copy(RECIPES / "linux" / name, DIST / "maquette")
    run("tar", "--owner=0", "--group=0", "-C", DIST, "-czf", DIST / f"{STEM}.tar.gz", "maquette")

    root = WORK / "deb"
    shutil.copytree(
        DIST / "maquette",
        root / "opt/maquette",
        symlinks=True,
        ignore=lambda at, _: ["share", "install.sh"] * (Path(at) == DIST / "maquette"),
    )
    shutil.copytree(share, root / "usr/share")
    shutil.copytree(RECIPES / "linux" / "DEBIAN", root / "DEBIAN")
    for link, target in {
        "usr/bin/maquette": "maquette",
        "usr/share/doc/maquette/copyright": "_internal/LICENCES.txt",
    }.items():
        (root / link).parent.mkdir(parents=True)
        (root / link).symlink_to(f"/opt/maquette/{target}")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    needs = [f"{name}t64 | {name}" if name in RENAMED else name for name in LIBRARIES.values()]
    facts = {
        "version": VERSION,
        "architecture": architecture,
        "kilobytes": sum(file.lstat().st_size for file in root.rglob("*")) // 1024,
        "depends": ", ".join([f"libc6 (>= {platform.libc_ver()[1]})", *needs]),
    }
    (root / "DEBIAN/control").write_text((root / "DEBIAN/control").read_text().format(**facts))
    run(
        "dpkg-deb",
        "--root-owner-group",
        "-Zzstd",
        "--build",
        root,
        DIST / f"maquette_{VERSION}_{architecture}.deb",
    )


def for_macos() -> None:
    disk = WORK / "disk"
    shutil.copytree(DIST / "Maquette.app", disk / "Maquette.app", symlinks=True)
    (disk / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", "Maquette", "-srcfolder", disk, DIST / f"{STEM}.dmg")


def for_windows() -> None:
    compiler = shutil.which("iscc") or Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6", "ISCC.exe")
    run(compiler, f"/DVersion={VERSION}", f"/O{DIST}", f"/F{STEM}", RECIPES / "windows" / "maquette.iss")


if __name__ == "__main__":
    freeze()
    program = {"darwin": "Maquette.app/Contents/MacOS/maquette", "win32": "maquette/maquette.exe"}
    run(
        sys.executable,
        "-m",
        "pytest",
        "tests/e2e/test_smoke.py",
        f"--installed={DIST / program.get(sys.platform, 'maquette/maquette')}",
    )
    {"darwin": for_macos, "win32": for_windows}.get(sys.platform, for_linux)()
    shutil.rmtree(WORK)
