"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.errors import InputError
from mlviz.frame.plane_settings import drawing_setting
from mlviz.lessons.kd_tree.compute.layouts import HEIGHT, LAYOUTS, WIDTH, laid_out
from mlviz.settings import BaseSettings, choice, during, number, whole

PARTS = {
    "build": "Build a k-d tree",
    "tree": "Search the tree",
    "grid": "Search a hash grid",
    "walk": "Walk the Voronoi cells",
    "cost": "Count the cost",
}
MOST_EXAMPLES = 400
DIMENSIONS = (1, 2, 3, 4, 6, 8, 10, 12, 16, 20)
# Past the last step of any search, so that a finished one stays finished as the examples change.
END = 999

on_plane = during("build", "tree", "grid", "walk")


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("tree", PARTS, "Part", resets=("step",))
    data: str = choice("uniform", LAYOUTS, "Layout", when=on_plane, resets=("points", "step"))
    n: int = whole(
        48, 1, MOST_EXAMPLES, "Examples", (6, 12, 24, 48, 96, 192), when=on_plane, resets=("step",)
    )
    query_x: float = number(2.1, 0, WIDTH, "Query's x", resets=("step",))
    query_y: float = number(3.4, 0, HEIGHT, "Query's y", resets=("step",))
    d: int = whole(2, 1, DIMENSIONS[-1], "Dimensions", DIMENSIONS)
    step: int = whole(END, 0, END, "Step", view_only=True)
    points: str = drawing_setting()

    def check(self) -> None:
        if len(laid_out(self.data, self.n, self.seed).edited(self.points).points) > MOST_EXAMPLES:
            raise InputError(
                f"The tree can be drawn for at most {MOST_EXAMPLES} examples. Erase some first."
            )
