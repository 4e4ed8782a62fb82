"""The two settings by which a visitor turns a three-dimensional picture."""

from mlviz.figures.camera import ANGLES
from mlviz.settings import number


def turn(default: float) -> float:
    return number(default, ANGLES.x_min, ANGLES.x_max, "Turn", step=1, view_only=True)


def tilt(default: float) -> float:
    return number(default, ANGLES.y_min, ANGLES.y_max, "Tilt", step=1, view_only=True)
