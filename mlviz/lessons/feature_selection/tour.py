"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Label, Line
from mlviz.figures.theme import FOCUS, SAMPLE, TUNING
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step

KEPT = the(Label, text="kept")
PATH = the(Line, "wrapper", color=FOCUS)

TOUR = [
    Step(
        "Passing a course depends on the exam and the homework. But our table also "
        "has a copy of the exam mark, and three useless features. [Each bar] shows "
        "how much one feature, taken alone, tells about passing.",
        {"keep": 6},
        Look(
            "filter",
            mark=the(Area, color=SAMPLE),
            hide=[the(TITLE), the(CAPTION), KEPT],
            widened=True,
        ),
    ),
    Step(
        "A filter simply [keeps the longest bars]. That is quick, but it never looks "
        "at features together. Keeping two, it takes the exam twice and misses the "
        "homework.",
        {},
        Look("filter", mark=KEPT, hide=the(CAPTION), widened=True),
        holds=lambda n: n["missed"]["filter"] == ["homework"],
    ),
    Step(
        "A wrapper asks the learner itself. It starts with no features, tries adding "
        "each in turn, and keeps the one that helps most. [Each box] is one such "
        "trial, with its score on examples set aside.",
        {"step": 1},
        Look("wrapper", mark=the(Area, color=TUNING, nth=-1)),
        free=["step"],
        do="Press ▶, and let the search run to its end.",
        goal=lambda n: n["step"] >= n["fits"]["forward"] + 3,
        done="It stops when no further feature helps. This is called forward search.",
    ),
    Step(
        "A copy of the exam adds nothing once the exam is in, so the wrapper took "
        "the homework instead. On fresh test examples, [its choice] beats the "
        "filter's.",
        {},
        Look("test", mark=the(Label, text="Forward"), widened=True),
        reads="It scores {test_accuracy.forward:.1%} against {test_accuracy.filter:.1%}, "
        "at the price of training the learner {fits.forward} times.",
        holds=lambda n: (
            not n["missed"]["forward"]
            and n["test_accuracy"]["forward"] > n["test_accuracy"]["filter"]
        ),
    ),
    Step(
        "Now take XOR data, where the class depends on [x1 and x2] together. Either "
        "one alone tells next to nothing, as their bars show. A third feature is a "
        "rough hint.",
        {"data": "xor"},
        Look(
            "filter",
            mark=[the(Label, text=r"^0\.", nth=place) for place in (0, 1)],
            hide=the(CAPTION),
            widened=True,
        ),
        holds=lambda n: max(n["gain"]["x1"], n["gain"]["x2"]) < 0.02,
        ask=Question(
            "forward-on-xor",
            "Will forward search find x1 and x2?",
            ["Yes", "No"],
            {"data": "xor"},
            lambda n: int(bool(n["missed"]["forward"])),
            expected="No",
            because="It adds one feature at a time, and neither helps alone. [Its path] takes "
            "the hint and stops, with a test score of {test_accuracy.forward:.1%}.",
        ),
        then=Look("wrapper", mark=PATH),
    ),
    Step(
        "A filter is cheap, but judges features one by one. A wrapper judges them "
        "together, but has to train the learner many times, and can still get stuck. "
        "Whichever you use, [score the result] on examples that had no part in the "
        "choice.",
        {},
        Look("test", mark=the(CAPTION), widened=True),
    ),
]

CHALLENGES = [
    Challenge(
        "solve-xor",
        "On XOR data, choose a learner and a search that get at least 95% on the test set.",
        {"data": "xor", "learner": "naive-bayes"},
        ["learner", "search", "step"],
        lambda n: n["test_accuracy"][n["search"]] >= 0.95,
        hint="Start with all the features, so that x1 and x2 are already together. And "
        "use a learner that can combine them.",
        done="Dropping either x1 or x2 hurts at once, so a search that has both will keep both.",
        look=Look("wrapper", "test"),
    )
]
