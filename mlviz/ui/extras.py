"""The widgets that one lesson's page has beside the frame's."""

from collections.abc import Callable
from dataclasses import dataclass

from mlviz.ui.table_editor import editor, target_bar
from mlviz.ui.table_loader import loader, make_edits
from mlviz.ui.visit import Visit


@dataclass(frozen=True)
class Extras:
    """A page's own widgets, which work on the visitor's table, by their places."""

    # It runs before anything is drawn.
    first: Callable[[Visit], None]
    beside: Callable[[Visit], None]
    over: Callable[[Visit], None]
    under: Callable[[Visit], None]


FOR_TABLES = Extras(make_edits, beside=loader, over=target_bar, under=editor)
