"""What the page calls each assumption, and what it says of the learners' averages."""

from dataclasses import dataclass

from mlviz.frame import learner_words
from mlviz.frame.view import Numbers
from mlviz.wording import as_shown, counted, listed, percent

IN_A_SENTENCE = learner_words.IN_A_SENTENCE | {"contrarian": "the contrarian"}
# Enough to show one right guess more, over all the functions of four features.
MOST_DIGITS = 5
NEIGHBORS = "Neighbors are examples that differ in one feature."


@dataclass(frozen=True)
class AssumptionWords:
    title: str
    superlative: str
    unit: tuple[str, str]
    note: str

    def cost(self, count: int) -> str:
        return counted(count, *self.unit)

    def at_most(self, count: int) -> str:
        return f"at most {self.cost(count)}" if count else f"no {self.unit[1]}"


WORDINGS = {
    "smooth": AssumptionWords(
        "From smooth to rough",
        "smoothest",
        ("clash", "clashes"),
        f"{NEIGHBORS} A clash is a pair of them with different classes.",
    ),
    "simple": AssumptionWords(
        "From simple to complex",
        "simplest",
        ("leaf", "leaves"),
        "A function's leaves are those of the smallest decision tree that computes it.",
    ),
    "rough": AssumptionWords(
        "From rough to smooth",
        "roughest",
        ("match", "matches"),
        f"{NEIGHBORS} A match is a pair of them with the same class.",
    ),
}


def average(accuracy: float) -> str:
    """Never rounds to 50% what is not exactly that."""
    digits = 0
    while accuracy != 0.5 and as_shown(accuracy, digits) == 0.5 and digits < MOST_DIGITS:
        digits += 1
    return percent(accuracy, digits)


def leaders_sentence(numbers: Numbers, wording: AssumptionWords) -> str:
    means = numbers["kept_accuracy"]
    functions = f"the {numbers['kept']:,} {wording.superlative} functions"
    if numbers["kept"] == numbers["functions"]:
        functions = f"all {numbers['functions']:,} functions"
    high, low = max(means.values()), min(means.values())
    if high == low:
        return f"Over {functions}, every learner averages exactly {average(high)}, as a coin would."
    # Averages that read the same are a tie.
    best, worst = ([id for id in means if average(means[id]) == average(e)] for e in (high, low))
    leads = "leads" if len(best) == 1 else "lead"
    trails = "trails" if len(worst) == 1 else "trail"
    return (
        f"Over {functions}, {_named(best)} {leads} with {average(high)}, "
        f"and {_named(worst)} {trails} with {average(low)}."
    )


def _named(ids: list[str]) -> str:
    return listed(IN_A_SENTENCE[id] for id in ids) if len(ids) < 3 else f"{len(ids)} learners"
