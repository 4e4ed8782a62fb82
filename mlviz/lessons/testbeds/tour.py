"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Label, Line
from mlviz.frame.lesson import Question
from mlviz.frame.look import Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.frame.view import Numbers
from mlviz.wording import as_shown

TREE = {"learners": "tree"}
NO_LECTURE = [the(Line, name="Lecture"), the(Label, text="◆|Lecture")]


def _bars(*places: int) -> Look:
    return Look("1", mark=[the(Area, nth=place) for place in places], hide=NO_LECTURE)


def _wins_on_the_further_set(n: Numbers) -> bool:
    scores = {id: as_shown(score) for id, score in n["accuracy"].get(n["data"], {}).items()}
    return bool(scores) and all(scores["1-nn"] >= scores[id] + 0.019 for id in n["learners"])


TOUR = [
    Step(
        "A testbed is a public data set on which everyone can compare learners. Here "
        "are two, of patients and their diagnoses. [The default] is the score for "
        "always guessing the commonest diagnosis.",
        {"learners": ""},
        _bars(0, 2),
    ),
    Step(
        "[1-NN] is about the simplest learner there is: it finds the most similar "
        "patient on record, and copies that diagnosis. It is tested on patients that "
        "it has not stored.",
        {"learners": ""},
        _bars(1, 3),
        reads="It gets {accuracy.wisconsin.1-nn:%} right on cancer, and "
        "{accuracy.heart.1-nn:%} on heart disease.",
        ask=Question(
            "tree-against-1-nn",
            "A decision tree works much harder. Will it beat 1-NN by 3 points on either set?",
            ["Yes", "No"],
            TREE,
            lambda n: int(
                all(
                    n["accuracy"][id]["tree"] < n["accuracy"][id]["1-nn"] + 0.03
                    for id in ("wisconsin", "heart")
                )
            ),
            expected="No",
            because="[The tree] gets {accuracy.wisconsin.tree:%} and {accuracy.heart.tree:%}, "
            "against 1-NN's {accuracy.wisconsin.1-nn:%} and {accuracy.heart.1-nn:%}. The "
            "whiskers show how much luck could move each score.",
        ),
        then=_bars(2, 5),
    ),
    Step(
        "On tumors [1-NN] is wrong more often than right, but with 21 kinds to tell "
        "apart, that is still well above the default. The pink diamonds are figures "
        "from a university lecture, for comparison.",
        TREE,
        Look("2", mark=the(Area, nth=1)),
        reads="1-NN gets {accuracy.tumor.1-nn:%}, and the default {accuracy.tumor.majority:%}.",
        holds=lambda n: n["accuracy"]["tumor"]["1-nn"] < 0.5 and n["classes"]["tumor"] == 21,
    ),
    Step(
        "Keeping up with one rival does not make [1-NN] the best learner. There are "
        "many others to try.",
        TREE,
        _bars(1),
        free=["learners"],
        do="Add a rival that beats 1-NN on heart disease.",
        goal=lambda n: as_shown(n["behind_best"]["heart"]) >= 0.03,
        done="On these patients, copying one neighbor is not the best that can be done.",
    ),
    Step(
        "Try the simplest learner first. [1-NN] is far above the default and often "
        "close to cleverer learners, so it shows what the extra effort really buys.",
        {"learners": "tree,naive-bayes"},
        _bars(1, 5),
        holds=lambda n: all(row["1-nn"] > row["majority"] + 0.1 for row in n["accuracy"].values()),
    ),
]

CHALLENGES = [
    Challenge(
        "let-1-nn-win",
        "Add a data set and a rival, so that on that set 1-NN beats each rival by 2 "
        "points or more.",
        {"learners": ""},
        ["data", "learners"],
        lambda n: bool(n["learners"]) and _wins_on_the_further_set(n),
        hint="Naive Bayes counts every feature as fresh evidence. Where do many features "
        "say the same thing?",
        done="No learner wins everywhere: the ranking depends on the data.",
        look=Look("1"),
    )
]
