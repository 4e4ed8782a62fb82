import pytest

from mlviz.catalog import find
from mlviz.data.bundled import bundled
from mlviz.frame.sources import on_own_table


@pytest.mark.parametrize(
    ("slug", "now", "preset", "kept"),
    [
        ("your-data", {"data": "own"}, {"shuffle": True}, {"data": "own"}),
        ("voronoi", {"data": "own", "x": "2", "k": 3}, {"spare": True}, {"data": "own", "x": "2"}),
        ("your-data", {"data": "heart"}, {"shuffle": True}, {}),
        ("your-data", {"data": "own"}, {"data": "tumor"}, {}),
        # Size and noise speak of generated examples, and Figure 2 has data of its own.
        ("voronoi", {"data": "own"}, {"n": 80, "spare": True}, {}),
        ("learning-curves", {"data": "own"}, {"rule_count": 4}, {}),
    ],
)
def test_a_preset_stays_on_the_visitors_table_unless_it_is_about_other_data(
    slug, now, preset, kept
):
    settings = find(slug).settings(table=bundled("iris")).having(now)
    assert on_own_table(settings, preset) == kept | preset
