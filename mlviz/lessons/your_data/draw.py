"""Counts of rows, as bars named by a table's own words: its classes, and its gaps."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from mlviz.figures.theme import CLASS_COLORS, MUTED, SAMPLE, blank, plain
from mlviz.wording import shortened

MOST_CLASSES, MOST_FEATURES = 21, 12
# Fewer bars than this leave room, and do not grow fat.
FEWEST_LINES = 4


def class_chart(counts: Mapping[str, int]) -> go.Figure:
    """The commonest class first. The rarest of very many share the last bar."""
    bars = sorted(counts.items(), key=lambda bar: -bar[1])
    by_name = dict(zip(sorted(counts), CLASS_COLORS, strict=False))
    colors = [by_name[name] if len(bars) <= len(CLASS_COLORS) else SAMPLE for name, _ in bars]
    if len(bars) > MOST_CLASSES:
        bars, rest = bars[: MOST_CLASSES - 1], bars[MOST_CLASSES - 1 :]
        colors = [*colors[: len(bars)], MUTED]
        bars.append((f"{len(rest)} other classes", sum(count for _, count in rest)))
    return _chart(bars, colors, "Rows in each class")


def missing_chart(counts: Mapping[str, int]) -> go.Figure:
    """The features with the most gaps."""
    bars = sorted(counts.items(), key=lambda bar: -bar[1])[:MOST_FEATURES]
    which = f" (the worst {len(bars)} of {len(counts):,})" if len(bars) < len(counts) else ""
    return _chart(bars, [MUTED] * len(bars), f"Missing values by feature{which}")


def _chart(bars: Sequence[tuple[str, int]], colors: Sequence[str], title: str) -> go.Figure:
    names, counts = zip(*bars, strict=True)
    font = {"size": 16 if len(bars) <= 14 else 13}
    figure = blank(title, margin_t=30)
    # Bars go by number, or Plotly would read names as dates and merge those that are cut alike.
    figure.add_bar(
        orientation="h",
        x=counts,
        y=list(range(len(bars))),
        width=0.66,
        marker_color=colors,
        text=[f"{count:,}" for count in counts],
        textposition="outside",
        textfont=font,
        constraintext="none",
        cliponaxis=False,
        hovertext=[plain(shortened(name, 80)) for name in names],
        hoverinfo="text",
    )
    figure.update_xaxes(
        range=[0, 1.2 * max(counts)], showticklabels=False, ticks="", showgrid=False
    )
    spare = max(FEWEST_LINES - len(bars), 0) / 2
    return figure.update_yaxes(
        range=[len(bars) + spare - 0.4, -spare - 0.6],
        tickvals=list(range(len(bars))),
        ticktext=[f"{plain(shortened(name))} " for name in names],
        tickfont=font,
        ticks="",
        showgrid=False,
    )
