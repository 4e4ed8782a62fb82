"""The settings by which a lesson picks its data, and the data that they pick."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, Unpack
from weakref import WeakKeyDictionary, proxy

from mlviz.data.bundled import SOURCES, bundled
from mlviz.data.dataset import Dataset
from mlviz.data.drawing import Drawing
from mlviz.data.patterns import PATTERNS
from mlviz.data.plane import Plane, by_information, generated_plane, real_plane
from mlviz.errors import InputError
from mlviz.settings import BaseSettings, Choice, Extras, quoted, text

# The value of a lesson's `data` setting that stands for the visitor's own table.
OWN = "own"
GENERATED = {id: name for id, (name, _) in PATTERNS.items()}
REAL = {id: source.name for id, source in SOURCES.items()} | {OWN: "Your table"}


def dataset(settings: Any) -> Dataset:
    """The real data that `settings.data` names."""
    if settings.data != OWN:
        return bundled(settings.data)
    if settings.table is None:
        raise InputError(
            "This view needs its author's own table, and a table does not travel in a link. "
            "Load one under Your data."
        )
    return settings.table


def is_generated(settings: Any) -> bool:
    return settings.data in GENERATED


def feature_menu(settings: Any) -> Mapping[str, str]:
    """Ids and names. A visitor's columns go by number, which keeps their names out of links."""
    names = [] if is_generated(settings) else dataset(settings).continuous
    if len(names) < 2:
        return {}
    ids = [str(n + 1) for n in range(len(names))] if settings.data == OWN else names
    return {"": "Most informative", **dict(zip(ids, names, strict=True))}


def feature(label: str, **more: Unpack[Extras]) -> str:
    return text(label, "a continuous feature of the data", menu=feature_menu, **more)


def drawing() -> str:
    return text("Drawn points", "a drawing made on the page", Drawing.read)


def spot(value: str) -> tuple[float, float]:
    x, y = map(float, value.split(","))
    if not math.hypot(x, y) < 1e6:
        raise ValueError
    return x, y


def probe() -> str:
    return text("Spot to explain", "two finite numbers joined by a comma", spot, view_only=True)


def base_plane(settings: Any) -> Plane:
    """The plane before any drawing, for settings with data, n, classes, noise, x and y."""
    if is_generated(settings):
        return _generated(
            settings.data, settings.n, settings.classes, settings.noise, settings.seed
        )
    # Weakly held, so that a visitor's planes go when their table does.
    data = dataset(settings)
    planes = _planes.setdefault(data, lru_cache(maxsize=8)(partial(_real, proxy(data))))
    return planes(settings.x, settings.y, settings.seed)


_generated = lru_cache(maxsize=64)(generated_plane)
_planes: WeakKeyDictionary[Dataset, Callable[[str, str, int], Plane]] = WeakKeyDictionary()


def _real(data: Dataset, x: str, y: str, seed: int) -> Plane:
    names = data.continuous
    numbered = {str(n + 1): name for n, name in enumerate(names)} | {name: name for name in names}
    for chosen in filter(None, (x, y)):
        if chosen not in numbered:
            allowed = f"Use: {', '.join(names[:30])}." if names else "It has none."
            raise InputError(f"{quoted(chosen)} is no continuous feature of this data. {allowed}")
    if len(names) < 2:
        return real_plane(data, None, seed)
    x, y = numbered.get(x, ""), numbered.get(y, "")
    spare = (name for name in by_information(data) if name not in (x, y))
    return real_plane(data, (x or next(spare), y or next(spare)), seed)


def takes_tables(settings: type[BaseSettings]) -> bool:
    data = settings.declared().get("data")
    return bool(data and isinstance(data.kind, Choice) and OWN in data.kind.options)
