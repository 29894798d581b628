"""Reads a zip into memory. No name in it is ever used as a path on disk."""

import re
import stat
import zipfile
import zlib
from pathlib import Path

from maquette import limits
from maquette.drafts.paths import ignored_part
from maquette.drafts.tree import Entry, Snapshot
from maquette.errors import Refused


def read_zip(path: Path) -> tuple[Snapshot, list[str]]:
    """Its files, and the names that were left out."""
    try:
        # macOS writes UTF-8 names without the flag that says so.
        with zipfile.ZipFile(path, metadata_encoding="utf-8") as archive:
            members, left_out = _members(archive, path.name)
            # The library stops at a member's stated size, and those have been checked.
            contents = {
                name: archive.open(member).read(member.file_size + 1) for name, member in members.items()
            }
    except UnicodeDecodeError as error:
        raise Refused(
            f"The file names in {path.name} are not UTF-8. Unpack it, and open the folder."
        ) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise Refused(f"{path.name} cannot be read: it is damaged, encrypted, or not a zip.") from error
    tree = {name: Entry.of(content) for name, content in contents.items()}
    blobs = {tree[name].digest: content for name, content in contents.items()}
    return Snapshot(0, tree, blobs.__getitem__), left_out


def _members(archive: zipfile.ZipFile, label: str) -> tuple[dict[str, zipfile.ZipInfo], list[str]]:
    members: dict[str, zipfile.ZipInfo] = {}
    left_out = set()
    for member in archive.infolist():
        name = member.filename.replace("\\", "/").removeprefix("./")
        if re.search(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)", name):
            raise Refused(
                f"{label} holds a path that leads outside it ({name[:100]}), so nothing was imported."
            )
        if not name or name.endswith("/") or name.startswith("__MACOSX/"):
            continue
        if ignored := ignored_part(name):
            left_out.add(ignored)
        elif stat.S_ISLNK(member.external_attr >> 16):
            raise Refused(f"{name} is a symbolic link, which could lead outside the draft.")
        elif member.file_size > limits.FILE_BYTES:
            raise Refused(f"{name} is larger than the limit of {limits.FILE_BYTES // limits.MB} MB.")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(f"{label} is compressed in an unusual way. Unpack it, and open the folder.")
        else:
            members[name] = member
    check_weight(label, [member.file_size for member in members.values()])
    return members, sorted(left_out)


def check_weight(label: str, sizes: list[int]) -> None:
    if len(sizes) > limits.FILES or sum(sizes) > limits.IMPORT_BYTES:
        most = f"{limits.FILES:,} files and {limits.IMPORT_BYTES // limits.MB} MB"
        raise Refused(f"{label} is past the limit for an import, which is {most}.")
