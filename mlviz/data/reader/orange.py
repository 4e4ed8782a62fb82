"""Orange's .tab: three header lines, which give each column's name, type and role."""

import re
from itertools import islice

from mlviz.data.reader.delimited import records
from mlviz.data.reader.grid import Declared, Grid, extent, lines, to_cells

TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time", ""}
ASIDE = {"m", "meta", "i", "ignore", "w", "weight"}
CLASS = {"c", "class"}


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", cell)]


def is_orange(text: str, has_suffix: bool) -> bool:
    top = [line.lower().split("\t") for line in islice(lines(text), 3)]
    if len(top) < 3 or len(top[0]) < 2:
        return False
    types, roles = [cell.strip() for cell in top[1]], _words("\t".join(top[2]))
    return (
        any(types)
        and all(kind in TYPES or " " in kind for kind in types)
        and all(role in ASIDE | CLASS or "=" in role for role in roles)
        and (has_suffix or "class" in roles or set(types) <= TYPES)
    )


def _column(name: str, kind: str, roles: set[str]) -> Declared:
    word = kind.lower()
    if roles & ASIDE:
        return Declared(name, "ignored", note="The file marks it as not a feature.")
    if word in ("t", "time"):
        return Declared(name, "ignored", note="It holds dates or times.")
    if word in ("c", "continuous"):
        return Declared(name, "continuous")
    if word in ("d", "discrete"):
        return Declared(name, "nominal")
    return Declared(name) if word in TYPES else Declared(name, "nominal", tuple(_words(kind)))


def read(text: str) -> Grid:
    rows = records(text, "\t")
    top = [[cell.strip() for cell in cells] for _, cells in islice(rows, 3)]
    width = extent(top[0]) or len(top[0])
    names, kinds, flags = ((cells + [""] * width)[:width] for cells in [*top, [], []][:3])
    roles = [set(_words(flag.lower())) for flag in flags]
    body = ((n, cells[: max(width, extent(cells))]) for n, cells in rows if extent(cells))
    target = next((j for j, role in enumerate(roles) if role & CLASS), None)
    return Grid(list(map(_column, names, kinds, roles)), to_cells(body, width), target)
