"""Must we look at every example?"""

from bisect import bisect

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.kd_tree import building, cost, plane, searching
from mlviz.lessons.kd_tree.compute.layouts import CENTER
from mlviz.lessons.kd_tree.settings import Settings
from mlviz.lessons.kd_tree.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "build": Part(plane.run, building.show),
        **dict.fromkeys(["tree", "grid", "walk"], Part(plane.run, searching.show)),
        "cost": Part(cost.run, cost.show),
    }
)
RING = {"data": "ring", "query_x": CENTER[0], "query_y": CENTER[1]}
TWENTY = {"part": "cost", "d": 20}


def _tree_cost(numbers: Numbers, examples: int) -> float:
    return numbers["distances_by_size"]["tree"][numbers["sizes"].index(examples)]


LESSON = Lesson(
    slug="kd-tree",
    name="Fast search",
    title="Must we look at every example?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(sidebar=["data", "n"], lecture=["part", "data"]),
    presets=[
        Preset("Make the first cut", {"part": "build", "step": 1}),
        Preset("Defeat the tree", RING),
        Preset("Take a long walk", {"part": "walk", "n": 192, "query_x": 1, "query_y": 5}),
        Preset("Go to 20 dimensions", TWENTY),
    ],
    claims=[
        Claim(
            "The tree, the grid and the walk all find the example that brute force finds.",
            lambda n: len(set(n["nearest"].values())) == 1,
        ),
        Claim(
            "On evenly spread examples, the tree measures fewer than half.",
            lambda n: n["distances"]["tree"] < n["examples"] / 2,
        ),
        Claim(
            "From the center of a ring, the tree measures every example.",
            lambda n: n["distances"]["tree"] == n["examples"],
            RING,
        ),
        Claim(
            "On a plane, ten times the examples cost the tree less than twice the distances.",
            lambda n: _tree_cost(n, 1000) < 2 * _tree_cost(n, 100),
            {"part": "cost"},
            ["going from 100 to 1,000 does not even double its work"],
        ),
        Claim(
            "On a plane, the tree measures under 1% of 1,000 examples.",
            lambda n: _tree_cost(n, 1000) < 10,
            {"part": "cost"},
        ),
        Claim(
            "In 20 dimensions, the tree and the grid measure over 90% of 1,000 examples.",
            lambda n: n["examples"] == 1000 and min(n["distances"].values()) > 900,
            TWENTY,
            ["With 1,000 evenly spread examples in 20 dimensions, the tree measures over 90%"],
        ),
    ],
    questions=[
        Question(
            "more-examples",
            f"Go from {Settings.n} evenly spread examples to 192. "
            "How many distances will the tree compute?",
            ["Fewer than 20", "From 20 to 60", "More than 60"],
            {"n": 192},
            lambda n: bisect([19.5, 60.5], n["distances"]["tree"]),
            expected="Fewer than 20",
            because="More examples make the cells smaller, but the circle around the query "
            "shrinks too. Only the ringed examples are measured: {distances.tree} of the "
            "{examples}.",
        ),
        Question(
            "sixteen-dimensions",
            "On a plane, the tree measures under 1% of 1,000 examples. And in 16 dimensions?",
            ["Less than a tenth", "A tenth to a half", "More than half"],
            {"part": "cost", "d": 16},
            lambda n: (_tree_cost(n, 1000) >= 100) + (_tree_cost(n, 1000) > 500),
            expected="More than half",
            because="In 16 dimensions even the nearest example is far away, so few cells can be "
            "skipped. On the right, the pink line has climbed to {distances.tree:,.0f}.",
        ),
    ],
    why_values={"examples": Settings.n},
    builds_on=["voronoi", "neighbors"],
    tour=TOUR,
    challenges=CHALLENGES,
)
