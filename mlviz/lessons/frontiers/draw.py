"""The pictures that compare learners' frontiers."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go
import shapely
from sklearn.svm import SVC

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit
from mlviz.figures.planes import class_areas, region_marks, ring_size
from mlviz.figures.scene import Area, Dots, Examples, Key, Line, Mark
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE, TEST, blank, learner_style
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.frontiers.compute import unanimous
from mlviz.wording import percent

SUPPORT_KEY = Key("support vector", INK, "ring")
TRUTH_KEY = Key("true frontier", INK, "dash")


def has_support_vectors(fit: Fit) -> bool:
    return isinstance(fit.model, SVC)


def fit_marks(plane: Plane, fit: Fit) -> list[Mark]:
    marks = [*region_marks(fit.regions), Examples(plane.points, plane.classes)]
    if has_support_vectors(fit):
        support = plane.points[fit.model.support_]
        size = min(14, ring_size(len(plane.points), panels=4))
        marks.append(Dots(support, size=size, hollow=True, opacity=0.7))
    return marks


def truth_mark(truth: Regions) -> Line:
    return Line(borders(truth), width=2, dash="dash")


def overlay_marks(plane: Plane, fits: Mapping[str, Fit], agreed: Regions) -> list[Mark]:
    disputed = plane.box.polygon.difference(shapely.union_all(list(agreed.values())))
    split = ~unanimous([fit.test_predictions for fit in fits.values()])
    styles = {id: learner_style(id) for id in fits}
    return [
        *class_areas(agreed, opacity=0.12),
        Area(disputed, MUTED, 0.35),
        *(Line(borders(fits[id].regions), color, 3, dash) for id, (color, dash) in styles.items()),
        Examples(plane.points, plane.classes),
        Dots(plane.test_points[split], FOCUS, "x", 10),
    ]


def overlay_legend(ids: Sequence[str], tested: bool) -> list[Key]:
    return [
        *(Key(LEARNER_NAMES[id], *learner_style(id)) for id in ids),
        Key("they disagree", MUTED, "area"),
        *([Key("test example they split on", FOCUS, "x")] if tested else []),
    ]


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
