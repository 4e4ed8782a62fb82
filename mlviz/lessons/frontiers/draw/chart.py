"""Agreement against the number of dimensions."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from mlviz.figures.theme import SAMPLE, TEST, blank
from mlviz.wording import percent


def agreement_chart(
    dimensions: Sequence[int], examples: Sequence[float], volume: Sequence[float]
) -> go.Figure:
    figure = blank("Dimensions (number of features)", "Share on which all agree")
    on_top = np.greater_equal(examples, volume)
    # Where the lines run close, the lower one's label goes under it.
    apart = np.abs(np.subtract(examples, volume)) > 0.15
    for name, shares, color, above in (
        ("of test examples", examples, TEST, on_top | apart),
        ("of random spots", volume, SAMPLE, ~on_top | apart),
    ):
        # The finding quotes the ends, and a phone has room for no more.
        first, *between, last = (percent(share, 1) for share in shares)
        figure.add_scatter(
            x=list(dimensions),
            y=np.array(shares),
            name=name,
            mode="lines+markers+text",
            text=[first, *[""] * len(between), last],
            textposition=["top center" if up else "bottom center" for up in above],
            cliponaxis=False,
            line={"color": color, "width": 4},
            marker={"size": 11},
            hoverinfo="skip",
        )
    return figure.update_layout(
        xaxis={"type": "log", "tickvals": list(dimensions)},
        yaxis={"range": [0, 1.1], "tickformat": ".0%"},
    )
