"""The app that anyone would write: four scikit-learn fits and four contours over dense grids."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.data.plane import generated_plane

st.set_page_config(layout="wide")
st.session_state["added"] = st.session_state.get("added", 0) + st.button("Add a point")
plane = generated_plane(
    "clusters", int(st.query_params["n"]) + st.session_state["added"], 2, 0.2, 0
)
xs, ys = np.linspace(-4, 4, 200), np.linspace(-2, 2, 200)
grid = np.column_stack([axis.ravel() for axis in np.meshgrid(xs, ys)])
models = [
    SVC(),
    GaussianNB(),
    KNeighborsClassifier(int(st.query_params["k"])),
    DecisionTreeClassifier(criterion="entropy"),
]
for number, (model, column) in enumerate(zip(models, st.columns(2) * 2, strict=True)):
    labels = model.fit(plane.points, plane.classes).predict(grid).reshape(200, 200)
    figure = go.Figure(go.Contour(x=xs, y=ys, z=labels, showscale=False))
    x, y = plane.points.T
    figure.add_scatter(x=x, y=y, mode="markers", marker_color=plane.classes)
    figure.update_layout(title=str(len(x)), height=280, margin={"t": 30, "b": 0})
    column.plotly_chart(figure, key=str(number))
