"""A visitor's file, as far as it could be read."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from mlviz.data import saved
from mlviz.data.dataset import Dataset
from mlviz.data.reader import archive, parse
from mlviz.data.recipe import Recipe
from mlviz.data.table import Table
from mlviz.errors import InputError

# What pandas needs for a column, beside its cells.
COLUMN_BYTES = 4000


@dataclass(frozen=True, eq=False)
class Draft:
    # The id under which the browser keeps the files.
    source: str
    recipe: Recipe = field(default_factory=Recipe)
    # Kept so that they can be read in another way. Empty while only the browser has them.
    files: Mapping[str, bytes] = field(default_factory=dict)
    # The tables to choose from, if the file is an archive.
    members: tuple[str, ...] = ()
    # None if the files could not be read.
    table: Table | None = None
    # None if the table is not yet fit to learn from.
    dataset: Dataset | None = None
    # Why one of those is None, and why the table cannot be saved.
    fault: str = ""
    unsavable: str = ""
    # The bytes that the table and the data set take in memory.
    size: int = 0

    @property
    def bare(self) -> Self:
        """All that is needed to make it again from the files."""
        return type(self)(self.source, self.recipe)

    def fixed(self, fix: Callable[[Table], Table]) -> Self:
        """Raises InputError if the fix cannot be made."""
        if self.table is None:
            return self
        table = fix(self.table)
        return replace(self, recipe=self.recipe.with_fix(self.table, table)).having(table)

    def having(self, table: Table) -> Self:
        dataset, fault = None, ""
        size = int(table.cells.memory_usage(deep=True).sum()) + COLUMN_BYTES * len(table.columns)
        try:
            dataset = table.dataset()
            size += int(dataset.X.memory_usage(deep=True).sum())
        except InputError as error:
            fault = str(error)
        return replace(self, table=table, dataset=dataset, fault=fault, size=size)


def read(draft: Draft, files: Mapping[str, bytes]) -> Draft:
    """Without the files, which need not travel back from the process that reads them."""
    draft = draft.bare
    with suppress(InputError):
        draft = replace(draft, members=tuple(archive.members(files)))
    try:
        table = draft.recipe.applied(parse(files, draft.recipe.chosen))
    except InputError as error:
        return replace(draft, fault=str(error))
    try:
        saved.check_fits(table)
    except InputError as error:
        draft = replace(draft, unsavable=str(error))
    return draft.having(table)
