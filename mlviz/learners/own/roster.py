"""The learners that have been registered. A roster is plain data, and goes along with every job."""

import secrets
from collections.abc import Callable, ItemsView, Iterator, Mapping
from dataclasses import dataclass, field

from mlviz import caching


@dataclass(frozen=True)
class Entry:
    name: str
    # The class or the unfitted instance, pickled.
    packed: bytes = field(repr=False)
    # Where it was registered, in words.
    place: str
    # Why it cannot be used, since its file was last saved.
    fault: str = ""
    # Its file no longer registers it. Open pages may still name it, but no menu does.
    gone: bool = False


@dataclass(frozen=True)
class Roster:
    entries: Mapping[str, Entry] = field(default_factory=dict)
    # The file that registered them, if one did, and then the user's modules that it imported.
    files: tuple[str, ...] = ()
    edition: str = field(default_factory=lambda: secrets.token_hex(8))


_current = Roster(edition="")
# Each is called when the roster has changed.
listeners: list[Callable[[], object]] = []


def current() -> Roster:
    return _current


def adopt(roster: Roster) -> None:
    global _current
    if roster.edition != _current.edition:
        _current = roster
        caching.renew("learners", roster.edition)
        for listener in listeners:
            listener()


def is_own(id: str) -> bool:
    return id in _current.entries


class AndOwn(Mapping[str, str]):
    """These learners' names by id, and after them those of whichever are registered just now."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.built_in = dict(names)

    def __getitem__(self, id: str) -> str:
        return self.built_in[id] if id in self.built_in else _current.entries[id].name

    def __iter__(self) -> Iterator[str]:
        return (id for id, _ in self.items())

    def items(self) -> ItemsView[str, str]:
        own = {id: entry.name for id, entry in _current.entries.items() if not entry.gone}
        return (self.built_in | own).items()

    def __len__(self) -> int:
        return len(self.items())

    def advice(self, refused: object) -> str:
        """What a setting adds to its refusal."""
        ids = refused if isinstance(refused, list | tuple) else str(refused).split(",")
        if all(str(id).strip() in self for id in ids):
            return ""
        return (
            "If that is someone's own learner, it is not registered here: whoever starts mlviz "
            "must load its file with --learners."
        )

    def __or__(self, more: Mapping[str, str]) -> "AndOwn":
        return AndOwn({**self.built_in, **more})
