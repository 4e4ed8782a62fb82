"""The one theme. A color has one meaning, and reads on both the light and the dark page."""

import html
from typing import Any

import plotly.graph_objects as go

from mlviz.learners.own import roster

# These two follow the page: the stylesheet and the canvas swap them when it is dark.
INK = "#1f2430"  # text, frontiers, and whatever is exact or true
PAPER = "#fffffe"
MUTED = "#858c99"  # context: baselines, noise, what is out of play
GRID = "rgba(133, 140, 153, 0.22)"
FOCUS = "#e5398b"  # the thing to look at, or the one you picked or move
HIGHLIGHT = "#ffe14d"  # what a step's words point at
SAMPLE = "#3f9bb5"  # examples and measurements that have no class
BIAS, VARIANCE = "#c2504a", "#5c7cfa"
TRAINING, TUNING, TEST = "#7fa650", "#b8860b", "#7d5fe0"

# After Okabe and Ito's color-blind-safe palette; each class also has its own marker.
CLASS_COLORS = ("#1f7fd0", "#e69500", "#00a075", "#c874a5")
CLASS_COLORS += ("#4db8e8", "#d55500", "#a9a000", "#8d7b68")  # type: ignore[assignment]
CLASS_SHAPES = ("circle", "triangle-up", "square", "diamond", "triangle-down", "cross", "x", "star")

# A family of learners shares a color; its members differ by dash.
_LEARNER_STYLES = {
    "svm": ("#9b59d0", "solid"),
    "linear-svm": ("#9b59d0", "dash"),
    "logistic": ("#9b59d0", "dot"),
    "naive-bayes": ("#12a5a0", "solid"),
    "tan": ("#12a5a0", "dash"),
    "knn": ("#e0524d", "solid"),
    "1-nn": ("#e0524d", "dot"),
    "5-nn": ("#e0524d", "dash"),
    "tree": ("#6f9a1f", "solid"),
    "c45-tree": ("#6f9a1f", "dot"),
    "forest": ("#6f9a1f", "dash"),
    "bagging": ("#6f9a1f", "dashdot"),
    "boosting": ("#3f8f6b", "solid"),
    "stacking": ("#3f8f6b", "dash"),
    "rules": ("#b5722d", "solid"),
    "neural-net": ("#6673d9", "solid"),
    "perceptron": ("#6673d9", "dash"),
}
# For users' own learners, in the order of their registering.
_OWN_COLORS = ("#2f9bdb", "#c9a000", "#9a6b8f")
DASHES = ("solid", "dash", "dot", "dashdot")

FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'
_AXIS = {
    "gridcolor": GRID,
    "linecolor": MUTED,
    "showline": True,
    "zeroline": False,
    "ticks": "outside",
    "tickcolor": MUTED,
    "automargin": True,
    "fixedrange": True,
    "title": {"standoff": 8},
}
TEMPLATE = go.layout.Template(layout={"xaxis": _AXIS, "yaxis": _AXIS, "colorway": [SAMPLE]})


def learner_style(id: str) -> tuple[str, str]:
    """A learner's color and dash."""
    if id in (own := list(roster.current().entries)):
        place = own.index(id)
        return _OWN_COLORS[place % len(_OWN_COLORS)], DASHES[
            place // len(_OWN_COLORS) % len(DASHES)
        ]
    return _LEARNER_STYLES.get(id, (MUTED, "dash"))


def faded(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"


def plain(text: object) -> str:
    """Text that Plotly will show as it is, and not read as markup or as a formula."""
    return html.escape(str(text), quote=False).replace("$", "&#36;")


def blank(x_title: str = "", y_title: str = "", **layout: Any) -> go.Figure:
    """An empty themed figure."""
    figure = go.Figure(
        layout={
            "template": TEMPLATE,
            "font": {"family": FONT, "size": 16, "color": INK},
            "paper_bgcolor": PAPER,
            "plot_bgcolor": PAPER,
            "margin": {"l": 10, "r": 16, "t": 16, "b": 10},
            "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
            "xaxis": {"title": {"text": plain(x_title)}},
            "yaxis": {"title": {"text": plain(y_title)}},
        }
    )
    return figure.update_layout(**layout) if layout else figure
