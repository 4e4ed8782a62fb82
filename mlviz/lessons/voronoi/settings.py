"""The lesson's settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mlviz.frame.plane_settings import (
    METRICS,
    PlaneSettings,
    noise_setting,
    probe_setting,
    size_setting,
    spot,
)
from mlviz.settings import choice, flag, number, whole


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    n: int = size_setting(40, (2, 3, 5, 10, 20, 40, 80, 200, 500), most=2000)
    noise: float = noise_setting(0.25)
    metric: str = choice("euclidean", METRICS, "Distance")
    stretch: float = number(
        1,
        1,
        10,
        "Stretch the upright axis",
        stops=(1, 1.5, 2, 3, 5, 10),
        help="As if that feature were measured in smaller units.",
    )
    scale: bool = flag(False, "Scale it back", when=lambda s: s.stretch > 1)
    k: int = whole(1, 1, 99, "k", (1, 3, 5, 7, 9, 15, 25), help="How many neighbors vote.")
    spare: bool = flag(
        False,
        "Ring spare examples",
        help="Those that 1-NN could drop without moving its frontier.",
        view_only=True,
    )
    step: int = whole(3, 1, 3, "Step", view_only=True)
    why: str = probe_setting()

    drafts = True
    tied_to_plane = ("why",)

    def after(self, changes: Mapping[str, Any]) -> Self:
        """The spot to explain is in the stretched space, so it moves with the examples."""
        new = super().after(changes)
        if "why" in changes or not new.why or new.warp[1] == self.warp[1]:
            return new
        box = self.plane.box
        x, y = np.clip(spot(new.why) / self.warp, box[:2], box[2:]) * new.warp
        return new.having({"why": f"{x:g},{y:g}"})

    @property
    def warp(self) -> NDArray[np.float64]:
        """From the data's plane to the space where distances are measured."""
        return np.array([1, 1 if self.scale else self.stretch])
