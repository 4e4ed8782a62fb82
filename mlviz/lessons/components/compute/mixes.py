"""Which representations, evaluations and optimizers go together, and why the others do not."""

from itertools import product
from typing import NamedTuple

REPRESENTATIONS = {"hyperplane": "Hyperplane", "network": "Neural network", "rules": "Set of rules"}
EVALUATIONS = {
    "accuracy": "Accuracy",
    "precision-recall": "Precision and recall",
    "squared-error": "Squared error",
    "likelihood": "Likelihood",
    "posterior": "Posterior probability",
    "information-gain": "Information gain",
    "kl-divergence": "K-L divergence",
    "cost": "Cost",
    "margin": "Margin",
}
OPTIMIZERS = {
    "greedy": "Greedy search",
    "beam": "Beam search",
    "branch-and-bound": "Branch-and-bound",
    "gradient-descent": "Gradient descent",
    "conjugate-gradient": "Conjugate gradient",
    "quasi-newton": "Quasi-Newton",
    "linear-programming": "Linear programming",
    "quadratic-programming": "Quadratic programming",
}
COUNTING = ("accuracy", "precision-recall", "information-gain")
# The losses that have corners, at outputs of -1 and 1.
HINGES = ("cost", "margin")
COMBINATORIAL = ("greedy", "beam", "branch-and-bound")
DOWNHILL = ("gradient-descent", "conjugate-gradient", "quasi-newton")
# Pairs that belong together, for choosing among mixes that are equally near.
NATURAL = {
    ("cost", "linear-programming"),
    ("margin", "quadratic-programming"),
    *product(("squared-error", "likelihood", "posterior", "kl-divergence"), DOWNHILL),
}


class Mix(NamedTuple):
    representation: str
    evaluation: str
    optimizer: str

    @property
    def names(self) -> tuple[str, str, str]:
        return REPRESENTATIONS[self[0]], EVALUATIONS[self[1]], OPTIMIZERS[self[2]]


MIXES = [Mix(*parts) for parts in product(REPRESENTATIONS, EVALUATIONS, OPTIMIZERS)]


def objection(mix: Mix) -> str | None:
    """Why the mix cannot run, if it cannot."""
    representation, evaluation, optimizer = mix
    _, score, search = mix.names
    if representation == "rules":
        if optimizer not in COMBINATORIAL:
            return f"{search} adjusts weights, and a rule has none: a condition is in or out."
        if evaluation not in COUNTING:
            return (
                f"{score} here judges how strongly each example is classified, "
                "and these rules say only yes or no."
            )
    elif optimizer in COMBINATORIAL:
        return f"{search} picks from a list of candidates, and weights have endlessly many values."
    elif evaluation in COUNTING:
        counting = f"a score that only counts examples, such as {score.lower()},"
        if optimizer in DOWNHILL:
            return (
                f"{search} has no slope to follow: {counting} stays flat when a weight is nudged."
            )
        return f"{search} needs a loss without jumps, and {counting} moves only in jumps."
    elif optimizer not in DOWNHILL:
        return _against_programming(mix)
    return None


def _against_programming(mix: Mix) -> str | None:
    search = OPTIMIZERS[mix.optimizer]
    linear = mix.optimizer == "linear-programming"
    needs = f"{search} needs a loss made of straight pieces{'' if linear else ' and squares'}"
    if mix.representation == "network":
        return f"{needs}, and a network's hidden units bend it into other curves."
    if mix.evaluation == "cost":
        return None if linear else "Cost has no square in it, so this is only a linear program."
    if mix.evaluation in ("squared-error", "margin"):
        squared = "weights" if mix.evaluation == "margin" else "errors"
        return f"{needs}, and this one squares the {squared}." if linear else None
    return f"{needs}, and this one has a logarithm in it."


WORKING = [mix for mix in MIXES if objection(mix) is None]


def changes(mix: Mix, other: Mix) -> int:
    return sum(ours != theirs for ours, theirs in zip(mix, other, strict=True))


def nearest(mix: Mix) -> list[Mix]:
    """Mixes that run, nearest first. Each part that was chosen is kept by one of them."""

    def distance(other: Mix) -> tuple[int, bool, bool]:
        return changes(mix, other), other[0] != mix[0], other[1:] not in NATURAL

    keeping = (min((w for w in WORKING if w[i] == mix[i]), key=distance) for i in range(3))
    return sorted(dict.fromkeys(keeping), key=distance)
