"""JSON: a list of records, a record on each line, or any layout that pandas writes."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from mlviz.data.limits import check_size
from mlviz.data.reader.grid import Declared, Grid, to_cells
from mlviz.data.reader.header import HEAD_ROWS, find_header
from mlviz.data.reader.layout import to_grid
from mlviz.data.table import Dialect
from mlviz.data.values import spelled
from mlviz.errors import InputError

# Numbers stay as they were written.
_loads = partial(json.loads, parse_float=str, parse_int=str, parse_constant=str)
NO_RECORDS = 'This JSON file holds no list of records, such as [{"kg": 4, "pet": "cat"}, ...].'


def is_json(text: str) -> bool:
    return bool(
        re.match(
            r"""\s*(?:(?:\[\s*)?\{\s*["'}]|\[\s*\[|\[\s*\]\s*$|\[[^\n]*,[^\n]*\]\s*\n\[)""", text
        )
    )


def read(text: str) -> Grid:
    try:
        content = _parsed(text)
        return _lists(content) if _all(content, list) else _table(_records(content))
    except json.JSONDecodeError as error:
        raise InputError(
            f"This JSON file breaks off on line {error.lineno:,}, at character {error.colno:,}. "
            "Mend it there, or save it again. JSON takes only double quotes."
        ) from None
    except (RecursionError, UnicodeError):
        raise InputError(NO_RECORDS) from None


def _parsed(text: str) -> Any:
    if not re.match(r"\s*[{\[][^\n]*[}\]]\s*\n\s*[{\[]", text):
        return _loads(text)
    # A record on each line. Commas at the lines' ends leave every line's number as it was.
    return _loads("[" + re.sub(r"([}\]])(?=\s*\n\s*[{\[])", r"\1,", text) + "]")


def _all(values: Any, kind: type) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(v, kind) for v in values)


def _table(records: list[dict[str, Any]]) -> Grid:
    check_size(rows=len(records))
    records = [dict(_flattened(record)) for record in records]
    names = list(dict.fromkeys(name for record in records for name in record))
    check_size(len(records), len(names))
    if not names:
        raise InputError(NO_RECORDS)
    rows = enumerate(([record.get(name, "") for name in names] for record in records), 1)
    return Grid([Declared(name) for name in names], to_cells(rows, len(names)))


def _lists(content: list[list[Any]]) -> Grid:
    """Rows without names, like a sheet's: the first may be a header."""
    rows = [(line, list(map(_text, row))) for line, row in enumerate(content, 1)]
    header = find_header(rows[:HEAD_ROWS], Dialect())
    return to_grid(header, to_cells(rows[header.start - 1 :], len(content[-1])), Dialect())


def _records(content: Any) -> list[dict[str, Any]]:
    if _all(content, dict):
        return content
    if not isinstance(content, dict):
        raise InputError(NO_RECORDS)
    if found := list(_inner_tables(content)):
        return max(found, key=len)
    values = list(content.values())
    if _all(values, list) and len(set(map(len, values))) == 1:
        return _named(list(content), list(zip(*values, strict=True)))
    if not _all(values, dict):
        raise InputError(NO_RECORDS)
    # By row and then by column, or the other way. Rows go by number, or else are the more.
    inner = list(values[0])
    numbered = [all(map(str.isdigit, keys)) for keys in (content, inner)]
    if (numbered[0], len(values)) > (numbered[1], len(inner)):
        return values
    return _named(list(content), [[column.get(row) for column in values] for row in inner])


def _inner_tables(parent: dict[str, Any]) -> Iterator[list[dict[str, Any]]]:
    """The lists of records at any depth, as in an answer from a web service."""
    lists = {key: value for key, value in parent.items() if _all(value, dict)}
    if len(lists) > 1 and len({tuple(records[0]) for records in lists.values()}) == 1:
        # One list for each class, say.
        yield [record | {"list": key} for key, records in lists.items() for record in records]
    fields = next((parent[key] for key in ("columns", "fields") if key in parent), None)
    if _all(fields, dict):
        fields = [field.get("name", field.get("id")) for field in fields or ()]
    for value in parent.values():
        if isinstance(value, dict):
            yield from _inner_tables(value)
        elif fields and _all(fields, str) and _all(value, list):
            yield _named(fields, value)
    yield from (records for key, records in lists.items() if key not in ("columns", "fields"))


def _named(names: list[str], rows: list[Any]) -> list[dict[str, Any]]:
    if len(set(names)) < len(names):
        raise InputError("Two columns of this JSON file have one name. Rename one.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(names):
            raise InputError(f"Row {number:,} does not have {len(names):,} values. Mend it.")
    return [dict(zip(names, row, strict=True)) for row in rows]


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, _text(value)


def _text(value: Any) -> str:
    return "" if value is None else spelled(value)
