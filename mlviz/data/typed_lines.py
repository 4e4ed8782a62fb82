"""An order or an is-a tree, as a visitor types it."""

from mlviz.data.table import ColumnInfo
from mlviz.errors import InputError
from mlviz.settings import quoted

IS_A = " is a "


def read_order(name: str, lines: list[str]) -> ColumnInfo:
    return ColumnInfo(name, "ordered", tuple(lines))


def read_tree(name: str, lines: list[str]) -> ColumnInfo:
    parents: dict[str, str] = {}
    for line in lines:
        child, found, parent = (
            part.strip() for part in f"{line} ".replace(" is an ", IS_A).partition(IS_A)
        )
        if not found:
            raise InputError(f"Write {quoted(line)} as: square is a polygon.")
        if parent and parents.setdefault(child, parent) != parent:
            raise InputError(f"{quoted(child)} has two parents. Keep one of them.")
    return ColumnInfo(name, "hierarchical", parents=parents)
