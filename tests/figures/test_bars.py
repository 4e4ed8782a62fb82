import pytest

from mlviz.data.box import Box
from mlviz.figures.bars import Bar, bar_marks
from mlviz.figures.scene import Area, Label
from mlviz.figures.theme import FOCUS, SAMPLE


def test_in_a_long_list_the_words_stand_beside_their_bar_and_a_picked_row_is_tinted():
    bars = [Bar("full", 4, "4"), Bar("half", 2, "2", picked=True, remark="kept")]
    marks = bar_marks(bars, 4, Box(0, 0, 100, 20), name_room=0.3, reading_room=0.2)
    areas = [mark for mark in marks if isinstance(mark, Area)]
    full, half = (area.shape.bounds for area in areas if area.color == SAMPLE)
    assert [*full[::2], *half[::2]] == pytest.approx([30, 80, 30, 55])
    name, reading, remark = [mark for mark in marks if isinstance(mark, Label)][2:]
    assert name.anchor == "end"
    assert name.x < 30 < remark.x <= 80 < reading.x
    assert all(half[1] < label.y < half[3] for label in (name, reading, remark))
    assert [area.shape.bounds for area in areas if area.color == FOCUS] == [(0, 0, 100, 10)]
