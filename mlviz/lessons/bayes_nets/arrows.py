"""Arrows between the features, by hand or by Chow and Liu's tree."""

from mlviz.figures.bars import Bar, bar_panel
from mlviz.figures.scene import Button, Key, Pick, Scene
from mlviz.figures.theme import FOCUS, MUTED, SAMPLE
from mlviz.frame.view import Numbers, Result, View
from mlviz.learners.augmented_bayes import Arrow, chow_liu
from mlviz.lessons.bayes_nets.compute.cases import Cases
from mlviz.lessons.bayes_nets.compute.judging import judge, toggled
from mlviz.lessons.bayes_nets.draw.graphs import classifier_panel
from mlviz.lessons.bayes_nets.settings import Settings, read_arrows, written_arrows
from mlviz.wording import counted, decimal, percent

SETUP = (
    "An arrow lets one feature depend on another. Click two features to join them, or to part them."
)
SURPRISE = (
    "Surprise is the mean of −log₂ of the probability given to the right class, on the test "
    "examples. An arrow that would close a loop is turned round."
)
NAMES = {"naive": "Naive Bayes", "yours": "With your arrows", "tree": "Chow and Liu's tree"}


def _yours(settings: Settings, cases: Cases) -> list[Arrow]:
    return [arrow for arrow in read_arrows(settings.arrows) if max(arrow) < len(cases.features)]


def run(settings: Settings) -> Result[Cases]:
    cases = settings.cases
    tree = chow_liu(cases.codes, cases.sizes, cases.classes)
    graphs = {"naive": [], "yours": _yours(settings, cases), "tree": tree}
    judged = {id: judge(cases, arrows) for id, arrows in graphs.items()}
    numbers = {
        "arrow_count": len(graphs["yours"]),
        "tree": written_arrows(tree),
        "surprise": {id: each.surprise for id, each in judged.items()},
        "accuracy": {id: each.accuracy for id, each in judged.items()},
    }
    return Result(cases, numbers)


def show(settings: Settings, result: Result[Cases]) -> View:
    cases, numbers = result.value, result.numbers
    arrows, surprise = _yours(settings, cases), numbers["surprise"]
    tail = settings.tail - 1 if settings.tail <= len(cases.features) else -1

    def pick(j: int) -> Pick:
        if tail in (-1, j):
            return {"tail": 0 if tail == j else j + 1}
        return {"tail": 0, "arrows": written_arrows(toggled(arrows, tail, j))}

    colors = {"naive": MUTED, "yours": FOCUS, "tree": SAMPLE}
    bars = [Bar(NAMES[id], bits, decimal(bits, 3), colors[id]) for id, bits in surprise.items()]
    scene = Scene(
        [
            classifier_panel(cases, arrows, tail, [pick(j) for j in range(len(cases.features))]),
            bar_panel(
                "surprise",
                "Surprise, in bits",
                bars,
                max(surprise.values()),
                1,
                caption="lower is better",
            ),
        ],
        "A class and its features as a graph, and how surprised each graph is by the test "
        "examples.",
        [Key("your arrows", FOCUS, "area")] if arrows else [],
        buttons=[
            Button("Chow and Liu's tree", {"arrows": numbers["tree"], "tail": 0}),
            Button("No arrows", {"arrows": "", "tail": 0}),
        ],
    )
    finding = (
        "Now click the feature that is to depend on this one." if tail >= 0 else _finding(numbers)
    )
    return View(SETUP, scene, finding, [SURPRISE, *cases.notes])


def _finding(numbers: Numbers) -> str:
    (naive, yours, _), accuracy = (
        (decimal(b, 3) for b in numbers["surprise"].values()),
        numbers["accuracy"],
    )
    if not numbers["arrow_count"]:
        return (
            f"With arrows from the class alone, this is naive Bayes. Its surprise is {naive} bits, "
            f"and it gets {percent(accuracy['naive'])} right."
        )
    falls = numbers["surprise"]["yours"] < numbers["surprise"]["naive"]
    change = (
        f"stays at {naive}"
        if naive == yours
        else f"{'falls' if falls else 'rises'} from {naive} to {yours}"
    )
    return (
        f"With {counted(numbers['arrow_count'], 'arrow')} between features, the surprise {change} "
        f"bits. It gets {percent(accuracy['yours'])} right, against naive Bayes's "
        f"{percent(accuracy['naive'])}."
    )
