"""Learning curves on a log axis."""

import math

import numpy as np
import plotly.graph_objects as go

from mlviz.figures.theme import FOCUS, PAPER, blank, learner_style, plain
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.learning_curves.compute.curves import Curves


def curves_chart(curves: Curves) -> go.Figure:
    """Each learner's mean, with bars of two standard errors. One or two are named on the line."""
    named_on_line = len(curves.accuracy) <= 2 and curves.runs > 0
    figure = blank("Training examples (log scale)", "Test accuracy", showlegend=not named_on_line)
    low, high = _limits(curves)
    ends = np.log10([curves.sizes[0], curves.sizes[-1]])
    figure.update_xaxes(
        type="log",
        range=ends + np.array([-0.08, 0.08]),
        tickvals=curves.sizes,
        # Short enough to stay level on a phone.
        ticktext=[f"{size:,}".replace(",000", "k") for size in curves.sizes],
        tickangle=0,
    )
    figure.update_yaxes(range=[low, high], tickformat=".0%", dtick=0.1, tick0=0)
    figure.update_layout(hovermode="x unified", font_size=18, legend_itemwidth=50)
    if not curves.runs:
        return figure
    for id in curves.accuracy:
        color, dash = learner_style(id)
        figure.add_scatter(
            x=curves.sizes,
            y=curves.mean(id),
            name=plain(LEARNER_NAMES[id]),
            mode="lines+markers",
            line={"color": color, "dash": dash, "width": 4},
            marker={"size": 9},
            error_y={"array": curves.margin(id), "color": color, "thickness": 2, "width": 5},
            hovertemplate="%{y:.1%}",
        )
    if named_on_line:
        _name_lines(figure, curves)
    return figure


def _limits(curves: Curves) -> tuple[float, float]:
    """Coarse, so that the axis seldom moves while runs come in."""
    if not curves.runs:
        return 0, 1
    low = min((curves.mean(id) - curves.margin(id)).min() for id in curves.accuracy)
    high = max((curves.mean(id) + curves.margin(id)).max() for id in curves.accuracy)
    low, high = max(math.floor(low * 20) / 20, 0), min(math.ceil(high * 20) / 20, 1)
    # The room on top is for the higher line's name.
    return min(low, high - 0.2) - 0.02, high + 0.02 + 0.08 * (high - low)


def _name_lines(figure: go.Figure, curves: Curves) -> None:
    """The higher line is named above its end and the lower one below, so the two never meet."""
    ranked = sorted(curves.accuracy, key=lambda id: -curves.mean(id)[-1])
    for id, side in zip(ranked, (1, -1), strict=False):
        bars = (curves.mean(id) + side * curves.margin(id))[-2:]
        figure.add_annotation(
            x=math.log10(curves.sizes[-1]),
            y=np.clip(side * max(side * bars), 0.05, 1),
            text=f"<b>{plain(LEARNER_NAMES[id])}</b>",
            font={"color": learner_style(id)[0], "size": 20},
            xanchor="right",
            yanchor="bottom" if side > 0 else "top",
            yshift=0 if side > 0 else -10,
            showarrow=False,
        )


def mark_crossover(figure: go.Figure, curves: Curves, size: float, text: str) -> None:
    """Rings the spot where two curves cross, and drops a line from it to the axis."""
    either = next(iter(curves.accuracy))
    height = np.interp(math.log(size), np.log(curves.sizes), curves.mean(either))
    floor = figure.layout.yaxis.range[0]
    figure.add_scatter(
        x=[size, size],
        y=[floor, height],
        mode="lines+markers",
        line={"color": FOCUS, "dash": "dot", "width": 2},
        marker={"symbol": "circle-open", "size": [0, 24], "line": {"width": 3}, "opacity": 1},
        hoverinfo="skip",
        name="Crossover",
    )
    figure.add_annotation(
        x=math.log10(size),
        y=floor,
        text=text,
        font={"color": FOCUS, "size": 18},
        bgcolor=PAPER,
        yanchor="bottom",
        yshift=10,
        showarrow=False,
    )
