"""Each kind of ensemble, fitted on a plane and tested beside a single learner."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from mlviz.caching import kept
from mlviz.data.plane import Plane
from mlviz.experiments.comparison import DRAFT_GRID
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import VOTE_LINES, is_vote_of_trees, placed_in, regions
from mlviz.geometry.tree_votes import tree_votes
from mlviz.learners.columns import Bits, Ints, Matrix
from mlviz.learners.ensembles.bagging import Bagging, posterior
from mlviz.learners.ensembles.boosting import AdaBoost
from mlviz.learners.ensembles.committee import Committee, fitted_copy
from mlviz.learners.ensembles.stacking import Stacking
from mlviz.learners.quick_predict import quick_predict
from mlviz.learners.registry import bare_learner

# A learner's id and, for a tree, its depth.
Recipe = tuple[str, int]
# A vote is close where the winner has less than this share.
CLOSE = 0.75
TILES = 9
# For learners whose frontier has to be found on a grid. A square is then about three pixels wide.
GRID = 128


@dataclass(frozen=True)
class Tested:
    model: Any
    regions: Regions
    # On the test examples.
    wrong: Bits
    # Only worked out for trees.
    close: shapely.Geometry | None = None

    @property
    def error(self) -> float:
        return float(self.wrong.mean())


@dataclass(frozen=True)
class Bench:
    """A plane with test examples, and how finely to draw on it. Equal ones give equal fits."""

    plane: Plane = field(compare=False, repr=False)
    draft: bool = field(compare=False, repr=False)
    seed: int
    digest: str

    @classmethod
    def on(cls, plane: Plane, seed: int, draft: bool) -> "Bench":
        return cls(plane, draft, seed, plane.digest)

    def wrong(self, model: Any) -> Bits:
        return quick_predict(model, self.plane.test_points) != self.plane.test_classes

    def regions(self, model: Any, small: bool = False) -> Regions:
        if is_vote_of_trees(model):
            return regions(model, self.plane.box)
        return regions(model, self.plane.box, DRAFT_GRID if self.draft or small else GRID)

    def tested(self, model: Any) -> Tested:
        return Tested(model, self.regions(model), self.wrong(model))

    def vote(self, model: Committee) -> Tested:
        """With where the vote is close."""
        if not is_vote_of_trees(model):
            return self.tested(model)
        box = self.plane.box
        votes = tree_votes(model.members_, model.says_, box, VOTE_LINES)
        close = shapely.transform(votes.won_by_under(CLOSE), box.from_unit)
        return Tested(model, placed_in(box, votes.regions()), self.wrong(model), close)

    def alone(self, member: Any) -> Bits:
        """The test mistakes of one learner that gets all the examples."""
        return self.wrong(fitted_copy(member, self.plane.points, self.plane.classes))


def member_of(id: str, depth: int | None = None) -> Any:
    return bare_learner(id, **({"max_depth": depth} if id == "tree" else {}))


@dataclass(frozen=True)
class Bagged:
    vote: Tested
    alone: Bits
    # The newest few, by their place among the members.
    newest: dict[int, Tested]
    # Of the vote of one member, of two, and so on.
    test_errors: Matrix


@kept(8)
def _all_bagged(bench: Bench, recipe: Recipe, most: int) -> tuple[Bagging, Bits, Matrix]:
    """Kept, so that a step need only draw the vote."""
    plane, member = bench.plane, member_of(*recipe)
    model = Bagging(member, most, bench.seed).fit(plane.points, plane.classes)
    errors = model.staged_errors(plane.test_points, plane.test_classes)
    return model, bench.alone(member), errors


@lru_cache(maxsize=64)
def _tile(bench: Bench, member: Any) -> Tested:
    """A step keeps most of the tiles."""
    return Tested(member, bench.regions(member, small=True), bench.wrong(member))


def bag(bench: Bench, recipe: Recipe, count: int, most: int) -> Bagged:
    model, alone, errors = _all_bagged(bench, recipe, most)
    newest = {place: _tile(bench, model.members_[place]) for place in range(count)[-TILES:]}
    return Bagged(bench.vote(model.first(count)), alone, newest, errors)


@dataclass(frozen=True)
class Boosted:
    whole: AdaBoost
    vote: Tested
    newest: Regions
    alone: Bits
    train_errors: Matrix
    test_errors: Matrix


@kept(8)
def _all_boosted(bench: Bench, recipe: Recipe, most: int) -> tuple[AdaBoost, Bits, Matrix, Matrix]:
    plane, member = bench.plane, member_of(*recipe)
    model = AdaBoost(member, most, bench.seed).fit(plane.points, plane.classes)
    # Even weights give the same tree as none, but for how rounding settles a tie between cuts.
    is_tree = recipe[0] == "tree"
    return (
        model,
        bench.wrong(model.members_[0]) if is_tree else bench.alone(member),
        model.staged_errors(plane.points, plane.classes),
        model.staged_errors(plane.test_points, plane.test_classes),
    )


def boost(bench: Bench, recipe: Recipe, count: int, most: int) -> Boosted:
    model, alone, on_training, on_test = _all_boosted(bench, recipe, most)
    vote = model.first(count)
    newest = bench.regions(vote.members_[-1])
    return Boosted(model, bench.tested(vote), newest, alone, on_training, on_test)


@dataclass(frozen=True)
class Stacked:
    stack: Tested
    members: list[Tested]
    out_of_fold: Stacking
    # The test mistakes of the stack whose higher learner is trained the other way.
    other: Bits


def stack(bench: Bench, members: Sequence[tuple[str, Any]], out_of_fold: bool) -> Stacked:
    plane = bench.plane
    honest, naive = (
        Stacking(members, way, bench.seed).fit(plane.points, plane.classes) for way in (True, False)
    )
    shown, other = (honest, naive) if out_of_fold else (naive, honest)
    each = [bench.tested(member) for member in shown.members_]
    return Stacked(bench.tested(shown), each, honest, bench.wrong(other))


def input_mistakes(model: Stacking, classes: Ints) -> Bits:
    """Members x examples: where a member's likeliest class is wrong, as the higher learner sees."""
    return model.classes_[model.inputs_.argmax(axis=2)] != classes


def best_member(model: Stacking, classes: Ints) -> int:
    """By its mistakes as the higher learner sees them, and in a tie by its squared error."""
    squares = ((model.inputs_ - (classes[:, None] == model.classes_)) ** 2).sum(axis=(1, 2))
    return int(np.lexsort([squares, input_mistakes(model, classes).sum(axis=1)])[0])


@dataclass(frozen=True)
class Averaged:
    bagged: Tested
    averaged: Tested
    alone: Bits
    # Each member's, on all the training examples.
    mistakes: Ints


def average(bench: Bench, recipe: Recipe, count: int, most: int) -> Averaged:
    whole, alone, _ = _all_bagged(bench, recipe, most)
    plane, model = bench.plane, whole.first(count)
    mistakes = np.count_nonzero(model.classes_[model.ballots(plane.points)] != plane.classes, 1)
    says = posterior(mistakes, len(plane.points), len(model.classes_))
    return Averaged(bench.vote(model), bench.vote(model.having(says)), alone, mistakes)
