"""A view's words as HTML. Everything is escaped here, so a visitor's text stays text."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from mlviz.figures.scene import Table
from mlviz.frame.view import View

GLOSSARY: dict[str, str] = tomllib.loads(
    Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8")
)
_ENTRIES = {spelling.lower(): entry for entry in GLOSSARY for spelling in entry.split(" / ")}
# Grouped by first letter, so that each word of a text is tried against a few terms only.
_TERMS = "|".join(
    f"{re.escape(letter)}(?:{'|'.join(re.escape(term[1:]) for term in terms)})"
    for letter, terms in groupby(sorted(_ENTRIES, key=lambda t: (t[0], -len(t))), itemgetter(0))
)
_FIGURE = r"[+−]?\d+(?:[.,]\d+)*(?:%|(?: × 10)?⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"
_NOTABLE = re.compile(
    rf"(?<![\w.,+-])(?:(?P<term>{_TERMS})(?:e?s)?|(?P<figure>{_FIGURE}))(?![\w-]|[.,]\d)", re.I
)


def words_html(text: str, explained: set[str], figures: str = "span") -> str:
    """Gives each glossary term not yet `explained` its definition, and wraps figures in a tag."""
    parts, done = [], 0
    for match in _NOTABLE.finditer(text):
        word = escape(match[0])
        if match["figure"]:
            word = f"<{figures}>{word}</{figures}>"
        elif (entry := _ENTRIES.get(match["term"].lower())) and entry not in explained:
            explained.add(entry)
            definition = f'<span role="tooltip">{escape(GLOSSARY[entry])}</span>'
            word = f'<span class="term" tabindex="0">{word}{definition}</span>'
        parts += [escape(text[done : match.start()]), word]
        done = match.end()
    return "".join(parts) + escape(text[done:])


@lru_cache(maxsize=8)
def _setup(text: str) -> tuple[str, frozenset[str]]:
    """With the terms that it explains. It seldom changes from one click to the next."""
    explained: set[str] = set()
    return words_html(text, explained), frozenset(explained)


def setup_html(view: View) -> str:
    return f'<p class="setup">{_setup(view.setup)[0]}</p>'


def finding_html(view: View) -> str:
    explained = set(_setup(view.setup)[1])
    finding = words_html(view.finding, explained, figures="b")
    notes = words_html(" ".join(filter(None, view.notes)), explained)
    links = "".join(
        f'<a class="onward" href="{escape(link.address)}">{escape(link.label)} →</a>'
        for link in view.onward
    )
    return f'<p class="finding" role="status">{finding}{links}</p><p class="notes">{notes}</p>'


def step_html(words: str, explained: set[str]) -> str:
    """[Words in brackets] are highlighted, as what they name is in the picture."""
    parts = (words_html(part, explained, "b") for part in re.split(r"\[(.*?)\]", words))
    return "".join(f"<mark>{part}</mark>" if i % 2 else part for i, part in enumerate(parts))


def complaints_html(complaints: Sequence[str]) -> str:
    return "".join(f'<p class="complaint" role="alert">{escape(c)}</p>' for c in complaints)


def _rows_html(table: Table) -> str:
    return table.rows.to_html(index=False, border=0, na_rep="", justify="left")


def _matrix_html(table: Table) -> str:
    lines = ["".join(f"<th>{escape(name)}</th>" for name in table.rows.columns)]
    for row, (name, *counts) in enumerate(table.rows.to_numpy().tolist()):
        cells = [escape(count) for count in counts]
        cells[row] = f"<b>{cells[row]}</b>"
        lines.append(f"<th>{escape(name)}</th>" + "".join(f"<td>{cell}</td>" for cell in cells))
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def table_html(table: Table) -> str:
    title = escape(table.title)
    kind, cells = ("table matrix", _matrix_html) if table.is_matrix else ("table", _rows_html)
    return (
        f'<div class="{kind}" tabindex="0" role="region" aria-label="{title}">'
        f"<p><b>{title}</b></p>{cells(table)}</div>"
    )


def markdown_text(text: str) -> str:
    """For a widget's label, which Streamlit reads as Markdown."""
    # Emoji codes, addresses and arrows are found after escapes are undone; a joiner hides them.
    joined = re.sub(r"([:@](?=[\w/+-])|www|[<>-](?=[>=-]))", "\\1\u2060", " ".join(text.split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", joined)
