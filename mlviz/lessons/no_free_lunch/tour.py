"""The tour, and the challenge."""

import numpy as np

from mlviz.figures.scene import Area, Button, Dots, Label, Line
from mlviz.figures.theme import FOCUS, INK
from mlviz.frame.lesson import Question
from mlviz.frame.look import TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.frame.view import Numbers
from mlviz.wording import as_shown

GUESS = {"part": "guess"}
UNSEEN = the(Area, "guess", outline=FOCUS)
AVERAGES = the(Dots, "scores", color=INK)


def _contrarian_wins(n: Numbers) -> bool:
    scores = dict(n["kept_accuracy"])
    return scores.pop("contrarian") > max(scores.values())


TOUR = [
    Step(
        "With three yes-or-no features there are only eight possible examples: the "
        "corners of this cube. You are told the class of four. For [the other four] "
        "you can only guess, and we start by guessing “false”.",
        GUESS,
        Look("guess", mark=UNSEEN, hide=the(TITLE)),
    ),
    Step(
        "The four unseen corners can be filled in [16 ways], and every one agrees "
        "with the data. If any could be the truth, let us score your guess against "
        "them all.",
        GUESS,
        Look(mark=the(TITLE, "truths"), hide=the(Button)),
        reads="Your guess averages {your_accuracy:%}.",
        free=["guess"],
        do="Click a ringed corner to change your guess, and try to do better.",
        goal=lambda n: bool(n["guess"]),
        done="Still exactly half. Whatever you gain on one truth, you lose on its opposite.",
    ),
    Step(
        "Perhaps a real learner can do better than you. Each tile here is one "
        "possible truth about the cube, and [these rows] sort all 256 by their "
        "clashes: neighboring corners whose classes differ.",
        {},
        Look("functions", mark=the(Label, text="clash"), hide=the(Line, color=FOCUS)),
        ask=Question(
            "best-over-all",
            "Averaged over them all, how well does the best learner guess unseen corners?",
            ["50%", "About 60%", "75% or more"],
            {},
            lambda n: int(np.digitize(max(n["mean_accuracy"].values()), [0.501, 0.75])),
            expected="50%",
            because="[Every average] is exactly 50%, even for the contrarian, which says the "
            "opposite of 1-NN. This is the no-free-lunch theorem.",
        ),
        then=Look("scores", mark=AVERAGES),
    ),
    Step(
        "But the real world is not just any truth: similar things tend to share a "
        "class. So let us drop the truths in which many neighboring corners clash, "
        "and watch [the averages] on those that are left.",
        {},
        Look("scores", mark=AVERAGES),
        free=["limit"],
        do="Press ▶ to drop more and more, until 1-NN averages over 60%.",
        goal=lambda n: as_shown(n["kept_accuracy"]["1-nn"]) > 0.6,
        done="1-NN now averages {kept_accuracy.1-nn:%}, because its assumption suits these truths.",
    ),
    Step(
        "Data alone says nothing about cases that you have not seen. A learner "
        "[beats a coin] only by assuming something, called its inductive bias, and "
        "only where that assumption is true.",
        {"limit": 5},
        Look("scores", mark=AVERAGES),
        holds=lambda n: n["kept_accuracy"]["1-nn"] > 0.5 > n["kept_accuracy"]["contrarian"],
    ),
]

CHALLENGES = [
    Challenge(
        "let-the-contrarian-win",
        "Find a world in which the contrarian, which says the opposite of 1-NN, "
        "beats every other learner.",
        {},
        ["assumption", "limit"],
        _contrarian_wins,
        hint="1-NN assumes that neighbors agree. Keep only the truths in which they mostly do not.",
        done="Here the contrarian averages {kept_accuracy.contrarian:%}. Every learner "
        "has worlds that suit it.",
    )
]
