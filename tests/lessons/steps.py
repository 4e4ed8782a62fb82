from mlviz.figures.scene import HighlightedLabel, Scene
from mlviz.figures.theme import HIGHLIGHT


def highlights(view):
    """Whether anything that can be seen in the picture is highlighted."""
    if not isinstance(view.picture, Scene):
        return any(HIGHLIGHT in chart.figure.to_json() for chart in view.picture)
    panels = view.picture.panels
    words = any(panel.highlighted and getattr(panel, panel.highlighted) for panel in panels)
    return words or any(_is_halo(mark) for panel in panels for mark in panel.marks)


def _is_halo(mark):
    if isinstance(mark, HighlightedLabel):
        return bool(mark.text)
    if getattr(mark, "color", None) != HIGHLIGHT:
        return False
    return len(mark.points) > 0 if hasattr(mark, "points") else not mark.shape.is_empty
