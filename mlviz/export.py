"""A view to take away: a page that opens offline, its numbers, or a script that recomputes them."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from mlviz.data.spreadsheet import safe_csv
from mlviz.figures.scene import Chart, Scene, Table
from mlviz.figures.scene_plotly import scene_figures
from mlviz.frame.lesson import Lesson
from mlviz.frame.markup import table_html
from mlviz.frame.sources import is_brought
from mlviz.frame.view import Numbers, View
from mlviz.learners.own.roster import is_own
from mlviz.settings import BaseSettings

STYLE = """
body { font: 18px system-ui, sans-serif; color: #1f2430; max-width: 1200px; margin: 1.5em auto; }
body { padding: 0 1em; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 460px), 1fr)); }
.table { overflow-x: auto; }
th, td { text-align: left; padding: 0.2em 1em 0.2em 0; }
small { color: #555d6b; }
"""


def charts(view: View) -> list[Chart]:
    """Every picture of a view as Plotly, the main one first."""
    picture = view.picture
    if isinstance(picture, Scene):
        picture = [Chart(figure, picture.description) for figure in scene_figures(picture)]
    return [*picture, *(item for item in view.details if isinstance(item, Chart))]


def opening_html(lesson: Lesson, view: View) -> str:
    return f"<h1>{escape(lesson.title)}</h1><p>{escape(view.setup)}</p>"


def closing_html(view: View) -> str:
    tables = "".join(table_html(item) for item in view.details if isinstance(item, Table))
    notes = escape(" ".join(view.notes))
    return f"<p><b>{escape(view.finding)}</b></p><p><small>{notes}</small></p>{tables}"


def _figure_html(figure: go.Figure, description: str) -> str:
    config = {"displaylogo": False, "modeBarButtons": [["toImage"]]}
    plot = figure.to_html(
        full_html=False, include_plotlyjs=False, config=config, default_height=460
    )
    return f'<div role="img" aria-label="{escape(description)}">{plot}</div>'


def page(lesson: Lesson, settings: BaseSettings, view: View) -> str:
    figures = "".join(_figure_html(chart.figure, chart.description) for chart in charts(view))
    changed = ", ".join(f"{name}={value[:40]}" for name, value in settings.link().items())
    made = f"Made with mlviz: the lesson {lesson.slug}, with {changed or 'its default settings'}."
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<style>{STYLE}</style><script>{get_plotlyjs()}</script>"
        f"<title>{escape(lesson.title)}</title></head><body>{opening_html(lesson, view)}"
        f'<div class="figures">{figures}</div>{closing_html(view)}'
        f"<p><small>{escape(made)}</small></p></body></html>"
    )


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list | tuple):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{name}[{key}]" if name else str(key), part)
    else:
        yield name, value


def numbers_csv(numbers: Numbers) -> bytes:
    return safe_csv(pd.DataFrame(_leaves("", numbers), columns=["name", "value"], dtype=object))


def script(
    lesson: Lesson,
    settings: BaseSettings,
    path: str = "",
    target: str | None = None,
    learners: Path | None = None,
) -> str:
    """How it is to read a table (`path`, `target`) and the user's `learners`, if it needs them."""
    values = {name: getattr(settings, name) for name in settings.link()}
    arguments = {name: repr(value) for name, value in values.items()}
    if is_brought(values.get("data", "")):
        numeric = ", numeric=True" if lesson.predicts_numbers else ""
        arguments["data"] = f"mlviz.read_table({path!r}, target={target!r}{numeric})"
    lines = "".join(f"    {name}={code},\n" for name, code in arguments.items())
    chosen = (id for v in values.values() for id in (v if isinstance(v, tuple) else [v]))
    imports = "import json\n\nimport mlviz\n\n"
    if learners and any(map(is_own, chosen)):
        imports = (
            "import json\nimport runpy\nimport sys\n\nimport mlviz\n\n"
            f"sys.path.insert(0, {str(learners.parent)!r})\nrunpy.run_path({str(learners)!r})\n"
        )
    return (
        f'"""{lesson.title} Recomputes and prints the numbers of one mlviz view."""\n\n'
        f"{imports}result = mlviz.lesson(\n    {lesson.slug!r},\n{lines})\n"
        "print(json.dumps(result.numbers, indent=2))\n"
    )
