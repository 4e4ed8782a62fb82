"""C4.5's pair of files: .names declares the classes and features, and .data holds the rows."""

import re
from collections.abc import Iterator

from mlviz.data.limits import check_size
from mlviz.data.reader.grid import Declared, Grid, Row, lines, ragged, to_cells
from mlviz.data.reader.layout import without_headers

# The columns, and which of them is the class.
Description = tuple[list[Declared], int]


def _uncommented(line: str) -> str:
    return re.split(r"(?<!\\)\|", line, maxsplit=1)[0].strip()


def _values(text: str) -> list[str]:
    text = text if text.endswith("\\.") else text.removesuffix(".")
    if not re.search(r"""[\\"]|(?:^|,) *'""", text):
        return [value.strip() for value in text.split(",")]
    values = re.findall(r"""(?:^|,)\s*((?:"[^"]*"|'[^']*')(?=\s*(?:,|$))|(?:\\.|[^,])*)""", text)
    return [
        re.sub(r"""^(["'])(.*)\1$""", r"\2", re.sub(r"\\(.)", r"\1", v.strip())) for v in values
    ]


def _feature(name: str, kind: str) -> Declared:
    word = kind.lower().rstrip(". ")
    if word in ("continuous", "real", "integer", "numeric"):
        return Declared(name, "continuous")
    if word in ("ignore", "label", "date", "time", "timestamp"):
        return Declared(name, "ignored", note=f'The .names file marks it "{word}".')
    if re.fullmatch(r"discrete(?:\s+\d+)?", word):
        return Declared(name, "nominal")
    if word.startswith("[ordered]"):
        return Declared(name, "ordered", tuple(_values(kind[len("[ordered]") :])))
    return Declared(name, "nominal", tuple(_values(kind)))


def described(names: str) -> Description | None:
    """None if the file is prose, as many of that suffix are."""
    entries: list[str] = []
    for line in filter(None, map(_uncommented, lines(names))):
        # A list may run over several lines, and the period that should end it is often forgotten.
        if entries and not entries[-1].endswith(".") and not re.search(r"(?<!\\):", line):
            entries[-1] += f" {line}"
        else:
            entries += re.split(r"(?<=[^\\]\.)\s+(?=[^:,.]+:)", line)
    parts = [re.split(r"(?<!\\):", entry, maxsplit=1) for entry in entries]
    if len(parts) < 2 or len(parts[0]) > 1 or any(len(part) < 2 for part in parts[1:]):
        return None
    check_size(columns=len(parts) - 1)
    columns = [_feature(re.sub(r"\\(.)", r"\1", n.strip()), k.strip()) for n, k in parts[1:]]
    classes, features = _values(entries[0]), [column.name for column in columns]
    # C5.0 names the class column in place of listing the classes.
    if len(classes) == 1:
        return (columns, features.index(classes[0])) if classes[0] in features else None
    return [*columns, Declared("class", "nominal", tuple(classes))], len(columns)


def _rows(text: str, width: int) -> Iterator[Row]:
    for number, line in enumerate(map(_uncommented, lines(text)), 1):
        if line and not line.startswith(("# ", "% ")):
            row = number, _values(line)
            if len(row[1]) != width:
                raise ragged(row, width, "Give a value, or ?, for each column of the .names file.")
            yield row


def read(text: str, description: Description) -> Grid:
    columns, target = description
    cells = to_cells(_rows(text, len(columns)), len(columns))
    return without_headers(Grid(columns, cells, target))
