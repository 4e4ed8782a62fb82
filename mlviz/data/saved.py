"""The saved data set: a table and all that was decided about it, as one JSON file.

Every version ever written must open for good. docs/data.md defines the format. Nothing is guessed
on opening, so that a better guess in the reader never changes a saved table.
"""

import json
import re
import sys
from dataclasses import replace
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlviz.data.limits import MAX_BYTES, check_size
from mlviz.data.table import ColumnInfo, Table, checked
from mlviz.errors import InputError

FORMAT = "mlviz data set"
VERSION = 1
BATCH_CELLS = 100_000
END = b"\n]\n}\n"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def described(column: ColumnInfo) -> dict[str, Any]:
    extras = {"order": column.order, "parents": dict(column.parents), "note": column.note}
    return {"name": column.name, "type": column.type} | {k: v for k, v in extras.items() if v}


def _head(table: Table) -> bytes:
    """All that comes before the first row."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "name": table.name,
        "credit": table.credit,
        "target": table.target,
        "threshold": table.threshold,
    }
    entries = [f'"{key}": {_json(value)}' for key, value in head.items()]
    entries.append(
        '"columns": [\n' + ",\n".join(_json(described(c)) for c in table.columns) + "\n]"
    )
    return ("{\n" + ",\n".join([*entries, '"rows": [\n'])).encode()


def size(table: Table) -> int:
    """The bytes that `save` would write, counted without writing them."""
    rows, columns = table.cells.shape
    text = pa.chunked_array(
        [chunk for _, cells in table.cells.items() for chunk in pa.chunked_array(cells).chunks]
    )
    escaped = text.filter(pc.match_substring_regex(text, r'["\\\x00-\x1f]'))
    lengths = (
        pc.binary_length(text),
        pc.count_substring_regex(escaped, r'["\\\x00-\x1f]'),
        pc.multiply(pc.count_substring_regex(escaped, r"[\x00-\x07\x0b\x0e-\x1f]"), 4),
    )
    cells = sum(pc.sum(part, min_count=0).as_py() for part in lengths) + 2 * text.null_count
    # Each cell has two quotes and a comma. Each row has brackets, and all but the last a line end.
    return len(_head(table)) + cells + 3 * rows * (columns + 1) - 2 + len(END)


def check_fits(table: Table) -> None:
    if size(table) > MAX_BYTES:
        raise InputError(
            f"Saved, this table would be over the limit of {MAX_BYTES // 10**6} MB and would not "
            "open again. Use fewer rows or columns."
        )


def save(table: Table) -> bytes:
    """A line for each column and each row. Raises InputError if it would be too large to open."""
    check_fits(table)
    # In batches, because Python's strings take ten times the room of Arrow's.
    step, lines = max(500, BATCH_CELLS // len(table.columns)), []
    for start in range(0, len(table.cells), step):
        rows = table.cells.iloc[start : start + step].to_numpy(dtype=object, na_value=None)
        lines.append(",\n".join(map(_json, rows.tolist())).encode())
    return _head(table) + b",\n".join(lines) + END


def is_saved(text: str) -> bool:
    return bool(re.match(r"\s*\{", text) and re.search(rf'"format"\s*:\s*"{FORMAT}"', text))


def _damaged(problem: str) -> InputError:
    return InputError(f"This saved data set is damaged: {problem}. Mend it, or save it again.")


def _field(entry: Any, key: str, kind: Any, default: Any = None) -> Any:
    value = entry.get(key, default) if isinstance(entry, dict) else ...
    if not isinstance(value, kind) or isinstance(value, bool):
        raise _damaged(f'"{key}" is missing or of the wrong kind')
    return value


def column_of(entry: Any) -> ColumnInfo:
    order, parents = _field(entry, "order", list, []), _field(entry, "parents", dict, {})
    if not all(isinstance(value, str) for value in (*order, *parents.values())):
        raise _damaged('the values in "order" and "parents" must be in quotes')
    name, type = _field(entry, "name", str), _field(entry, "type", str)
    return ColumnInfo(name, type, tuple(order), parents, _field(entry, "note", str, ""))


def _cells(rows: list[Any], names: list[str]) -> pd.DataFrame:
    check_size(len(rows), len(names))
    if not rows or not names or len(set(names)) < len(names):
        raise _damaged("it needs rows, and columns with different names")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != len(names):
            raise _damaged(f"row {number:,} does not have {len(names):,} cells")
        if not set(map(type, row)) <= {str, int, float, type(None)}:
            raise _damaged(f"a cell of row {number:,} is not text, a number or null")
    return pd.DataFrame(rows, columns=names, dtype=object).astype("str")


def load(text: str) -> Table:
    try:
        saved = json.loads(text)
    except json.JSONDecodeError as error:
        raise _damaged(f"line {error.lineno:,} is cut short or is not JSON") from None
    except (ValueError, RecursionError):
        raise _damaged("it is not JSON") from None
    version = _field(saved, "version", int)
    if version > VERSION:
        raise InputError(
            f"This data set was saved in format version {version}, and this mlviz reads up to "
            f"version {VERSION}. Update mlviz to open it."
        )
    if version < 1:
        raise _damaged(f"there is no version {version}")
    columns = [column_of(entry) for entry in _field(saved, "columns", list)]
    cells = _cells(_field(saved, "rows", list), [column.name for column in columns])
    table = Table(
        _field(saved, "name", str, "your table"),
        cells,
        tuple(checked(column, cells[column.name]) for column in columns),
        target=None,
        credit=_field(saved, "credit", str, ""),
    )
    target = _field(saved, "target", str | None)
    threshold = _field(saved, "threshold", int | float | None)
    if target is None:
        return table
    # Not `aimed`: what makes a good target may change, and a saved one must still open.
    column = table.column(target)
    if column.type == "ignored" or (threshold is not None and column.type != "continuous"):
        raise _damaged(f"its target cannot be {column.type}")
    if threshold is not None and not abs(threshold) <= sys.float_info.max:
        raise _damaged("its threshold is not a finite number")
    return replace(table, target=column.name, threshold=threshold)
