import numpy as np
import pytest

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Area
from mlviz.lessons.more_data.draw import fits
from mlviz.lessons.more_data.settings import Settings


@pytest.mark.parametrize("room", [9, 49, 1500, 9600])
def test_each_parameter_has_one_square_and_all_stay_in_their_place(room):
    one, full = (
        next(m.shape for m in fits.parameter_marks(count, room, "red") if isinstance(m, Area))
        for count in (1, room)
    )
    assert full.area / one.area == pytest.approx(room)
    assert full.bounds[1] >= fits.SQUARES_TOP - fits.SQUARES_HEIGHT - 1e-9


def test_a_size_between_the_steps_is_refused():
    with pytest.raises(InputError, match="one of 25, 50, 100"):
        mlviz.lesson("more-data", more=1000)


@pytest.mark.parametrize("change", [{"n": 200}, {"noise": 0.3}, {"classes": 3}, {"seed": 1}])
def test_a_drawing_outlasts_a_change_of_the_sample_but_not_of_the_data(change):
    drawn = Settings(part="network", data="moons", points="AAAAB", query_x=2)
    assert drawn.after(change).link().items() >= drawn.link().items()
    assert drawn.after({"data": "iris"}).link() == {"part": "network", "data": "iris"}


@pytest.mark.parametrize("part", ["duel", "budget", "size", "network"])
def test_new_sample_draws_other_examples(part):
    first = mlviz.lesson("more-data", "moons", part=part, budget=1000)
    [button] = first.view.picture.buttons
    assert button.label == "New sample"
    assert (
        mlviz.lesson("more-data", **first.settings.link(), **button.pick).numbers != first.numbers
    )


def test_the_bars_are_as_long_as_the_mistakes_that_they_count():
    outcome = mlviz.lesson("more-data")
    areas = [m.shape for m in outcome.view.picture.panels[0].marks if isinstance(m, Area)]
    lengths = np.array([bar.area for bar in areas if bar.area and bar.bounds[3] < -2])
    mistakes, least = outcome.numbers["mistakes"], outcome.numbers["unavoidable_mistakes"]
    assert least * lengths / lengths[-1] == pytest.approx(
        [mistakes["start"], mistakes["more"], least]
    )
