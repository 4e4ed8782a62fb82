"""What the two parts on pure noise share: the sealed set that has the last word."""

from mlviz.figures.scene import Button
from mlviz.lessons.generalization.settings import Settings


def seal_button(settings: Settings) -> Button:
    """Once open, a sealed set is spent."""
    if settings.opened:
        return Button("Try a new sample", {"seed": (settings.seed + 1) % 10_000})
    return Button("Open the sealed set", {"opened": True})
