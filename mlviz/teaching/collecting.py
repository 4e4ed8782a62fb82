"""Finds the files that students handed in: alone, in folders, or in a course system's zip."""

import io
import zipfile
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mlviz.data.reader.archive import LITTER, unpacking
from mlviz.data.text import read_bytes, too_large
from mlviz.errors import InputError
from mlviz.teaching.hand_in import MAX_BYTES

MOST_FILES = 5000


@dataclass(frozen=True)
class Found:
    name: str
    # Nothing is read until it is marked. It raises InputError.
    read: Callable[[], bytes]


def collect(paths: Sequence[Path], ours: Collection[Path], open_zips: ExitStack) -> list[Found]:
    """`ours` are the instructor's own files, which may lie in the same folder."""
    found: list[Found] = []
    seen = {path.resolve() for path in ours}
    for file in (file for path in paths for file in _files(path)):
        if file.resolve() not in seen:
            seen.add(file.resolve())
            found += _in_file(file, open_zips)
        if len(found) > MOST_FILES:
            raise InputError(f"There are over {MOST_FILES:,} files. Mark fewer at a time.")
    return found


def _files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise InputError(f"Cannot open {path}: there is no such file or folder.")
    if not path.is_dir():
        yield path
    for file in sorted(path.rglob("*")):
        if file.is_file() and not LITTER.search(file.relative_to(path).as_posix()):
            yield file


def _in_file(file: Path, open_zips: ExitStack) -> list[Found]:
    with suppress(InputError), unpacking(), ExitStack() as this_zip:
        archive = this_zip.enter_context(zipfile.ZipFile(file))
        members = _members(archive)
        # An office document is a zip too.
        if len(members) > 1 and "[Content_Types].xml" not in archive.namelist():
            open_zips.push(this_zip.pop_all())
            return [
                Found(f"{file}/{member.filename}", partial(_opened, _bytes, archive, member))
                for member in members
            ]
    return [Found(str(file), partial(_opened, read_bytes, file, MAX_BYTES))]


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """A folder is named after its student, and so may begin with anything."""
    files = (m for m in archive.infolist() if not m.is_dir() and "__MACOSX/" not in m.filename)
    return [m for m in files if not LITTER.search(m.filename.rpartition("/")[2])]


def _bytes(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Other methods unpack a whole block at once, however large it is.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("It is packed in a rare way. Unpack it first.")
    with unpacking(), archive.open(member) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return data


def _opened(read: Callable[..., bytes], *where: object) -> bytes:
    """A student may have zipped their hand-in, alone or with their data."""
    data = read(*where)
    if not data.startswith(b"PK"):
        return data
    with unpacking(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = _members(archive)
        members = [m for m in members if m.filename.lower().endswith(".json")] or members
        if len(members) != 1:
            raise InputError("It is a document, or an archive with no single hand-in.")
        return _bytes(archive, members[0])
