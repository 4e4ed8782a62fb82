"""Learners' accuracies as bars with their intervals, for one data set or a few."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from mlviz.experiments.cross_validation import Score
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER, blank, faded, learner_style, plain
from mlviz.wording import percent, shortened


@dataclass(frozen=True)
class ScoreBar:
    """One learner's line. It has no score while that is computed, or if there is no data."""

    id: str
    name: str
    score: Score | None
    published: float | None = None
    # What stands in place of a score.
    absent: str = "…"
    digits: int = 0

    @property
    def text(self) -> str:
        return percent(self.score.accuracy, self.digits) if self.score else self.absent


def accuracy_chart(groups: Mapping[str, Sequence[ScoreBar]], lines: int = 0) -> go.Figure:
    """Each group under its heading, if it has one. `lines` keeps charts side by side in step."""
    figure = blank("Cross-validated accuracy", showlegend=False, barmode="overlay")
    placed: dict[int, ScoreBar] = {}
    labels, line = [], 0
    for heading, bars in groups.items():
        if heading:
            labels.append(_label(heading, 0, line, bgcolor=PAPER, font={"size": 18, "weight": 700}))
            line += 1
        placed |= dict(enumerate(bars, line))
        line += len(bars)
    _draw_scores(figure, placed)
    published = {y: bar.published for y, bar in placed.items() if bar.published is not None}
    if published:
        figure.add_scatter(
            x=list(published.values()),
            y=list(published),
            mode="markers",
            name="Lecture",
            marker={"symbol": "diamond", "size": 13, "color": FOCUS},
            cliponaxis=False,
            hovertemplate="Lecture: %{x:.0%}<extra></extra>",
        )
    for y, bar in placed.items():
        labels.append(_label(bar.text, 1, y, xshift=4, font={"weight": 700}))
        if bar.published is not None:
            labels.append(
                _label(f"◆{percent(bar.published)}", 1, y, xshift=50, font={"color": FOCUS})
            )
    if published:
        labels.append(_label("Lecture", 1, 0, xshift=48, font={"color": FOCUS, "size": 13}))
    figure.update_xaxes(range=[0, 1.005], tickformat=".0%", tickvals=[0, 0.5, 1], tickangle=0)
    spare = max(lines - line, 0)
    # Headings of charts side by side stay level. Bars without one take the middle.
    above = 0 if any(groups) else spare / 2
    figure.update_yaxes(
        range=[line + spare - above - 0.4, -above - 0.6],
        tickvals=list(placed),
        ticktext=[f"{plain(bar.name)} " for bar in placed.values()],
        ticks="",
        showgrid=False,
        showline=False,
    )
    return figure.update_layout(annotations=labels, margin_r=106 if published else 72)


def _label(text: str, x: float, y: float, **style: object) -> dict[str, object]:
    place = {"x": x, "y": y, "xref": "paper", "xanchor": "left"}
    return {"text": plain(shortened(text, 30)), "showarrow": False, **place, **style}


def _draw_scores(figure: go.Figure, placed: Mapping[int, ScoreBar]) -> None:
    scored = [(y, bar.id, bar.score) for y, bar in placed.items() if bar.score]
    figure.add_bar(
        orientation="h",
        x=[score.accuracy for _, _, score in scored],
        y=[y for y, _, _ in scored],
        width=0.66,
        marker_color=[faded(learner_style(id)[0], 0.6) for _, id, _ in scored],
        error_x={
            "array": [score.interval[1] - score.accuracy for _, _, score in scored],
            "arrayminus": [score.accuracy - score.interval[0] for _, _, score in scored],
            "color": INK,
            "thickness": 2,
            "width": 5,
        },
        customdata=[score.interval for _, _, score in scored],
        hovertemplate="%{x:.1%} (%{customdata[0]:.1%} to %{customdata[1]:.1%})<extra></extra>",
    )


def mark_default(figure: go.Figure, accuracy: float, text: str) -> None:
    """Shades all that guessing the commonest class would reach, up to a named line."""
    figure.add_vrect(0, accuracy, fillcolor=faded(MUTED, 0.16), line_width=0, layer="below")
    figure.add_vline(accuracy, line={"color": INK, "dash": "dash", "width": 2}, opacity=1)
    figure.add_annotation(
        text=plain(text),
        x=accuracy,
        y=1,
        yref="paper",
        xanchor="left" if accuracy < 0.15 else "right" if accuracy > 0.75 else "center",
        yanchor="bottom",
        showarrow=False,
    )
    figure.update_layout(margin_t=30)


def warn(figure: go.Figure, lines: Sequence[str]) -> None:
    """A banner over the chart, so that nobody reads the accuracies without it."""
    figure.update_layout(
        title={
            "text": "<br>".join(f"⚠ {plain(line)}" for line in lines),
            "font": {"color": FOCUS, "size": 18, "weight": 700},
            "x": 0.01,
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 22 if len(lines) > 1 else 8},
        },
        margin_t=38 + 24 * len(lines),
    )
