import numpy as np
import pytest
import shapely

from mlviz.figures.plot import Plot
from mlviz.figures.scales import log_scale, named_scale, percent_scale

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


@pytest.mark.parametrize("seed", range(20))
def test_every_tick_stands_at_the_value_that_it_names(seed):
    rng = np.random.default_rng(seed)
    low, high = np.sort(rng.choice(21, 2, replace=False)) / 20
    ticks = percent_scale("", low, high).axis.ticks
    assert 2 <= len(ticks) <= 7
    assert list(ticks) == pytest.approx([float(text[:-1]) / 100 for text in ticks.values()])

    ticks = log_scale("", 1, 10.0 ** rng.integers(1, 70)).axis.ticks
    assert 2 <= len(ticks) <= 7
    for place, text in ticks.items():
        plain = text.isascii()
        named = np.log10(int(text.replace(",", ""))) if plain else int(text[2:].translate(RAISED))
        assert place == pytest.approx(named)


def test_a_curve_on_log_scales_is_drawn_at_its_logarithms():
    plot = Plot(log_scale("", 1, 1000), log_scale("", 1, 10**6))
    plot.curve([1, 10, 1000], [1, 100, 10**6])
    np.testing.assert_allclose(plot.marks[-1].path, [(0, 0), (1, 2), (3, 6)])


def test_stacked_bars_run_between_their_values_and_empty_ones_are_left_out():
    plot = Plot(named_scale("", "abc"), percent_scale(""))
    plot.bars([0, 1, 2], [0.5, 0.2, 0.9], "#000000", width=0.5, lows=[0.1, 0.2, 0])
    bounds = shapely.bounds(shapely.get_parts(plot.marks[-1].shape))
    np.testing.assert_allclose(bounds, [(-0.25, 0.1, 0.25, 0.5), (1.75, 0, 2.25, 0.9)])


def test_a_click_anywhere_picks_the_nearest_column():
    plot, sizes = Plot(log_scale("", 1, 1000), percent_scale("")), [1, 3, 100, 1000]
    plot.columns(sizes, [{"n": n} for n in sizes], list(map(str, sizes)), None)
    for x in np.random.default_rng(0).uniform(plot.box.x_min, plot.box.x_max, 50):
        (hit,) = [area for area in plot.marks[-4:] if shapely.contains_xy(area.shape, x, 0.5)]
        assert hit.pick == {"n": min(sizes, key=lambda n: abs(np.log10(n) - x))}
