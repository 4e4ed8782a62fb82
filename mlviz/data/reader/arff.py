"""Weka's ARFF. scipy's reader lacks text, accents and sparse rows; liac-arff, integer ranges."""

import re
from collections.abc import Iterator

from mlviz.data.limits import check_size
from mlviz.data.reader.grid import Declared, Grid, Row, lines, to_cells
from mlviz.data.reader.layout import without_headers
from mlviz.errors import InputError
from mlviz.settings import quoted

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.I)
VALUE = re.compile(rf"\s*({QUOTED}|[^,%]*)\s*(,|%.*|$)")
WORD = re.compile(rf"{QUOTED}|[^\s,]+")


def is_arff(text: str) -> bool:
    first = next((line for line in map(str.strip, lines(text)) if line and line[0] != "%"), "")
    return bool(re.match(r"@(?:relation|attribute)\b", first, re.I))


def _unquoted(value: str) -> str:
    value = value.strip()
    if not re.fullmatch(QUOTED, value):
        return value
    return re.sub(r"\\(.)", lambda m: " " if m[1] in "nrt" else m[1], value[1:-1])


def _values(line: str) -> list[str]:
    if not re.search("['\"%]", line):
        return line.split(",")
    values = []
    for match in VALUE.finditer(line):
        values.append(_unquoted(match[1]))
        if match[2] != ",":
            break
    return values


def _attribute(number: int, line: str) -> Declared:
    if match := ATTRIBUTE.fullmatch(line):
        name, kind = _unquoted(match[1]), match[2].lower()
        if kind.startswith("{"):
            values = _values(match[2][1:].rsplit("}", 1)[0])
            return Declared(name, "nominal", tuple(value.strip() for value in values))
        if kind.startswith(("numeric", "real", "integer")):
            return Declared(name, "continuous")
        if kind.startswith("date"):
            return Declared(name, "ignored", note="It holds dates or times.")
        if kind.startswith("string"):
            return Declared(name)
    raise InputError(
        f"Cannot read line {number} ({quoted(line)}). Write @attribute, a name, and then numeric, "
        "string, date or {a list of values}."
    )


def _rows(source: Iterator[tuple[int, str]], columns: list[Declared]) -> Iterator[Row]:
    zeros = [column.values[0] if column.values else "0" for column in columns]
    for count, (number, line) in enumerate(source):
        if line.endswith("}"):
            # A row's weight, which no learner here uses.
            line = re.sub(r",\s*\{[\d.\s]+\}$", "", line)
        if not line.startswith("{"):
            cells = _values(line)
            if len(cells) == 1:
                cells = [_unquoted(word) for word in WORD.findall(line)]
            yield number, cells[:-1] if cells[len(columns) :] == [""] else cells
            continue
        check_size(count, len(columns))
        cells, words = zeros.copy(), WORD.findall(line[1:].rsplit("}", 1)[0])
        try:
            for place, value in zip(words[::2], words[1::2], strict=True):
                cells[int(place)] = _unquoted(value)
        except (ValueError, IndexError):
            raise InputError(
                f"Cannot read line {number} ({quoted(line)}). A sparse row pairs each value with "
                f"its attribute's number, from 0 to {len(columns) - 1}."
            ) from None
        yield number, cells


def read(text: str) -> Grid:
    numbered = enumerate(map(str.strip, lines(text)), 1)
    source = ((number, line) for number, line in numbered if line and line[0] != "%")
    entries: list[tuple[int, str]] = []
    for number, line in source:
        if line.lower().startswith("@data"):
            break
        if line.lower().startswith("@attribute"):
            entries.append((number, line))
            check_size(columns=len(entries))
        elif entries and "{" in entries[-1][1] and "}" not in entries[-1][1]:
            entries[-1] = entries[-1][0], f"{entries[-1][1]} {line}"
    else:
        raise InputError("This ARFF file has no @data line. Put one above its rows.")
    if not entries:
        raise InputError("This ARFF file has no @attribute lines. Give one for each column.")
    columns = [_attribute(*entry) for entry in entries]
    return without_headers(Grid(columns, to_cells(_rows(source, columns), len(columns))))
