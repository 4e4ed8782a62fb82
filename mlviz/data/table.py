"""A table as a visitor gave it: its cells, and what was decided about each column."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self, get_args

import pandas as pd

from mlviz.data.dataset import Dataset
from mlviz.data.values import as_numbers, boolean_order, folded, likely_order, listed, spelled
from mlviz.errors import InputError
from mlviz.settings import quoted

ColumnType = Literal["boolean", "nominal", "ordered", "continuous", "hierarchical", "ignored"]
# A target with more different numbers than this is a measurement, not a set of class codes.
MAX_CODES = 30


@dataclass(frozen=True)
class Dialect:
    """How a file is laid out. Given to `parse`, None means "work it out"; on a Table, "n/a"."""

    encoding: str | None = None  # as Python spells it, such as "utf_8"
    # ",", ";", "\t", "|", " " for any white space, or "  " for a tab or several spaces
    separator: str | None = None
    decimal: str | None = None  # "." or ","
    header_line: int | None = None  # counted from 1, as an editor does; 0 if there is no header
    sheet: str | None = None
    member: str | None = None  # the file in an archive
    first_line: int | None = None  # where the examples begin
    # Marks such as NA that are a value and no gap, each after its column's name.
    values: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class ColumnInfo:
    name: str
    type: ColumnType
    # An ordered column's values, lowest first. A Boolean one's false and true.
    order: tuple[str, ...] = ()
    # A hierarchical column's is-a tree, from child to parent.
    parents: Mapping[str, str] = field(default_factory=dict)
    # Why it was set aside, or what else the visitor should know of it.
    note: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    # Text, with gaps as NaN and numbers spelled as Python does. A change of type leaves it alone.
    cells: pd.DataFrame
    columns: tuple[ColumnInfo, ...]
    # None if the file names no class and no column looks like one.
    target: str | None
    # With a numeric target: the concept is "above this value".
    threshold: float | None = None
    dialect: Dialect = Dialect()
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    credit: str = ""
    # Whether the target is the reader's guess, which nobody has confirmed.
    guessed: bool = False
    # The marks of a missing value among words, each after its column's name.
    gaps: tuple[tuple[str, str], ...] = ()

    def column(self, name: str) -> ColumnInfo:
        """The column of that name, whatever its letter case or padding."""
        found = [c for c in self.columns if c.name == name]
        found = found or [c for c in self.columns if folded(c.name) == folded(name)]
        if not found:
            names = listed([c.name for c in self.columns], 40)
            raise InputError(f"There is no column {quoted(name)}. Use: {names}.")
        return found[0]

    def missing(self, name: str) -> int:
        return int(self._typed(self.column(name)).isna().sum())

    def values(self, name: str) -> list[str]:
        """A column's different values as text, in their order or else the likeliest one."""
        column = self.column(name)
        return list(column.order) or likely_order(self.cells[column.name].dropna().unique())

    def retyped(self, column: ColumnInfo) -> Self:
        """With that column's type, order or hierarchy changed. Raises InputError if it cannot."""
        old = self.column(column.name)
        # A note explains one decision, and goes with it.
        stale = column.type != old.type and column.note == old.note
        new = replace(column, name=old.name, note="" if stale else column.note)
        new = checked(new, self.cells[old.name])
        table = replace(self, columns=tuple(new if c is old else c for c in self.columns))
        if new.name != self.target:
            return table
        if new.type == "ignored":
            return replace(table, target=None, threshold=None, guessed=False)
        return table.aimed(new.name, self.threshold if new.type == "continuous" else None)

    def aimed(self, target: str, threshold: float | None = None) -> Self:
        """With another target. Raises InputError if it cannot be one."""
        column = self.column(target)
        cells, name = self.cells[column.name], quoted(column.name)
        if threshold is not None and column.type != "continuous":
            column = checked(ColumnInfo(column.name, "continuous"), cells)
        if threshold is None:
            _check_classes(column.name, cells)
        else:
            threshold, numbers = float(threshold), as_numbers(cells)
            if not math.isfinite(threshold) or not numbers.min() <= threshold < numbers.max():
                raise InputError(
                    f"That threshold leaves one class: {name} runs from {spelled(numbers.min())} "
                    f"to {spelled(numbers.max())}. Choose a value between them."
                )
        if column.type == "ignored":
            column = ColumnInfo(column.name, "nominal")
        columns = tuple(column if c.name == column.name else c for c in self.columns)
        return replace(
            self, columns=columns, target=column.name, threshold=threshold, guessed=False
        )

    def aimed_or_halved(self, target: str) -> Self:
        """`aimed`, but numbers too many to be classes are split at their median."""
        try:
            return self.aimed(target)
        except InputError:
            column = self.column(target)
            numbers = as_numbers(self.cells[column.name])
            if column.type != "continuous" or numbers.nunique() < 2:
                raise
            return self.aimed(target, min(numbers.median(), numbers[numbers < numbers.max()].max()))

    def classes(self) -> pd.Series:
        """Each row's class as text, or NaN. Raises InputError if there is no target."""
        if self.target is None:
            reason = ""
            try:
                self.aimed(self.columns[-1].name)
            except InputError as error:
                reason = f" {error}"
            names = listed([c.name for c in self.columns], 40)
            raise InputError(f"No column is the target yet.{reason} The columns are: {names}.")
        cells = self.cells[self.target]
        if self.threshold is None:
            return cells
        numbers, cut = as_numbers(cells), spelled(self.threshold)
        sides = (numbers > self.threshold).map({True: f"above {cut}", False: f"{cut} or below"})
        return sides.astype("str").where(numbers.notna()).rename(self.target)

    def doubts(self) -> list[str]:
        """What may be wrong with the class, and so with everything learned from the table."""
        name = quoted(self.target)
        guess = f"The class is a guess: {name}. The file names none, so check the target."
        marks = [
            gap[1] for gap in self.gaps if gap[0] == self.target and gap not in self.dialect.values
        ]
        return [guess] * self.guessed + [
            f"In {name}, {quoted(mark)} counts as missing. If it is a class, say under Your data "
            "that it is a value."
            for mark in marks
            if mark != "?"
        ]

    def dataset(self) -> Dataset:
        """Raises InputError if there is no target, or no feature."""
        y = self.classes()
        features = [c for c in self.columns if c.name != self.target and c.type != "ignored"]
        ignored = {c.name: c.note or "Set aside." for c in self.columns if c.type == "ignored"}
        if not features:
            aside = f" Set aside: {listed(list(ignored))}." if ignored else ""
            raise InputError(f"The table needs a feature beside the class.{aside}")
        notes = [*self.doubts(), *self.notes]
        notes += (f"{quoted(c.name)}: {c.note}" for c in features if c.note)
        # Copied into one block for each type, which makes a wide table quick to cut and to send.
        X = pd.DataFrame({c.name: self._typed(c) for c in features}, copy=True)
        measure = None
        if self.threshold is not None:
            measure = as_numbers(self.cells[self.target]).dropna().reset_index(drop=True)
        if lost := int(y.isna().sum()):
            rows = (
                "1 row has no class and is" if lost == 1 else f"{lost:,} rows have no class and are"
            )
            notes.append(f"{rows} left out.")
            X, y = X[y.notna()].reset_index(drop=True), y.dropna().reset_index(drop=True)
        for column in features:
            if column.type == "boolean" and not X[column.name].hasnans:
                X[column.name] = X[column.name].astype(bool)
        hierarchies = {c.name: dict(c.parents) for c in features if c.type == "hierarchical"}
        return Dataset(X, y, self.name, self.credit, tuple(notes), hierarchies, ignored, measure)

    def _typed(self, column: ColumnInfo) -> pd.Series:
        cells = self.cells[column.name]
        if column.type == "continuous":
            return as_numbers(cells)
        if column.type == "boolean":
            return (cells == column.order[1]).astype("boolean").mask(cells.isna())
        if column.type == "ordered":
            return cells.astype(pd.CategoricalDtype(list(column.order), ordered=True))
        return cells if column.type == "ignored" else cells.astype("category")

    @classmethod
    def of(cls, data: Dataset) -> Self:
        target = "class" if data.y.name is None else str(data.y.name)
        while target in data.X.columns:
            target += " (target)"
        cells, columns, continuous = {}, [], set(data.continuous)
        for label, values in [*data.X.items(), (target, data.y)]:
            name, text = str(label), [None if pd.isna(v) else spelled(v) for v in values]
            cells[name] = pd.Series(text, dtype="str")
            if label in continuous:
                column = ColumnInfo(name, "continuous")
            elif pd.api.types.is_bool_dtype(values):
                column = ColumnInfo(name, "boolean", (spelled(False), spelled(True)))
            elif label in data.hierarchies:
                column = ColumnInfo(name, "hierarchical", parents=data.hierarchies[label])
            elif getattr(values.dtype, "ordered", False):
                column = ColumnInfo(name, "ordered", tuple(map(spelled, values.cat.categories)))
            else:
                column = ColumnInfo(name, "nominal")
            columns.append(column)
        return cls(data.name, pd.DataFrame(cells), tuple(columns), target, credit=data.credit)


