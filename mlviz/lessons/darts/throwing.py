"""What the three parts share: throwing darts, picking one, and saying how they are placed."""

from mlviz.figures.scene import Button, Key
from mlviz.figures.theme import BIAS, FOCUS, INK, SAMPLE, VARIANCE
from mlviz.lessons.darts.compute.curve_refits import RUNS
from mlviz.lessons.darts.draw.boards import FITS_DRAWN, Throws
from mlviz.lessons.darts.settings import Settings

CURVE_RING = 0.25


def throws(settings: Settings, count: int) -> Throws:
    return Throws(count, settings.dart - 1 if 1 <= settings.dart <= count else None)


def unpick(shown: Throws) -> list[Button]:
    return [] if shown.picked is None else [Button("Unpick", {"dart": 0})]


def buttons(shown: Throws, runs: int) -> list[Button]:
    # On a full board, one more throw starts afresh.
    next_dart = shown.count % runs + 1
    return [
        Button("Throw one", {"thrown": next_dart, "dart": next_dart}),
        Button(f"Throw all {runs}", {"thrown": runs, "dart": 0}),
    ]


def curve_legend(shown: Throws) -> list[Key]:
    keys = [Key("truth", INK, "dash"), Key("one fit", VARIANCE, "circle")]
    if shown.picked is None:
        return [*keys, Key("average fit", BIAS, "diamond")] if shown.count == RUNS else keys
    return [*keys, Key(f"dart {shown.picked + 1}", FOCUS), Key("its examples", SAMPLE, "circle")]


def placement(ring: float) -> str:
    return (
        f"Rings are {ring:g} apart. The red line's length is the bias. The blue circle's radius is "
        "the standard deviation (sd), whose square is the variance. Only these two are to scale: "
        "darts are spread along the two main ways in which the fits differ, so one dart's distance "
        f"from the bullseye is not that fit's error. Up to {FITS_DRAWN} fits are drawn."
    )


def off_board(count: int) -> list[str]:
    return [f"Darts that flew off the board ({count}) are crosses at its edge."] if count else []
