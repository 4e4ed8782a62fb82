"""One feature counted again and again."""

from mlviz.figures.scene import Button, Key, Scene, Stepper
from mlviz.figures.theme import BIAS, SAMPLE, TEST
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.bayes_nets.compute.cases import Cases
from mlviz.lessons.bayes_nets.compute.judging import Judged, judge
from mlviz.lessons.bayes_nets.draw.charts import confidence_panel, copies_panel
from mlviz.lessons.bayes_nets.settings import MOST_COPIES, Settings
from mlviz.wording import as_shown, counted, named, percent


def _copied(settings: Settings, cases: Cases) -> int:
    return min(int(settings.copied or 1), len(cases.features)) - 1


def run(settings: Settings) -> Result[tuple[Cases, Judged]]:
    cases = settings.cases
    along = [judge(cases, copied=[_copied(settings, cases)] * n) for n in range(MOST_COPIES + 1)]
    confidences = [float(each.confidence.mean()) for each in along]
    numbers = {
        "confidences": confidences,
        "accuracies": [each.accuracy for each in along],
        "confidence": confidences[settings.copies],
        "accuracy": along[settings.copies].accuracy,
        "unchanged_answers": float((along[0].is_right == along[settings.copies].is_right).mean()),
    }
    return Result((cases, along[settings.copies]), numbers)


def show(settings: Settings, result: Result[tuple[Cases, Judged]]) -> View:
    (cases, judged), numbers = result.value, result.numbers
    copies = counted(settings.copies, "copy", "copies")
    copied = _copied(settings, cases)
    scene = Scene(
        [
            copies_panel(numbers["confidences"], numbers["accuracies"], settings.copies),
            confidence_panel(judged),
        ],
        "Confidence and accuracy as a feature is copied, and the answers by how sure they are.",
        [
            Key("how sure, on average", SAMPLE, "square"),
            Key("accuracy", TEST, "circle"),
            Key("wrong answers", BIAS, "area"),
        ],
        stepper=Stepper("copies", range(MOST_COPIES + 1), copies),
        buttons=[
            new_sample(settings, "New sample" if settings.data == "_clinic" else "New split"),
            Button("Copy another feature", {"copied": str((copied + 1) % len(cases.features) + 1)}),
        ],
    )
    name = named(cases.features[copied])
    setup = (
        f"A copy of {name} tells nothing new. But naive Bayes multiplies in each copy as fresh "
        "evidence."
    )
    return View(setup, scene, _finding(settings.copies, copies, numbers), cases.notes)


def _finding(count: int, copies: str, numbers: Numbers) -> str:
    sure, right = numbers["confidence"], numbers["accuracy"]
    verdict = ": it is overconfident" if as_shown(sure) - as_shown(right) > 0.049 else ""
    told = (
        f"it is {percent(sure)} sure on average, and right {percent(right)} of the time{verdict}."
    )
    if not count:
        return f"With no copies {told}"
    same = percent(numbers["unchanged_answers"])
    return f"With {copies} {told} Of its answers, {same} are the same as with none."
