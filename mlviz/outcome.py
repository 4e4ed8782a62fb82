"""A lesson run outside the app: for the command line, for scripts and for notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

import plotly.graph_objects as go

from mlviz import export
from mlviz.caching import cached_property
from mlviz.catalog import LESSONS, find
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.frame.sources import OWN, takes_tables
from mlviz.frame.view import HasNumbers, Numbers, View
from mlviz.settings import BaseSettings


@dataclass(frozen=True)
class Outcome:
    lesson: Lesson = field(repr=False)
    settings: BaseSettings
    result: HasNumbers = field(repr=False)

    @property
    def numbers(self) -> Numbers:
        """Every figure that the page states."""
        return self.result.numbers

    @cached_property
    def view(self) -> View:
        return self.lesson.view(self.settings, self.result)

    @property
    def figures(self) -> list[go.Figure]:
        """The page's pictures, the main one first."""
        return [chart.figure for chart in export.charts(self.view)]

    def _ipython_display_(self) -> None:
        from IPython.display import HTML, display

        opening, closing = (
            export.opening_html(self.lesson, self.view),
            export.closing_html(self.view),
        )
        display(HTML(opening), *self.figures, HTML(closing))

    def _repr_html_(self) -> str:
        """For notebooks that are not built on IPython."""
        page = escape(export.page(self.lesson, self.settings, self.view))
        return f'<iframe srcdoc="{page}" width="100%" height="760" style="border: 0"></iframe>'


def run_lesson(lesson: Lesson, values: Mapping[str, Any], table: Dataset | None = None) -> Outcome:
    if table is not None:
        if not takes_tables(lesson.settings):
            able = ", ".join(s for s, other in LESSONS.items() if takes_tables(other.settings))
            raise InputError(f"{lesson.slug} takes no table. These lessons do: {able}.")
        values = {"data": OWN, **lesson.for_tables, **values}
    settings = lesson.settings(table=table).having(values)
    return Outcome(lesson, settings, lesson.run(settings.for_run()))


def lesson(slug: str, data: Dataset | str | None = None, **settings: Any) -> Outcome:
    """Runs a lesson. `data` is a Dataset, or the id of one of the lesson's own data sets.

    The outcome has `.numbers`, a dictionary, and `.figures`, which are Plotly's.

    >>> lesson("grow-a-tree").numbers["leaves"]
    4
    """
    if data is None or isinstance(data, Dataset):
        return run_lesson(find(slug), settings, data)
    return run_lesson(find(slug), {"data": data, **settings})
