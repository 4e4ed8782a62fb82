"""The data sets that a course file brings, by the ids that links name them by."""

import hashlib
from collections.abc import Mapping
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlviz import caching
from mlviz.context import set_to
from mlviz.data.dataset import Dataset
from mlviz.data.table import Table


@dataclass(frozen=True)
class ClassSet:
    path: Path
    table: Table
    dataset: Dataset
    # Its table in the course file, and when its own file was saved.
    entry: Mapping[str, str]
    saved: int


_adopted: Mapping[str, ClassSet] = {}
edition = ""
_on_trial: ContextVar[Mapping[str, ClassSet] | None] = ContextVar("class sets", default=None)


def current() -> Mapping[str, ClassSet]:
    tried = _on_trial.get()
    return _adopted if tried is None else tried


def adopt(sets: Mapping[str, ClassSet], of_edition: str | None = None) -> None:
    """A worker has only some of its host's sets, and so is told their edition."""
    global _adopted, edition
    stamps = repr([(id, each.entry, each.saved) for id, each in sets.items()]).encode()
    own = hashlib.sha256(stamps).hexdigest()[:16] if sets else ""
    _adopted, edition = sets, own if of_edition is None else of_edition
    caching.renew("data", edition)


def trying(sets: Mapping[str, ClassSet]) -> AbstractContextManager[None]:
    """For this thread alone, while the rest of their course file is checked."""
    return set_to(_on_trial, sets)


def named_in(values: Mapping[str, Any]) -> str | None:
    """The one that a view's settings name, in any letter case."""
    named = str(values.get("data")).strip().lower()
    return next((id for id in current() if id.lower() == named), None)
