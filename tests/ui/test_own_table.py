from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from mlviz.data.limits import MAX_BYTES
from mlviz.data.reader import parse
from mlviz.data.saved import save
from mlviz.data.table import Dialect
from mlviz.ui.own_table import Draft, OwnTable

ROWS = 20


def table_of(cell_length):
    table = parse({"mine.csv": b"x,y\n" + b"p,a\nq,b\n" * (ROWS // 2)}, Dialect())
    return replace(table, cells=table.cells.assign(x="p" * cell_length))


def sidebar():
    from mlviz.ui.own_table import save_button

    save_button("Save")


@pytest.fixture
def saves(monkeypatch):
    tables = []
    monkeypatch.setattr("mlviz.ui.own_table.save", lambda table: tables.append(1) or save(table))
    return tables


def shown(app):
    """Whether there is a button, and what is said."""
    assert not app.run(timeout=120).exception
    return bool(app.get("download_button")), "".join(html.proto.body for html in app.get("html"))


def test_a_table_too_large_to_save_is_tried_once_and_says_so_until_it_is_replaced(saves):
    app = AppTest.from_function(sidebar)
    app.session_state["own table"] = own = OwnTable(usable=Draft(table=table_of(MAX_BYTES // ROWS)))
    for _ in range(3):
        button, words = shown(app)
        assert not button
        assert "over the limit of 50 MB" in words
    assert len(saves) == 1

    # As an edit does it.
    own.usable = replace(own.usable, table=table_of(5))
    assert shown(app) == (True, "")
    assert len(saves) == 1


def test_a_large_table_that_fits_once_saved_is_tried_once_and_gets_its_button(saves):
    table = parse({"mine.csv": b"x,y\n" + b"p,a\nq,b\n" * 100_000}, Dialect())
    table = replace(table, cells=table.cells.assign(x="p" * 236))
    assert table.cells.memory_usage(deep=True).sum() > MAX_BYTES
    app = AppTest.from_function(sidebar)
    app.session_state["own table"] = OwnTable(usable=Draft(table=table))
    assert [shown(app) for _ in range(3)] == [(True, "")] * 3
    assert len(saves) == 1
