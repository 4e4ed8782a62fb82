import pytest

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Area
from mlviz.lessons.more_data.draw import data_ledgers


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ({}, "More data wins"),
        ({"more": 100}, "The clever learner wins"),
        ({"n": 400}, "Too close to call"),
        ({"part": "budget", "budget": 100}, "Only naive Bayes"),
        ({"part": "budget"}, "The tree wins"),
        ({"part": "size", "more": 25}, "Naive Bayes starts with 9 parameters"),
        ({"part": "network", "query_x": 1, "query_y": 0.3}, "Rule 3 says Gentoo, and the network"),
        ({"part": "network", "points": ".~"}, "There are no examples"),
        ({"part": "network", "points": "AAAAB.~"}, "No rule is met, so the default says Chinstrap"),
    ],
)
def test_the_finding_says_what_happened(values, verdict):
    assert mlviz.lesson("more-data", **values).view.finding.startswith(verdict)


@pytest.mark.parametrize("room", [9, 49, 1500, 9600])
def test_a_wall_has_one_square_for_each_parameter_and_stays_in_its_place(room):
    one, full = (
        next(m.shape for m in data_ledgers.wall_marks(count, room, "red") if isinstance(m, Area))
        for count in (1, room)
    )
    assert full.area / one.area == pytest.approx(room)
    assert full.bounds[1] >= data_ledgers.WALL_TOP - data_ledgers.WALL_HEIGHT - 1e-9


def test_a_size_between_the_steps_is_refused():
    with pytest.raises(InputError, match="one of 25, 50, 100"):
        mlviz.lesson("more-data", more=1000)
