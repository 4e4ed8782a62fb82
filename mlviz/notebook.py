"""`mlviz.lesson`, and how its result shows itself in a notebook."""

from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from mlviz import caching, export
from mlviz.catalog import find
from mlviz.data.dataset import Dataset
from mlviz.data.drawing import Drawing
from mlviz.errors import InputError
from mlviz.frame.plane_settings import PlaneSettings
from mlviz.frame.view import Numbers
from mlviz.outcome import Outcome, run_lesson, run_settings
from mlviz.settings import BaseSettings

if TYPE_CHECKING:
    from mlviz.ui.widget import LessonWidget


class LessonResult:
    """Once it is live in a notebook, all that it gives is of the view on screen."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome, self._edition = outcome, caching.edition
        self._widget: LessonWidget | None = None

    @property
    def settings(self) -> BaseSettings:
        return self._widget.visit.settings if self._widget else self._outcome.settings

    @property
    def _now(self) -> Outcome:
        is_same = self.settings == self._outcome.settings and self._edition == caching.edition
        if self._widget and not is_same:
            self._outcome = run_settings(self._outcome.lesson, self.settings)
            self._edition = caching.edition
        return self._outcome

    @property
    def numbers(self) -> Numbers:
        """Every figure that the page states."""
        return self._now.numbers

    @property
    def figures(self) -> list[go.Figure]:
        """The page's pictures, the main one first."""
        return self._now.figures

    @property
    def examples(self) -> pd.DataFrame:
        """The plane's examples: two features, `class`, and whether each was `drawn` or moved."""
        settings = self.settings
        if not (isinstance(settings, PlaneSettings) and settings.on_plane):
            raise InputError("This view has no plane of examples. Try the lesson frontiers.")
        plane = settings.plane
        drawn = 0 if plane is settings.base_plane() else len(Drawing.read(settings.points).classes)
        table = plane.table()
        table.insert(3, "drawn", np.arange(len(table)) >= len(table) - drawn, allow_duplicates=True)
        return table

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._now, name)

    def __repr__(self) -> str:
        return f"<mlviz lesson {self._outcome.lesson.slug} {self.settings.link()}>"

    def _ipython_display_(self) -> None:
        from IPython import get_ipython
        from IPython.display import HTML, display

        now = self._now
        # A saved notebook keeps these. The widget hides them, by their marks, once it has drawn.
        opening = f'<div class="mlviz-stills">{export.opening_html(now.lesson, now.view)}</div>'
        closing = f'<div class="mlviz-stills-end">{export.closing_html(now.view)}</div>'
        display(HTML(opening), *now.figures, HTML(closing))
        if find_spec("anywidget") and hasattr(get_ipython(), "kernel"):
            from mlviz.ui.widget import LessonWidget

            self._widget = self._widget or LessonWidget(now)
            display(self._widget)

    def _repr_html_(self) -> str:
        """For notebooks that are not built on IPython."""
        now = self._now
        page = escape(export.page(now.lesson, now.settings, now.view))
        return f'<iframe srcdoc="{page}" width="100%" height="760" style="border: 0"></iframe>'


def lesson(slug: str, data: Dataset | str | None = None, **settings: Any) -> LessonResult:
    """Runs a lesson. `data` is a Dataset, or the id of one of the lesson's own data sets.

    The result has `.numbers`, a dictionary; `.figures`, which are Plotly's; and `.examples`.

    >>> lesson("grow-a-tree").numbers["leaves"]
    4
    """
    if data is None or isinstance(data, Dataset):
        return LessonResult(run_lesson(find(slug), settings, data))
    return LessonResult(run_lesson(find(slug), {"data": data, **settings}))
