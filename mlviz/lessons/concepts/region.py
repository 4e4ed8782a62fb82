"""With features that are numbers, drag a region until it fits the examples."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mlviz.data.box import Box
from mlviz.figures.scene import Axis, Handle, Key, Line, Panel, Scene
from mlviz.figures.theme import INK
from mlviz.frame.view import Numbers, View
from mlviz.lessons.concepts.compute.ovals import TALLEST, WIDEST, TallOrFlat, sample
from mlviz.lessons.concepts.draw.ovals import LEGEND, oval_marks
from mlviz.lessons.concepts.settings import Settings
from mlviz.wording import counted, percent

BOX = Box(0, 0, WIDEST, TALLEST)


@dataclass(frozen=True)
class Result:
    ovals: NDArray[np.float64]
    truth: TallOrFlat
    guess: TallOrFlat
    numbers: Numbers


def run(settings: Settings) -> Result:
    ovals, truth = sample(settings.seed)
    guess = TallOrFlat(
        (settings.tall_width, settings.tall_height), (settings.flat_width, settings.flat_height)
    )
    labels, covered = truth.covers(ovals), guess.covers(ovals)
    numbers = {
        "examples": len(ovals),
        "positives": int(labels.sum()),
        "positives_covered": int((covered & labels).sum()),
        "negatives_covered": int((covered & ~labels).sum()),
        "space_mislabeled": (truth.region ^ guess.region).area / BOX.area,
    }
    return Result(ovals, truth, guess, numbers)


def show(settings: Settings, result: Result) -> View:
    numbers, guess = result.numbers, result.guess
    marks = oval_marks(result.ovals, result.truth.covers(result.ovals), guess)
    legend = list(LEGEND)
    others = numbers["negatives_covered"]
    finding = (
        f"Your region covers {numbers['positives_covered']} of the {numbers['positives']} ovals "
        f"that belong, and {counted(others, 'other') if others else 'no others'}."
    )
    if numbers["positives_covered"] == numbers["positives"] and not others:
        marks.append(Line(result.truth.region, INK, 2, "dash"))
        legend[-1] = Key("the true concept", INK, "dash")
        off = numbers["space_mislabeled"]
        finding = f"Your region fits all {numbers['examples']} examples. " + (
            f"It differs from the true concept on {percent(off)} of the space."
            if off
            else "It is exactly the true concept."
        )
    marks += [
        Handle(*guess.tall, ("tall_width", "tall_height")),
        Handle(*guess.flat, ("flat_width", "flat_height")),
    ]
    title = "(width < {:.1f} AND height > {:.1f}) OR (width > {:.1f} AND height < {:.1f})".format(
        *guess.tall, *guess.flat
    )
    panel = Panel("ovals", title, BOX, marks, (Axis("Width"), Axis("Height")))
    return View(
        "Each oval sits at its own width and height. Drag the two corners to cover just the "
        "filled ones.",
        Scene([panel], "Labeled ovals, and a region of two rectangles.", legend),
        finding,
    )
