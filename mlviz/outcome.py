"""A lesson run outside the app: for the command line, for scripts and for notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import plotly.graph_objects as go

from mlviz import export
from mlviz.caching import cached_property
from mlviz.catalog import LESSONS
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.frame.facts import facts_of
from mlviz.frame.lesson import Lesson
from mlviz.frame.sources import OWN, takes_tables
from mlviz.frame.view import HasNumbers, Numbers, View
from mlviz.learners.own.patience import watching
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

    @property
    def facts(self) -> Numbers:
        return facts_of(self.settings, self.result)

    @cached_property
    def view(self) -> View:
        with watching():
            return self.lesson.view(self.settings, self.result)

    @property
    def figures(self) -> list[go.Figure]:
        """The page's pictures, the main one first."""
        return [chart.figure for chart in export.charts(self.view)]


def run_lesson(lesson: Lesson, values: Mapping[str, Any], table: Dataset | None = None) -> Outcome:
    if table is not None:
        if not takes_tables(lesson.settings):
            able = ", ".join(s for s, other in LESSONS.items() if takes_tables(other.settings))
            raise InputError(f"{lesson.slug} takes no table. These lessons do: {able}.")
        values = {"data": OWN, **lesson.for_tables, **values}
    return run_settings(lesson, lesson.settings(table=table).having(values))


def run_settings(lesson: Lesson, settings: BaseSettings) -> Outcome:
    with watching():
        return Outcome(lesson, settings, lesson.run(settings.for_run()))
