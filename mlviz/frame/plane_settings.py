"""The settings of every lesson that fits a learner on the plane, and the examples they pick."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, ClassVar, Self, Unpack
from weakref import WeakKeyDictionary, proxy

from mlviz.caching import cached_property
from mlviz.data.dataset import WIDE, Dataset
from mlviz.data.drawing import ALL_ERASED, MAX_POINTS, Drawing
from mlviz.data.plane import Plane, by_information, generated_plane, real_plane
from mlviz.errors import InputError
from mlviz.experiments.pool import at_once, gather
from mlviz.frame.sources import GENERATED, GENERATED_WITH_BLOBS, OWN, REAL, AndClassSets, dataset
from mlviz.settings import BaseSettings, Extras, choice, number, quoted, text, whole

SAMPLING = ("data", "n", "classes", "noise")
METRICS = {
    "euclidean": "Straight line (Euclidean)",
    "manhattan": "City blocks (Manhattan)",
    "chebyshev": "Largest gap (Chebyshev)",
}


def on_plane(settings: "PlaneSettings") -> bool:
    return settings.on_plane


def sampled(settings: "PlaneSettings") -> bool:
    """Whether generated examples are on show, so that their number and noise matter."""
    return settings.on_plane and settings.generated and not settings.drawn_from_scratch


def data_setting(
    default: str, generated: Mapping[str, str] = GENERATED, **more: Unpack[Extras]
) -> str:
    sets = AndClassSets({**generated, **REAL})
    return choice(default, sets, "Data", **Extras(when=on_plane) | more)


def size_setting(
    default: int,
    stops: Sequence[int],
    least: int = 1,
    most: int = 0,
    label: str = "Examples",
    **more: Unpack[Extras],
) -> int:
    """A link may ask for up to `most`, which by default is the slider's last stop."""
    return whole(default, least, most or stops[-1], label, stops, **Extras(when=sampled) | more)


def noise_setting(default: float, most: float = 1, **more: Unpack[Extras]) -> float:
    usual = Extras(help="How far each example is jostled.", when=sampled)
    return number(default, 0, most, "Noise", 0.05, **usual | more)


def flipped_setting(default: float, most: float = 0.4, **more: Unpack[Extras]) -> float:
    usual = Extras(help="These training examples get a wrong class. Test examples never do.")
    return number(default, 0, most, "Share of labels flipped", 0.05, **usual | more)


def drawing_setting() -> str:
    return text("Drawn points", "a drawing made on the page", Drawing.read)


def spot(value: str) -> tuple[float, float]:
    x, y = map(float, value.split(","))
    if not math.hypot(x, y) < 1e6:
        raise ValueError
    return x, y


def probe_setting() -> str:
    return text("Spot to explain", "two finite numbers joined by a comma", spot, view_only=True)


def _feature_menu(settings: "PlaneSettings") -> Mapping[str, str]:
    """Ids and names. A visitor's columns go by number, which keeps their names out of links."""
    names = [] if settings.generated else dataset(settings).continuous
    if len(names) < 2:
        return {}
    ids = [str(n + 1) for n in range(len(names))] if settings.data == OWN else names
    return {"": "Most informative", **dict(zip(ids, names, strict=True))}


def _axis_setting(label: str) -> str:
    return text(label, "a continuous feature of the data", menu=_feature_menu, when=on_plane)


@dataclass(frozen=True, kw_only=True)
class PlaneSettings(BaseSettings):
    """Generated, real or the visitor's own examples, and what was drawn on them.

    A lesson declares a setting again to give it another default or range. A drawing belongs to a
    data set and its axes, and outlasts a change of size, noise or seed.
    """

    data: str = data_setting("moons")
    n: int = size_setting(200, (10, 20, 50, 100, 200, 500, 1000, 2000), most=MAX_POINTS)
    noise: float = noise_setting(0.2)
    classes: int = whole(2, 2, 5, "Classes", when=lambda s: s.on_plane and s.generated)
    x: str = _axis_setting("Across")
    y: str = _axis_setting("Up")
    points: str = drawing_setting()

    # The parts that show the plane, if not all do.
    plane_parts: ClassVar[tuple[str, ...]] = ()
    # The lesson's own settings that, like a drawing, mean nothing on other data or axes.
    tied_to_plane: ClassVar[tuple[str, ...]] = ()
    # Those that shape the examples, and whose defaults differ from part to part.
    follow_the_part: ClassVar[tuple[str, ...]] = ()
    most_examples: ClassVar[int] = MAX_POINTS

    @property
    def on_plane(self) -> bool:
        return not self.plane_parts or self.value("part") in self.plane_parts

    @property
    def generated(self) -> bool:
        return self.value("data") in GENERATED_WITH_BLOBS

    @property
    def resampled(self) -> bool:
        """Whether more training sets must be resamples, for want of a generator."""
        return bool(self.points) or not self.generated

    @property
    def drawn_from_scratch(self) -> bool:
        return self.points.endswith(ALL_ERASED)

    @classmethod
    def outdated_by(cls, name: str) -> tuple[str, ...]:
        drawn = ("points", *cls.tied_to_plane)
        on_it = {"data": ("x", "y", *drawn), "x": drawn, "y": drawn}.get(name, ())
        return *super().outdated_by(name), *on_it

    def after(self, changes: Mapping[str, Any]) -> Self:
        """A drawing keeps the examples that it was made on, though the next part has others."""
        if self.points and "part" in changes:
            pinned = self.having({name: self.value(name) for name in self.follow_the_part})
            return BaseSettings.after(pinned, changes)
        return super().after(changes)

    def check(self) -> None:
        if self.on_plane and len(self.plane.points) > self.most_examples:
            raise InputError(
                f"This lesson takes at most {self.most_examples:,} examples. Erase some first."
            )

    def base_plane(self) -> Plane:
        """The examples before any drawing. A lesson that needs them otherwise overrides this."""
        if self.generated:
            return generated_plane(*map(self.value, SAMPLING), self.seed)
        # Weakly held, so that a visitor's planes go when their table does.
        data = dataset(self)
        planes = _planes.setdefault(data, _planes_of(proxy(data)))
        return planes(self.x, self.y, self.seed)

    @cached_property
    def plane(self) -> Plane:
        return self.base_plane().edited(self.points)


_planes: WeakKeyDictionary[Dataset, Callable[[str, str, int], Plane]] = WeakKeyDictionary()


def _planes_of(data: Dataset) -> Callable[[str, str, int], Plane]:
    ranking = cache(partial(by_information, data, _runner(data)))
    return lru_cache(maxsize=8)(partial(_real, data, ranking))


def _runner(data: Dataset) -> Callable[..., list[Any]]:
    return gather if data.X.shape[1] > WIDE else at_once


def _real(data: Dataset, ranking: Callable[[], list[str]], x: str, y: str, seed: int) -> Plane:
    names = data.continuous
    numbered = {str(n + 1): name for n, name in enumerate(names)} | {name: name for name in names}
    for chosen in filter(None, (x, y)):
        if chosen not in numbered:
            allowed = f"Use: {', '.join(names[:30])}." if names else "It has none."
            raise InputError(f"{quoted(chosen)} is no continuous feature of this data. {allowed}")
    if len(names) < 2:
        # A weak proxy cannot travel to the pool.
        whole = Dataset(data.X, data.y, notes=data.notes)
        return _runner(data)(real_plane, [(whole, None, seed)])[0]
    x, y = numbered.get(x, ""), numbered.get(y, "")
    spare = (name for name in ([] if x and y else ranking()) if name not in (x, y))
    return real_plane(data, (x or next(spare), y or next(spare)), seed)