def _check_classes(name: str, cells: pd.Series) -> None:
    present = cells.dropna()
    count, name = present.nunique(), quoted(name)
    if count < 2:
        has = f"only one class, {quoted(present.iloc[0])}" if count else "no values"
        raise InputError(f"{name} has {has}. A target needs two classes or more.")
    # Two examples of two classes are the smallest table there is.
    all_different = count == len(present) > 2
    many = count > MAX_CODES or count > max(10, len(present) / 2)
    if (all_different or many) and as_numbers(present).notna().mean() > 0.8:
        has = "a different value in every row" if all_different else f"{count:,} different numbers"
        raise InputError(
            f"{name} has {has}. Use a threshold, on the your-data page, to split it into two "
            "classes, or choose another target."
        )
    if all_different:
        raise InputError(
            f"{name} has a different value in every row, so there is no class to learn. "
            "Choose another target."
        )


def checked(column: ColumnInfo, cells: pd.Series) -> ColumnInfo:
    """The column with just what its type needs, filled in. Raises InputError if it cannot be."""
    name, bare = quoted(column.name), replace(column, order=(), parents={})
    if column.type not in get_args(ColumnType):
        types = ", ".join(get_args(ColumnType))
        raise InputError(f"{name} cannot be {quoted(column.type)}. Use: {types}.")
    if column.type in ("nominal", "ignored"):
        return bare
    if column.type == "continuous":
        words = cells[as_numbers(cells).isna()].dropna()
        if words.empty:
            return bare
        word = quoted(words.iloc[0])
        if len(words) == cells.count():
            raise InputError(f"{name} cannot be continuous: {word} is not a number.")
        note = f"Cells that are not numbers, such as {word}, count as missing: {len(words):,}."
        return replace(bare, note=column.note or note)

    values = likely_order(cells.dropna().unique())
    exact, loose = set(values), {folded(value): value for value in values}

    def own(typed: str) -> str:
        return typed if typed in exact else loose.get(folded(typed), typed.strip())

    order = tuple(map(own, column.order))
    if column.type == "boolean":
        if len(set(order)) == len(order) == 2 and exact <= set(order):
            return replace(bare, order=order)
        if pair := boolean_order(values):
            return replace(bare, order=pair)
        if len(values) != 2:
            raise InputError(f"{name} cannot be Boolean: it has {len(values):,} values, not two.")
        return replace(bare, order=tuple(values), note=f"{quoted(values[1])} counts as true.")
    if column.type == "ordered":
        if order and (absent := sorted(exact - set(order))):
            raise InputError(f"The order of {name} leaves out {listed(absent)}. List every value.")
        if len(set(order)) < len(order):
            raise InputError(f"The order of {name} has a value twice. List each once.")
        return replace(bare, order=order or tuple(values))

    # An inner node, too, is one node however it is typed.
    for node in (*column.parents, *column.parents.values()):
        loose.setdefault(folded(node), node.strip())
    parents = {own(child): own(parent) for child, parent in column.parents.items()}
    rooted: set[str] = set()
    for node in parents:
        path = set()
        while node in parents and node not in rooted:
            if node in path:
                raise InputError(f"In {name}, {quoted(node)} is a kind of itself. Break the loop.")
            path.add(node)
            node = parents[node]
        rooted |= path
    return replace(bare, parents=parents)
