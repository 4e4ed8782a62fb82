"""The data sets that a lesson can offer, and the one that its settings pick."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from mlviz.data import class_sets
from mlviz.data.bundled import SOURCES, bundled
from mlviz.data.dataset import Dataset
from mlviz.data.patterns import PATTERNS, WITH_BLOBS
from mlviz.errors import InputError
from mlviz.settings import BaseSettings, Choice

# The value of a lesson's `data` setting that stands for the visitor's own table.
OWN = "own"
GENERATED = {id: name for id, (name, _) in PATTERNS.items()}
GENERATED_WITH_BLOBS = {id: name for id, (name, _) in WITH_BLOBS.items()}
REAL = {id: source.name for id, source in SOURCES.items()} | {OWN: "Your table"}


class AndClassSets(Mapping[str, str]):
    """These data sets' names by id, and after them those of the course that is being taught.

    A new built-in id starts with "_", as no course's can. Any other might clash with a stored file.
    """

    def __init__(self, names: Mapping[str, str]) -> None:
        self.built_in = dict(names)

    def __getitem__(self, id: str) -> str:
        return self.built_in[id] if id in self.built_in else class_sets.current()[id].dataset.name

    def __iter__(self) -> Iterator[str]:
        return chain(self.built_in, class_sets.current())

    def __len__(self) -> int:
        return len(self.built_in) + len(class_sets.current())


def is_brought(id: str) -> bool:
    """Whether a visitor or a course brought this table, which then may have any flaw."""
    return id == OWN or id in class_sets.current()


def dataset(settings: Any) -> Dataset:
    """The real data that `settings.data` names."""
    if brought := class_sets.current().get(settings.data):
        return brought.dataset
    if settings.data != OWN:
        return bundled(settings.data)
    if settings.table is None:
        raise InputError(
            "This view needs a table of your own, and a table does not travel in a link. "
            "Load one under Your data."
        )
    return settings.table


def takes_tables(settings: type[BaseSettings]) -> bool:
    data = settings.declared().get("data")
    return bool(data and isinstance(data.kind, Choice) and OWN in data.kind.options)


def on_own_table(settings: BaseSettings, preset: Mapping[str, Any]) -> Mapping[str, Any]:
    """A preset stays on the visitor's table, unless it is about other data."""
    link, declared = settings.link(), settings.declared()
    if link.get("data") != OWN or "data" in preset:
        return preset
    values = {name: link[name] for name in ("data", "x", "y") if name in link} | dict(preset)
    kept, refusals = type(settings)(table=settings.table).salvage(values)
    applies = not refusals and all(declared[name].when(kept) for name in ["data", *preset])
    return values if applies else preset
