"""What every part has: the lesson's main numbers, and a screen that steps through d."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from mlviz.figures.scene import Key, Panel, Scene, Stepper
from mlviz.frame.view import Result, View
from mlviz.lessons.curse.compute import closed_forms as exact
from mlviz.lessons.curse.compute.random_examples import closer_to_face
from mlviz.lessons.curse.settings import PARTS, SKIN, STEPS, Settings

T = TypeVar("T")


def result_of(settings: Settings, examples: T, **own: object) -> Result[T]:
    """`examples` are what the part draws, and `own` the numbers that it alone gives."""
    d = settings.d
    numbers = {
        "shell_mean": float(exact.shell_mean(d)),
        "shell_sd": float(exact.shell_sd(d)),
        "skin_fraction": float(exact.skin_fraction(d, SKIN)),
        "ball_in_cube_log10": float(exact.ball_in_cube_log10(d)),
        "closer_to_face": closer_to_face(d, settings.seed),
    }
    return Result(examples, numbers | own)


def view_of(
    settings: Settings,
    setup: str,
    panels: Sequence[Panel],
    legend: Sequence[Key],
    finding: str,
    note: str,
) -> View:
    """The `note` says what the flat picture keeps exact."""
    if len(panels) == 2:
        # A wide curve keeps the row low enough for the note under it to stay on the first screen.
        panels = [panels[0], replace(panels[1], aspect=1.35)]
    # A link's d may lie between two stops; stepping from it must skip neither.
    stepper = Stepper("d", sorted({*STEPS, settings.d}), f"d = {settings.d:,}", seconds=0.35)
    description = f"{PARTS[settings.part]}. {finding}"
    scene = Scene(panels, description, legend, stepper=stepper)
    return View(setup, scene, finding, [note])
