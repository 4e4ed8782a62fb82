"""The tour, and the challenge."""

from mlviz.figures.scene import Label, Line
from mlviz.figures.theme import FOCUS
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step

MANY = {"funds": 500, "years": 5}
BEST = the(Line, "paths", color=FOCUS)
NO_GUESSES = [the(Line, dash="dash"), the(Line, dash="dot"), the(Label, text="^if ")]
TESTS = {"part": "corrections"}

TOUR = [
    Step(
        "This investment fund has no skill at all: each year, a coin flip says "
        "whether it beats the market. [Its line] goes up for a win and down for a "
        "loss.",
        {"funds": 1, "years": 5, "step": 5},
        Look("paths", mark=BEST, hide=[*NO_GUESSES, the(TITLE)]),
        reads="Its chance of five wins in a row is {p_one_perfect:%}.",
    ),
    Step(
        "Now {funds} such funds start together, one dot each. We follow them for "
        "five years, and count those that are [still unbeaten], in pink.",
        MANY | {"step": 1},
        Look("funds", mark=the(CAPTION), hide=the(Label)),
        free=["step"],
        do="Step forward to year 5.",
        goal=lambda n: n["step"] >= 5 and n["perfect"] > 0,
        done="{perfect:#fund} won all five. What is rare for one is almost sure among many.",
    ),
    Step(
        "[These funds] have a perfect record. They would be in the news, and nobody "
        "would mention the rest.",
        MANY | {"step": 5},
        Look("paths", mark=BEST, hide=NO_GUESSES),
        holds=lambda n: n["perfect"] > 0,
        ask=Question(
            "the-next-five",
            "How many of their next five years will they win, on average?",
            ["Nearly all", "About half"],
            MANY,
            lambda n: int(n["winners_next_share"] < 0.75),
            expected="About half",
            because="The coin has no memory. [The same funds] go on to win "
            "{winners_next_share:%} of their years. We had only picked the lucky ones.",
        ),
        then=Look("paths", mark=BEST),
    ),
    Step(
        "Learners do the same when they test many features for a link to the class, "
        "one mark each. A useless one passes the usual test one time in twenty, so "
        "there are many [false discoveries].",
        TESTS,
        Look("none", mark=the(Label, text="false")),
        reads="Here {false_discoveries.none} of the {discoveries.none} that pass are false.",
    ),
    Step(
        "The more things you try, the better the luckiest one looks. So demand more "
        "evidence when you test more, as these two corrections do. They cut the "
        "[false discoveries], at the price of missing more real ones.",
        TESTS,
        Look(mark=the(Label, text="false")),
        holds=lambda n: all(
            n["false_discoveries"][id] < n["false_discoveries"]["none"]
            and n["misses"][id] > n["misses"]["none"]
            for id in ("bonferroni", "benjamini-hochberg")
        ),
    ),
]

CHALLENGES = [
    Challenge(
        "make-a-genius",
        "Make a genius out of coin flips: get a fund that beats the market at least "
        "10 years in a row.",
        {"funds": 10, "years": 5},
        ["funds", "years", "step"],
        lambda n: n["years"] >= 10 and n["perfect"] > 0,
        hint="One fund has one chance in 1,024 of ten wins. How many funds does that call for?",
        done="Among {funds} funds, {perfect} did it, with no skill at all.",
    )
]
