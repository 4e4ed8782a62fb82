"""The settings of the feature-selection lesson."""

from dataclasses import dataclass

from mlviz.frame import sources
from mlviz.frame.learner_words import learners_except
from mlviz.lessons.feature_selection.compute.planted import PLANTED
from mlviz.lessons.feature_selection.compute.selection import SLOW_LEARNERS
from mlviz.settings import BaseSettings, choice, whole

DATA = {id: table.name for id, table in PLANTED.items()} | sources.REAL
# "knn" would repeat 5-NN, and the majority class looks at no feature.
LEARNERS = learners_except("knn", "majority")
SEARCHES = {"forward": "Wrapper: forward search", "backward": "Wrapper: backward search"}
MAX_BUDGET, SLOW_BUDGET = 400, 50
# Past the end of any search.
LAST_STEP = 999


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    data: str = choice("exam", sources.AndClassSets(DATA), "Data", resets=("step",))
    learner: str = choice("5-nn", LEARNERS, "Learner", resets=("step",))
    search: str = choice("forward", SEARCHES, "Search", view_only=True, resets=("step",))
    keep: int = whole(2, 1, 20, "Features that the filter keeps")
    budget: int = whole(
        200,
        5,
        MAX_BUDGET,
        "Budget of fits",
        stops=(5, 10, 25, 50, 100, 200, MAX_BUDGET),
        help=f"For each search. A slow learner gets at most {SLOW_BUDGET}.",
        resets=("step",),
    )
    step: int = whole(LAST_STEP, 0, LAST_STEP, "Step", view_only=True)

    @property
    def allowed_fits(self) -> int:
        return min(self.budget, SLOW_BUDGET) if self.learner in SLOW_LEARNERS else self.budget
