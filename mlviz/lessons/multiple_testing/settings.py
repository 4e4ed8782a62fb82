"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.lessons.multiple_testing.compute import CORRECTIONS
from mlviz.settings import BaseSettings, choice, during, number, whole

PARTS = {"funds": "Lucky funds", "corrections": "Corrections", "cutoffs": "Ranked p-values"}
MOST_FUNDS, MOST_YEARS = 10_000, 60
# The last year, however many there are.
END = 2 * MOST_YEARS
HYPOTHESIS_COUNTS = (100, 200, 500, 1000, 2000, 5000, 10_000)
ON_FUNDS, ON_FEATURES = during("funds"), during("corrections", "cutoffs")


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("funds", PARTS, "Part")
    funds: int = whole(
        1000,
        1,
        MOST_FUNDS,
        "Funds",
        (1, 10, 30, 100, 300, 1000, 3000, MOST_FUNDS),
        when=ON_FUNDS,
        resets=("fund",),
    )
    years: int = whole(
        10,
        1,
        MOST_YEARS,
        "Years on record",
        (*range(1, 16), 20, 30, 40, MOST_YEARS),
        when=ON_FUNDS,
        resets=("step",),
    )
    step: int = whole(END, 0, END, "Year", view_only=True)
    fund: int = whole(0, 0, MOST_FUNDS, "Fund followed", view_only=True)
    hypotheses: int = whole(
        1000,
        10,
        HYPOTHESIS_COUNTS[-1],
        "Features tested",
        HYPOTHESIS_COUNTS,
        when=during("cutoffs"),
    )
    real: int = whole(
        50, 0, 200, "Real features", (0, 1, 5, 10, 20, 50, 100, 200), when=ON_FEATURES
    )
    effect: float = number(
        1,
        0.1,
        3,
        "Size of a real effect",
        0.1,
        help="How far apart the two classes lie on a real feature, in standard deviations.",
        when=ON_FEATURES,
    )
    alpha: float = number(
        0.05,
        0.001,
        0.5,
        "Level α",
        stops=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5),
        help="How much luck you will put up with. Uncorrected, it is the p-value's cutoff.",
        when=during("corrections"),
    )
    correction: str = choice(
        "benjamini-hochberg",
        {id: correction.name for id, correction in CORRECTIONS.items()},
        "Correction",
        view_only=True,
    )
