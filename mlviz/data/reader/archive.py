"""Zipped and gzipped tables, as Kaggle and UCI give them. Nothing is unpacked past the limit."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from mlviz.data.limits import MAX_BYTES, check_unpacked
from mlviz.data.reader import foreign, workbook
from mlviz.data.values import listed
from mlviz.errors import InputError

# A file's path in its archive, its size, and a way to get its bytes.
Entry = tuple[str, int, Callable[[], bytes]]
STREAMS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
MAX_ENTRIES, MAX_INNER_ARCHIVES = 5000, 5
LITTER = re.compile(r"(?:^|/)(?:__MACOSX/|\.[^./]|~\$|Thumbs\.db)")
NO_TABLE = re.compile(
    r"(?:^|/)(?:index|(?:readme|licen[cs]e)[^/]*)$"
    r"|\.(?:names?|info|md|pdf|docx?|rtf|html?|png|jpe?g|gif|py|ipynb|r|m|c)$",
    re.I,
)
TABLE = re.compile(r"\.(?:[ct]sv|data|arff|xls[xmb]?|ods|parquet|tab|mlviz)(?:\.gz)?$", re.I)
SIDE_TABLE = re.compile(
    r"(?<![a-z])(?:test|submission|sample|descriptions?|dictionary|meta(?:data)?|columns|names)"
    r"(?![a-z])"
)


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except NotImplementedError:
        raise InputError("The archive is packed in a rare way. Unpack it first.") from None
    except RuntimeError:
        raise InputError("The archive has a password. Unpack it first.") from None
    except (
        *(OSError, EOFError, ValueError),
        *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    ):
        raise InputError("The archive is damaged or cut short. Download it again.") from None


def _read(open: Callable[..., Any], source: Any) -> bytes:
    with unpacking(), open(source) as stream:
        data = stream.read(MAX_BYTES + 1)
    check_unpacked(len(data), MAX_BYTES)
    return data


def expanded(name: str, data: bytes) -> tuple[str, bytes]:
    """What a gzip, bzip2 or xz file holds. Any other file is itself."""
    for start, open in STREAMS.items():
        if re.match(start, data):
            return re.sub(r"(?i)\.(?:gz|bz2|xz)$", "", name), _read(open, io.BytesIO(data))
    return name, data


def _entries(data: bytes) -> list[Entry] | None:
    """None if this is no archive."""
    found: Iterator[Entry]
    with unpacking():
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not workbook.is_workbook(data):
            zipped = zipfile.ZipFile(io.BytesIO(data))
            infos = (info for info in zipped.infolist() if not info.is_dir())
            found = ((i.filename, i.file_size, partial(_read, zipped.open, i)) for i in infos)
        elif _is_tar(data):
            tar = tarfile.TarFile(fileobj=io.BytesIO(data), errors="replace")
            found = ((i.name, i.size, partial(_read, tar.extractfile, i)) for i in tar if i.isreg())
        else:
            return None
        return [entry for entry in islice(found, MAX_ENTRIES) if not LITTER.search(entry[0])]


def _is_tar(data: bytes) -> bool:
    return data[257:263] in (b"ustar\x00", b"ustar ") and b"\x00" in data[:100]


def _with_inner(entries: list[Entry]) -> list[Entry]:
    """UCI sometimes zips its zips."""
    inner = [e for e in entries if e[0].lower().endswith((".zip", ".tgz", ".tar.gz"))]
    for entry in inner[:MAX_INNER_ARCHIVES]:
        path, data = expanded(entry[0], entry[2]())
        entries.remove(entry)
        entries += [(f"{path}/{name}", size, get) for name, size, get in _entries(data) or []]
    return entries


def members(files: Mapping[str, bytes]) -> dict[str, Callable[[], dict[str, bytes]]]:
    """An archive's tables, the likeliest first, each with a way to get its files. Else nothing."""
    if len(files) != 1:
        return {}
    [(name, data)] = files.items()
    foreign.refuse(name, data)
    if re.search(r"(?i)\.(?:tar\.\w+|tgz)$", name):
        data = expanded(name, data)[1]
    if (entries := _entries(data)) is None:
        return {}
    entries = _with_inner(entries)
    by_path = {entry[0].lower(): entry for entry in entries}

    def with_partner(entry: Entry) -> list[Entry]:
        stem, _, suffix = entry[0].lower().rpartition(".")
        names = by_path.get(f"{stem}.names") if suffix == "data" else None
        return [entry, names] if names else [entry]

    def promise(entry: Entry) -> tuple[int, ...]:
        name = PurePosixPath(entry[0]).name.lower()
        signs = not SIDE_TABLE.search(name), TABLE.search(name), "train" in name
        return *map(bool, signs), len(with_partner(entry)), entry[1]

    def unpack(entry: Entry) -> dict[str, bytes]:
        return dict(expanded(PurePosixPath(p).name, get()) for p, _, get in with_partner(entry))

    tables = [entry for entry in entries if not NO_TABLE.search(entry[0])]
    if not tables:
        holds = f"only {listed([entry[0] for entry in entries])}" if entries else "nothing"
        raise InputError(f"The archive holds {holds}. Give one with a table in it.")
    return {e[0]: partial(unpack, e) for e in sorted(tables, key=promise, reverse=True)}
