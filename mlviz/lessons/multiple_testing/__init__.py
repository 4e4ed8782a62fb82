"""Skill or luck?"""

from bisect import bisect

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.multiple_testing import corrections, funds
from mlviz.lessons.multiple_testing.settings import Settings
from mlviz.lessons.multiple_testing.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "funds": Part(funds.run, funds.show),
        "corrections": Part(corrections.run, corrections.show_verdicts),
        "cutoffs": Part(corrections.run, corrections.show_ranking),
    }
)


def _false_share(numbers: Numbers, id: str) -> float:
    return numbers["false_discoveries"][id] / max(numbers["discoveries"][id], 1)


MANY_FUNDS = {"funds": 10_000}
TESTS = {"part": "corrections"}
NOTHING_REAL = TESTS | {"real": 0}

LESSON = Lesson(
    slug="multiple-testing",
    name="Multiple testing",
    title="Skill or luck?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["funds", "years", "hypotheses", "real", "effect", "alpha"],
        lecture=["part", "funds", "years", "real", "alpha"],
    ),
    presets=[
        Preset("Back a fund yourself", {"funds": 100, "years": 6, "step": 0}),
        Preset("Ten thousand funds", MANY_FUNDS),
        Preset("Nothing is real", NOTHING_REAL),
        Preset("Faint effects", TESTS | {"effect": 0.6}),
    ],
    claims=[
        Claim(
            "Among 1,000 funds, the chance that some fund wins all ten years is 62%.",
            lambda n: round(n["p_any_perfect"], 4) == 0.6236,
            quotes=["62% for 1,000 funds and ten years"],
        ),
        Claim(
            "One fund has one chance in 1,024 of winning all ten years.",
            lambda n: n["p_one_perfect"] == 1 / 1024,
            quotes=["one chance in 1,024 of beating the market ten years in a row"],
        ),
        Claim(
            "Among 10,000 funds several are perfect, and then win about half of their next years.",
            lambda n: n["perfect"] >= 3 and abs(n["winners_next_share"] - 0.5) < 0.15,
            MANY_FUNDS,
            quotes=["Among 10,000 there are several such funds", "about half their years"],
        ),
        Claim(
            "Uncorrected, about one irrelevant feature in 20 passes: over a third of all that do.",
            lambda n: (
                (n["real"], n["hypotheses"]) == (50, 1000)
                and 30 <= n["false_discoveries"]["none"] <= 65
                and _false_share(n, "none") > 1 / 3
            ),
            TESTS,
            quotes=[
                r"$\alpha = 0.05$, and 50 real features among 1,000",
                "about one irrelevant feature in twenty",
                "Over a third of its discoveries are false",
            ],
        ),
        Claim(
            "Bonferroni makes at most one false discovery, but misses most of the real features.",
            lambda n: (
                n["false_discoveries"]["bonferroni"] <= 1
                and n["misses"]["bonferroni"] > n["real"] / 2
            ),
            TESTS,
        ),
        Claim(
            "Benjamini-Hochberg misses fewer than Bonferroni, with under a fifth false.",
            lambda n: (
                n["misses"]["benjamini-hochberg"] < n["misses"]["bonferroni"]
                and _false_share(n, "benjamini-hochberg") < 0.2
            ),
            TESTS,
        ),
        Claim(
            "With faint effects, both corrections miss most of the real features.",
            lambda n: (
                min(n["misses"]["bonferroni"], n["misses"]["benjamini-hochberg"]) > n["real"] / 2
            ),
            TESTS | {"effect": 0.6},
            quotes=["faint, such as 0.6, both miss most of them"],
        ),
    ],
    questions=[
        Question(
            "five-years",
            "Of 10,000 coin-flipping funds, how many will beat the market five years in a row?",
            ["Under 10", "From 10 to 100", "Over 100"],
            MANY_FUNDS | {"years": 5},
            lambda n: bisect([10, 101], n["perfect"]),
            expected="Over 100",
            because="Each year halves the unbeaten funds, and five halvings leave about one in "
            "32. They are the {perfect} pink dots.",
        ),
        Question(
            "none-real",
            "You test 2,000 irrelevant features, and each has a 5% chance to pass by luck. "
            "How many will pass once Benjamini-Hochberg corrects the tests?",
            ["Hardly any", "About 20", "About 100"],
            NOTHING_REAL | {"hypotheses": 2000},
            lambda n: bisect([10, 50], n["false_discoveries"]["benjamini-hochberg"]),
            expected="Hardly any",
            because="The correction asks for far stronger evidence when there are so many tests. "
            "Its panel has {false_discoveries.benjamini-hochberg} pink crosses, where "
            "the uncorrected one has {false_discoveries.none}.",
        ),
    ],
    builds_on=["generalization"],
    tour=TOUR,
    challenges=CHALLENGES,
)
