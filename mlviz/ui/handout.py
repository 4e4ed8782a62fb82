"""A lecture as one page that opens offline and prints well. assets/handout.js draws its views."""

import base64
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

from mlviz.data.text import read_bytes
from mlviz.errors import InputError
from mlviz.outcome import run_settings
from mlviz.teaching.lecture import Cue, Lecture, Shot
from mlviz.teaching.slides import PICTURE_BYTES, PICTURE_TYPES, PICTURES
from mlviz.ui import orders
from mlviz.ui.asset_files import HOOKS, PLOTLY, bundled, styles
from mlviz.ui.orders import Picture

SHEETS = "page.css", "canvas.css", "slide.css", "handout.css"


def picture_here(shot: Shot) -> Picture:
    """Computed in this process, for the command line."""
    try:
        lesson, settings, step = shot.opened()
        result = run_settings(lesson, settings).result
    except InputError as error:
        raise InputError(f"A view of {shot.lesson} fails. {error}") from None
    if step:
        return orders.told(step, lesson, settings, result)
    return orders.picture(lesson, settings, result)


def _view(picture: Picture) -> str:
    staged = (picture.with_charts if picture.charts else picture.staged).replace("<", "\\u003c")
    return f'<div class="view"><script type="application/json">{staged}</script></div>'


def _section(number: int, cue: Cue, pictures: list[Picture]) -> str:
    heading = f"<h2>{escape(cue.title)}</h2>" if cue.title else ""
    view = _view(pictures[0]) if cue.view else ""
    parts = [
        f'<span class="number">{number}</span>{heading}{view}<div class="slide">{cue.text}</div>'
    ]
    if ask := cue.ask:
        options = "".join(f"<li>{escape(option)}</li>" for option in ask.options)
        parts[0] += f'<p class="prompt">{escape(ask.prompt)}</p><ol type="A">{options}</ol>'
        answer = f"<p><b>The answer is “{escape(ask.answer)}”.</b></p>" if ask.answer else ""
        decided = _view(pictures[-1]) if ask.decides else ""
        if revealed := answer + ask.because + decided:
            parts.append(f'<div class="slide answer">{revealed}</div>')
    return f"<section>{''.join(f'<div>{part}</div>' for part in parts)}</section>"


def handout(lecture: Lecture, pictures: list[list[Picture]], files: Mapping[str, Path]) -> str:
    """`pictures` has one for each of each step's shots, and `files` are the slides'."""

    def embedded(found: re.Match[str]) -> str:
        kind = PICTURE_TYPES[Path(found[1]).suffix]
        content = base64.b64encode(read_bytes(files[found[1]], PICTURE_BYTES)).decode()
        return f'<img src="data:image/{kind};base64,{content}"'

    steps = enumerate(zip(lecture.steps, pictures, strict=True), 1)
    sections = "".join(_section(number, cue, own) for number, (cue, own) in steps)
    sections = re.sub(f'<img src="{PICTURES}(.+?)"', embedded, sections)
    has_charts = any(picture.charts for own in pictures for picture in own)
    plotly = f"<script>{PLOTLY.read_text(encoding='utf-8')}</script>" if has_charts else ""
    title, css = escape(lecture.title), styles(*SHEETS, hooks=HOOKS | {"app": "body"})
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>'
        f'<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<style>{css}</style></head><body><main><h1>{title}</h1>{sections}</main>{plotly}"
        f'<script type="module">{bundled("handout.js")}entry();</script></body></html>'
    )
