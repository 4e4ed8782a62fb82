"""The part that measures the bias and variance of greedy search and of beam search."""

from dataclasses import dataclass
from statistics import fmean

from mlviz.data.patterns import Floats
from mlviz.figures.scene import Panel, Scene, Stepper
from mlviz.frame.view import Numbers, View
from mlviz.geometry.box import Box
from mlviz.lessons.overfitting.compute.mislabeled import TEST_EXAMPLES, bounds_around
from mlviz.lessons.overfitting.compute.search_refits import RUNS, Refits, refit
from mlviz.lessons.overfitting.draw import search_refits as drawn
from mlviz.lessons.overfitting.draw.pruned_trees import CLASS_KEYS
from mlviz.lessons.overfitting.settings import Settings
from mlviz.wording import counted

SETUP = (
    "Domingos claims that beam search has less bias than greedy search, but more variance. Does it?"
)
# A smaller gap is reported as no difference.
SAME = 0.005
# Above this error, a learner is all but guessing, and its bias is an accident.
GUESSING = 0.45


@dataclass(frozen=True)
class Result:
    refits: dict[str, Refits]
    test_points: Floats
    numbers: Numbers


def run(settings: Settings) -> Result:
    greedy, beam = refit(settings.source, settings.evaluation, (1, settings.width))
    refits = {"greedy": greedy, "beam": beam}
    numbers = {
        id: {
            "bias": float(each.biased.mean()),
            "variance": float(each.straying.mean()),
            "error": each.error,
            "rules_tried": fmean(fit.tried for fit in each.fits),
            "train_error": fmean(fit.training_error for fit in each.fits),
        }
        for id, each in refits.items()
    }
    return Result(refits, settings.source.test_set()[0], numbers)


def show(settings: Settings, result: Result) -> View:
    numbers, box = result.numbers, Box(*bounds_around(result.test_points))
    examples = settings.source.training_set(settings.fit - 1)
    widest = max(each[name] for each in numbers.values() for name in drawn.BAR_COLORS)
    panels = []
    for id, refits in result.refits.items():
        rules = refits.fits[settings.fit - 1].rules
        panels += [
            Panel(
                id,
                f"{id.title()} search",
                box,
                drawn.rules_marks(rules, *examples, box),
                caption=f"{counted(len(rules), 'rule')} for B",
                fitted=settings.n,
            ),
            Panel(
                f"{id}-map", f"All {RUNS} fits", box, drawn.map_marks(refits, result.test_points)
            ),
            drawn.bars_panel(f"{id}-bars", numbers[id], widest),
        ]
    finding = verdict(numbers)
    scene = Scene(
        panels,
        f"Rules found by greedy and by beam search, and where their refits go wrong. {finding}",
        [*CLASS_KEYS, *drawn.MAP_KEYS],
        stepper=Stepper("fit", range(1, RUNS + 1), f"training set {settings.fit} of {RUNS}"),
        columns=3,
    )
    return View(SETUP, scene, finding, _notes(numbers))


def verdict(numbers: Numbers) -> str:
    greedy, beam = numbers["greedy"], numbers["beam"]
    if min(greedy["error"], beam["error"]) > GUESSING:
        return "Neither search does much better than a coin here, so the claim cannot be judged."
    bias, variance = (_compared(beam[term] - greedy[term]) for term in ("bias", "variance"))
    agreed = (bias == "less") + (variance == "more")
    ending = ("against the claim", "so the claim half holds", "as claimed")[agreed]
    return (
        f"Here beam search has {bias} bias and {variance} variance, {ending}. "
        f"Its error is {beam['error']:.1%}, against {greedy['error']:.1%}."
    )


def _compared(gap: float) -> str:
    return "about the same" if abs(gap) < SAME else "more" if gap > 0 else "less"


def _notes(numbers: Numbers) -> list[str]:
    greedy, beam = numbers["greedy"], numbers["beam"]
    return [
        "This is one problem: other data, noise or evaluation can turn the answer around.",
        f"In an average fit, greedy search tries {greedy['rules_tried']:,.0f} rules and has "
        f"{greedy['train_error']:.1%} training error; beam search tries "
        f"{beam['rules_tried']:,.0f} and has {beam['train_error']:.1%}.",
        f"The fits are scored on {TEST_EXAMPLES:,} test examples with noise-free labels. Bias is "
        "the share where the commonest answer is wrong, and variance the share of answers that "
        "differ from the commonest. Some of those are right by luck, so the error can be less than "
        "the sum.",
    ]
