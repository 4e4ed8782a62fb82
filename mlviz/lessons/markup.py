"""A view's words as HTML. Everything is escaped here, so a visitor's text stays text."""

import re
from collections.abc import Sequence
from html import escape

from mlviz.figures.scene import Table
from mlviz.lessons.lesson import View

FIGURE = re.compile(r"(?<![\w#.,-])(\d+(?:[.,]\d+)*%?)(?![\w-])")


def setup_html(view: View) -> str:
    return f'<p class="setup">{escape(view.setup)}</p>'


def finding_html(view: View) -> str:
    finding = FIGURE.sub(r"<b>\1</b>", escape(view.finding))
    notes = escape(" ".join(filter(None, view.notes)))
    return f'<p class="finding" role="status">{finding}</p><p class="notes">{notes}</p>'


def complaints_html(complaints: Sequence[str]) -> str:
    return "".join(f'<p class="complaint" role="alert">{escape(c)}</p>' for c in complaints)


def table_html(table: Table) -> str:
    title = escape(table.title)
    cells = table.rows.to_html(index=False, border=0, na_rep="", justify="left")
    return (
        f'<div class="table" tabindex="0" role="region" aria-label="{title}">'
        f"<p><b>{title}</b></p>{cells}</div>"
    )
