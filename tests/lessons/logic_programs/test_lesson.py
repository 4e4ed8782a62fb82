import pytest

import mlviz


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (
            {"step": 0},
            "A rule with no conditions covers all 12 true pairs, and 213 false pairs too.",
        ),
        ({}, "FOIL adds parent(X, Z), which has the highest gain. So far,"),
        ({"target": "ancestor", "step": 2}, "FOIL starts a new rule with"),
        ({"step": 2}, "now covers all 12 true pairs, and no false one."),
        ({"target": "ancestor"}, "but another is needed for"),
        ({"target": "ancestor", "step": 12}, "and drops parent(X, Z), no longer needed."),
        ({"part": "flat"}, "no learner on this table can get both right."),
        ({"part": "flat", "links": 2}, "These columns are enough for this family."),
        (
            {"part": "flat", "target": "ancestor", "links": 5, "generations": 6},
            "did not teach it how.",
        ),
    ],
)
def test_each_branch_of_the_words(settings, words):
    assert words in mlviz.lesson("logic-programs", **settings).view.finding
