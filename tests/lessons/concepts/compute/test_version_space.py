import pytest

from mlviz.lessons.concepts.compute.shapes import SHAPES
from mlviz.lessons.concepts.compute.version_space import HYPOTHESES, hide_concept


@pytest.mark.parametrize(("join", "meets"), [("and", all), ("or", any)])
def test_the_hypotheses_left_are_those_that_brute_force_keeps(join, meets):
    game, left = hide_concept(join, seed=3), set(HYPOTHESES)
    assert len(left) == 3 * 3 * 4 * 4
    assert sorted(game.order) == list(range(36))
    for i, fitting in zip(game.order, game.fitting[1:], strict=True):
        label = meets(value in SHAPES[i] for value in game.conditions)
        left = {h for h in left if (set(h) <= set(SHAPES[i])) == label}
        assert {h for h, fits in zip(HYPOTHESES, fitting, strict=True) if fits} == left
    assert left == ({game.conditions} if join == "and" else set())
