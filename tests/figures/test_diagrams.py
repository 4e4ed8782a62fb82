import numpy as np

from mlviz.figures.diagrams import tree_places, wires
from mlviz.figures.theme import FOCUS, MUTED


def test_leaves_get_their_room_and_parents_stand_over_theirs():
    children, room = {"root": "ab", "b": "cd"}, {"a": 2, "c": 1, "d": 3}
    places = tree_places("root", lambda node: children.get(node, ""), room.get)
    assert list(places.items()) == [
        ("root", (0, 6, 0)),
        ("a", (0, 2, 1)),
        ("b", (2, 6, 1)),
        ("c", (2, 3, 2)),
        ("d", (3, 6, 2)),
    ]
    assert places["b"].middle == 4


def test_a_wire_shows_its_weight_and_live_ones_lie_on_top():
    starts, weights = [(0, 0), (0, 1), (0, 2)], np.array([[0.5], [0], [-3]])
    idle, live = wires(starts, [(1, 1)], weights, abs(weights), [True, True, False])
    assert (idle.path[0], idle.color, idle.dash) == ((0, 2), MUTED, "dash")
    assert (live.path[0], live.color, live.dash) == ((0, 0), FOCUS, "solid")
    assert idle.width > live.width
