"""Reads a table as people really save it. docs/data.md says what is guessed, and how.

`archive` unpacks the file, its format's module turns it into a Grid of text, and `columns` turns
that into a Table.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePath

from mlviz.data import saved
from mlviz.data.dataset import Dataset
from mlviz.data.limits import MAX_BYTES
from mlviz.data.reader import (
    archive,
    arff,
    c45,
    delimited,
    foreign,
    json_records,
    libsvm,
    orange,
    parquet,
    workbook,
)
from mlviz.data.reader.columns import to_table
from mlviz.data.reader.grid import Grid
from mlviz.data.table import Dialect, Table
from mlviz.data.text import decoded, read_bytes, too_large
from mlviz.errors import InputError
from mlviz.settings import quoted

Files = Mapping[str, bytes]
ONE_OR_A_PAIR = "Give one file, or a .names file together with its .data file."
PARTNERS = {".names": ".data", ".data": ".names"}


def read_table(path: str | Path, target: str | None = None, *, numeric: bool = False) -> Dataset:
    """The table at `path`. The class is the column `target`, or else the likeliest one.

    With `numeric`, the target may be a measurement, and is by default the last one if no column
    looks like a class. `regression` predicts it, and other lessons whether it is above its median.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "pets.csv")
    ...     _ = path.write_text("kg;class\\n4,5;cat\\n30;dog\\n")
    ...     pets = read_table(path)
    >>> pets.X["kg"].tolist(), pets.y.tolist()
    ([4.5, 30.0], ['cat', 'dog'])
    """
    if not numeric:
        return open_table(path, target).dataset()
    table = open_table(path)
    measured = [column.name for column in table.columns if column.type == "continuous"]
    target = target or table.target or (measured[-1] if measured else None)
    if target and table.column(target).name != table.target:
        table = table.aimed_or_halved(target)
    return replace(table, guessed=False).dataset()


def open_table(path: str | Path, target: str | None = None) -> Table:
    path = Path(path)
    files = {path.name: read_bytes(path, MAX_BYTES)}
    if suffix := PARTNERS.get(path.suffix.lower()):
        beside = (path.with_suffix(s) for s in (suffix, suffix.upper(), suffix.title()))
        if partner := next((p for p in beside if p.is_file()), None):
            files[partner.name] = read_bytes(partner, MAX_BYTES)
    table = parse(files)
    if target is None:
        return table
    # Naming a saved table's own target keeps its threshold.
    if table.column(target).name == table.target:
        return replace(table, guessed=False)
    return table.aimed(target)


def parse(files: Files, dialect: Dialect = Dialect()) -> Table:  # noqa: B008
    """One file, or C4.5's two, by name. What `dialect` gives is used; the rest is worked out."""
    if sum(map(len, files.values())) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    members = archive.members(files)
    if not members:
        return _parse(dict(archive.expanded(*file) for file in files.items()), dialect)
    member = dialect.member or next(iter(members))
    if member not in members:
        raise InputError(f"The archive has no file {quoted(member)}. Choose another.")
    try:
        table = _parse(members[member](), dialect)
    except InputError as error:
        raise InputError(f"In the archive, {quoted(member)} cannot be read. {error}") from None
    notes = table.notes
    if len(members) > 1 and not dialect.member:
        notes = (f"Of the archive's {len(members):,} files, this is {quoted(member)}.", *notes)
    return replace(table, dialect=replace(table.dialect, member=member), notes=notes)


def _parse(files: Files, given: Dialect) -> Table:
    by_suffix = {PurePath(name).suffix.lower(): name for name in files}
    paired = len(files) == 2 and by_suffix.keys() == PARTNERS.keys()
    if not paired and len(files) != 1:
        raise InputError(ONE_OR_A_PAIR)
    if not paired and ".names" in by_suffix:
        raise InputError("A .names file only describes the columns. Give its .data file with it.")
    name = by_suffix[".data"] if paired else next(iter(files))
    data = files[name]
    foreign.refuse(name, data)
    if workbook.is_workbook(data):
        return to_table(name, workbook.read(data, given), given)
    if parquet.is_parquet(data):
        return to_table(name, parquet.read(data), given)

    text, encoding = _text(data, given.encoding)
    if not text or text.isspace():
        raise InputError("The file is empty. It needs a row for each example.")
    if saved.is_saved(text):
        return saved.load(text)
    names = _text(files[by_suffix[".names"]], given.encoding)[0] if paired else None
    grid = _grid(text, names, ".tab" in by_suffix, given)
    del text
    grid.dialect = replace(grid.dialect, encoding=encoding)
    return to_table(name, grid, given)


def _grid(text: str, names: str | None, tab_suffix: bool, given: Dialect) -> Grid:
    if names and (described := c45.described(names)):
        return c45.read(text, described)
    if json_records.is_json(text):
        return json_records.read(text)
    if arff.is_arff(text):
        return arff.read(text)
    if orange.is_orange(text, tab_suffix):
        return orange.read(text)
    if libsvm.is_libsvm(text):
        return libsvm.read(text)
    grid = delimited.read(text, given)
    if names is not None:
        grid.notes.append("The .names file is not in C4.5's format, so it is not used.")
    return grid


def _text(data: bytes, encoding: str | None) -> tuple[str, str]:
    try:
        text, encoding = (data.decode(encoding), encoding) if encoding else decoded(data)
    except (UnicodeError, LookupError):
        raise InputError(f"This is not {encoding} text. Choose another encoding.") from None
    foreign.refuse_text(text[:4096])
    if "\r" in text or "\0" in text:
        text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a"), encoding
