"""The lesson's settings, and the three sets of examples that they pick."""

from dataclasses import dataclass

from mlviz.caching import cached_property
from mlviz.data.plane import Plane
from mlviz.frame.plane_settings import (
    PlaneSettings,
    data_setting,
    noise_setting,
    sampled,
    size_setting,
)
from mlviz.lessons.choose_k.compute import KS, MOST_TUNING, Sets, divide_drawing, set_aside
from mlviz.settings import choice, flag, whole

WAYS = {"set": "A tuning set", "leave-one-out": "Leave-one-out"}


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    data: str = data_setting("circles")
    n: int = size_setting(120, (10, 30, 60, 120, 250, 500), label="Training examples")
    tune_by: str = choice(
        "set",
        WAYS,
        "Tune by",
        help="Leave-one-out needs no tuning set: it labels each training example by the rest.",
    )
    tuning: int = whole(
        200,
        1,
        MOST_TUNING,
        "Tuning examples",
        (10, 20, 50, 100, 200, 500, 1000),
        help="Kept out of training, and used only to compare values of k.",
        when=lambda s: sampled(s) and not s.leaves_out,
    )
    noise: float = noise_setting(0.45)
    k: int = whole(1, 1, KS[-1], "k", KS, view_only=True)
    # Other examples are another problem, so the test error is hidden again.
    chosen: int = whole(
        0, 0, KS[-1], "The k committed to", (0, *KS), help="0 is none yet.", outlasts=("k",)
    )
    opened: bool = flag(False, "Open the test set with no k committed to", outlasts=("k",))

    @property
    def leaves_out(self) -> bool:
        return self.tune_by == "leave-one-out"

    @property
    def test_is_open(self) -> bool:
        return bool(self.chosen) or self.opened

    @cached_property
    def _unedited(self) -> Sets:
        return set_aside(super().base_plane(), 0 if self.leaves_out else self.tuning, self.seed)

    def base_plane(self) -> Plane:
        """Only the training examples are edited, so an edit never reshuffles the other sets."""
        return self._unedited.plane

    @cached_property
    def sets(self) -> Sets:
        if len(self.plane.test_points):
            return self._unedited._replace(plane=self.plane)
        return divide_drawing(self.plane, tune=not self.leaves_out)
