"""The same app after an afternoon's tuning: a fragment, one figure, and small grids of bytes.

It runs with this project's own Streamlit settings.
"""

import gc
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn import config_context
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from mlviz.data.plane import generated_plane
from mlviz.ui.server import send_without_delay

# A square is about four pixels wide, so its frontiers are visibly coarser than ours.
XS, YS = np.linspace(-4, 4, 120), np.linspace(-2, 2, 60)
GRID = np.column_stack([axis.ravel() for axis in np.meshgrid(XS, YS)])
PLACES = [(x, y) for y in (0.55, 0) for x in (0, 0.52)]


@st.cache_resource
def tune() -> None:
    threadpool_limits(1)
    send_without_delay()
    gc.freeze()


@st.fragment
def frontiers(n: int, k: int) -> None:
    st.session_state["added"] = st.session_state.get("added", 0) + st.button("Add a point")
    plane = generated_plane("clusters", n + st.session_state["added"], 2, 0.2, 0)
    models = [
        SVC(),
        GaussianNB(),
        KNeighborsClassifier(k),
        DecisionTreeClassifier(criterion="entropy"),
    ]
    traces: list[dict[str, Any]] = []
    layout: dict[str, Any] = {"annotations": [], "showlegend": False, "template": {}}
    for number, (model, (left, low)) in enumerate(zip(models, PLACES, strict=True), 1):
        with config_context(assume_finite=True, skip_parameter_validation=True):
            labels = model.fit(plane.points, plane.classes).predict(GRID).astype(np.int8)
        axes = {"xaxis": f"x{number}", "yaxis": f"y{number}", "hoverinfo": "skip"}
        cells = {"x0": XS[0], "dx": XS[1] - XS[0], "y0": YS[0], "dy": YS[1] - YS[0]}
        z = labels.reshape(len(YS), -1)
        traces.append({"type": "heatmap", "z": z, "showscale": False, **cells, **axes})
        for c in 0, 1:
            x, y = plane.points[plane.classes == c].astype(np.float32).T
            traces.append({"type": "scatter", "mode": "markers", "x": x, "y": y, **axes})
        layout[f"xaxis{number}"] = {
            "domain": [left, left + 0.48],
            "anchor": f"y{number}",
            "range": [-4, 4],
        }
        layout[f"yaxis{number}"] = {
            "domain": [low, low + 0.42],
            "anchor": f"x{number}",
            "range": [-2, 2],
        }
        title = {"text": str(len(plane.points)), "x": left, "y": low + 0.46, "showarrow": False}
        layout["annotations"].append(title | {"xref": "paper", "yref": "paper"})
    figure = go.Figure(traces, layout | {"margin": {"t": 30, "b": 20}}, _validate=False)
    st.plotly_chart(figure, key="all", theme=None, height=560, config={"staticPlot": True})


st.set_page_config(layout="wide")
tune()
frontiers(int(st.query_params["n"]), int(st.query_params["k"]))
