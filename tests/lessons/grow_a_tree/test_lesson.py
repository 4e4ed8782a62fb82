import random
from math import log2

import numpy as np
import pytest
import shapely

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Area, Label
from mlviz.figures.theme import CLASS_COLORS
from mlviz.lessons.grow_a_tree.words import RECIPE


def grown(**settings):
    return mlviz.lesson("grow-a-tree", **settings)


def entropy(share):
    return -(share * log2(share) + (1 - share) * log2(1 - share))


def picks(outcome, panel):
    marks = outcome.view.picture.panels[panel].marks
    return {mark.name: mark.pick for mark in marks if isinstance(mark, Area) and mark.pick}


def lit_lines(outcome):
    labels = [mark for mark in outcome.view.picture.panels[0].marks if isinstance(mark, Label)]
    return [RECIPE.index(label.text) + 1 for label in labels if label.bold and label.text in RECIPE]


def test_the_gains_on_the_full_spam_table_are_those_worked_out_by_hand():
    # Spam is 3/8 of all mail, 3/4 of strangers', 1/2 of that with a link and 1/4 of that without.
    link = entropy(3 / 8) - (1 + entropy(1 / 4)) / 2
    stranger = entropy(3 / 8) - entropy(3 / 4) / 2
    outcome = grown(sample="full")
    expected = {"long": 0, "link": link, "stranger": stranger, "prize": link}
    assert outcome.numbers["gains"] == pytest.approx(expected)
    assert f"“stranger?” gains most: {stranger:.2f} bits" in outcome.view.finding


def test_on_the_full_xor_table_it_stops_at_the_root_until_you_split():
    stuck = grown(data="xor", sample="full")
    assert "stops at the root and gets 8 of the 16" in stuck.view.finding
    assert lit_lines(stuck) == [3]
    rescued = grown(data="xor", sample="full", **picks(stuck, 0)["Split on x2"])
    assert rescued.view.finding.startswith("Your tree has 4 leaves and gets 16 of the 16")


def test_chance_puts_an_irrelevant_feature_at_the_root_of_xor_about_half_the_time():
    roots = [grown(data="xor", n=32, seed=seed).numbers["root"] for seed in range(60)]
    assert 20 <= sum(root in ("x3", "x4") for root in roots) <= 40


def test_the_steps_light_the_lines_in_the_order_that_the_recursion_runs_them():
    steps = [grown(data="xor", sample="full", splits="3", step=step) for step in range(7)]
    assert [lit_lines(step) for step in steps] == [[], [2], [], [5], [6], [2], [3]]
    assert "LearnDT would have stopped here" in steps[2].view.finding


@pytest.mark.parametrize("seed", range(4))
def test_at_any_step_the_tree_holds_each_example_once_and_inside_the_panel(seed):
    rng = random.Random(seed)
    settings = {"n": rng.choice([1, 7, 48]), "flipped": 0.3, "seed": seed}
    steps = len(grown(**settings).result.model.trace_)
    for step in {0, steps, *(rng.randrange(steps) for _ in range(4))}:
        outcome = grown(**settings, step=step)
        tree = outcome.view.picture.panels[1]
        areas = [mark for mark in tree.marks if isinstance(mark, Area)]
        drawn = [
            sum(shapely.get_num_geometries(a.shape) for a in areas if a.color == c and not a.pick)
            for c in CLASS_COLORS[:2]
        ]
        assert drawn == np.bincount(outcome.result.y, minlength=2).tolist()
        assert all(tree.box.polygon.covers(area.shape.envelope) for area in areas)


def test_a_new_split_forgets_those_beneath_it_and_learndts_own_needs_no_link():
    offered = picks(grown(sample="full", splits="1,n2"), 0)
    assert offered["Split on link"]["splits"] == "2"
    assert offered["Split on stranger"]["splits"] == ""


def test_a_split_that_divides_nothing_is_not_counted_as_yours():
    assert grown(sample="full", splits="y3").numbers == grown(sample="full").numbers


@pytest.mark.parametrize("splits", ["5", "x1", "nnnn1", "1,,2"])
def test_splits_that_name_no_node_or_feature_are_refused(splits):
    with pytest.raises(InputError, match="as in 3,ny1"):
        grown(splits=splits)
