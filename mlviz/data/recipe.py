"""What a visitor decided about a file. With the file, it gives their table again.

Browsers keep recipes, so their JSON must open in every later release. docs/data.md defines it.
"""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from mlviz.data import saved
from mlviz.data.table import ColumnInfo, Dialect, Table
from mlviz.data.values import listed
from mlviz.errors import InputError

VERSION = 1
CHOICES = dict.fromkeys(["encoding", "separator", "decimal", "sheet", "member"], str)
CHOICES |= dict.fromkeys(["header_line", "first_line"], int)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Recipe:
    chosen: Dialect = Dialect()
    # Those that were given another type, order or hierarchy.
    columns: tuple[ColumnInfo, ...] = ()
    # None leaves it to the reader.
    target: str | None = None
    threshold: float | None = None

    def with_fix(self, before: Table, after: Table) -> Self:
        """This recipe, and whatever made the one table into the other."""
        columns = {column.name: column for column in self.columns}
        pairs = zip(before.columns, after.columns, strict=True)
        columns |= {new.name: new for old, new in pairs if new != old}
        recipe = replace(self, columns=tuple(columns.values()))
        aims = [(table.target, table.threshold, table.guessed) for table in (before, after)]
        if aims[0] == aims[1]:
            return recipe
        return replace(recipe, target=after.target, threshold=after.threshold)

    def applied(self, table: Table) -> Table:
        """With each fix that still fits, and a note on those that do not."""
        lost = []
        for column in self.columns:
            try:
                table = table.retyped(column)
            except InputError:
                lost.append(column.name)
        try:
            table = table.aimed(self.target, self.threshold) if self.target else table
        except InputError:
            lost.append("the target")
        note = f"Read this way, the table no longer fits your changes to: {listed(lost)}."
        return replace(table, notes=(*table.notes, note)) if lost else table

    def json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "chosen": {k: v for k, v in asdict(self.chosen).items() if v not in (None, ())},
            "columns": list(map(saved.described, self.columns)),
            "target": self.target,
            "threshold": self.threshold,
        }

    @classmethod
    def of(cls, json: Any) -> Self:
        """Raises InputError if it is none."""
        match json:
            case {"version": int(version)} if version > VERSION:
                raise InputError("A later mlviz kept this table. Update mlviz to open it.")
            case {
                "chosen": dict(chosen),
                "columns": list(columns),
                "target": str() | None as target,
                "threshold": int() | float() | None as threshold,
            }:
                return cls(
                    _dialect(chosen), tuple(map(saved.column_of, columns)), target, threshold
                )
        raise InputError("What was kept of this table is damaged. Upload it again.")


def _dialect(chosen: dict[str, Any]) -> Dialect:
    values = chosen.get("values")
    pairs = (pair for pair in values if isinstance(pair, list)) if isinstance(values, list) else ()
    known: dict[str, Any] = {k: v for k, v in chosen.items() if type(v) is CHOICES.get(k)}
    return Dialect(**known, values=tuple((str(p[0]), str(p[1])) for p in pairs if len(p) == 2))
