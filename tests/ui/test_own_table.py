"""The session's hold on a table: what it keeps, what it lets go of, and within what budget."""

import gc
import json
import os
import weakref

import pytest
from streamlit.testing.v1 import AppTest

from mlviz.catalog import LESSONS
from mlviz.data import saved
from mlviz.data.draft import Draft
from mlviz.data.table import ColumnInfo, Dialect
from mlviz.errors import InputError
from mlviz.frame.sources import takes_tables
from mlviz.ui import own_table, table_budget, table_process
from mlviz.ui.own_table import OwnTable
from mlviz.ui.replies import Reply
from mlviz.ui.results import Results
from mlviz.ui.table_budget import Budget
from mlviz.ui.visit import Visit
from mlviz.workers.schedule import Rank, schedule
from tests.data.reader.writers import zipped

ROWS = (
    f"{i % 11}.5,{i % 7}.25,{i % 3},{'NA' if i % 2 else 'EU'},{'ab'[i % 11 > 5]}" for i in range(60)
)
FILES = {"mine.csv": "\n".join(["u,v,grade,home,class", *ROWS]).encode()}


@pytest.fixture(autouse=True)
def budget(monkeypatch):
    fresh = Budget(10**7)
    monkeypatch.setattr(own_table, "budget", lambda: fresh)
    monkeypatch.setattr(table_budget, "IDLE_SECONDS", 0)
    return fresh


def loaded(files=FILES):
    own = OwnTable()
    own.load("first", files)
    return own


def visiting(own, slug, **values):
    lesson = LESSONS[slug]
    visit = Visit(lesson, lesson.settings(), Results(), own)
    own.borrowers.append(visit.let_go)
    visit.open({"data": "own", **lesson.for_tables, **values})
    return visit


def test_another_session_makes_the_same_table_from_what_the_browser_keeps():
    own = loaded()
    own.fix(lambda table: table.retyped(ColumnInfo("grade", "ordered", ("2", "0", "1"))))
    own.fix(lambda table: table.aimed("u", 4))
    own.reread(Dialect(values=(("home", "NA"),)), afresh=False)
    later = OwnTable()
    later.hear(json.loads(json.dumps(own.state()))["kept"])
    assert (later.missing, later.may_come) == (["first"], True)
    later.load("first", FILES)
    assert saved.save(later.usable.table) == saved.save(own.usable.table)
    assert list(later.dataset.X["grade"].cat.categories) == ["2", "0", "1"]
    assert (set(later.dataset.y), later.dataset.X["home"].count()) == (
        {"above 4", "4 or below"},
        60,
    )


def test_a_fix_that_no_longer_fits_is_named():
    own = loaded()
    own.fix(lambda table: table.retyped(ColumnInfo("grade", "nominal")))
    own.reread(Dialect(header_line=0), afresh=False)
    assert own.draft.table.notes[-1].endswith("your changes to: grade.")


def test_a_bad_upload_loses_no_table_that_was_set_aside():
    own = loaded()
    own.set_aside()
    own.load("second", {"bad.csv": b"x\n1\n"})
    assert [(kept["source"], kept["usable"]) for kept in own.state()["kept"]] == [
        ("first", True),
        ("second", False),
    ]
    own.load("first", FILES)
    assert (len(own.dataset.y), own.draft.source) == (60, "second")


@pytest.mark.slow
@pytest.mark.parametrize("slug", [s for s in LESSONS if takes_tables(LESSONS[s].settings)])
def test_no_lesson_holds_on_to_a_table_that_is_set_aside(slug):
    own = loaded()
    visit = visiting(own, slug)
    assert Reply.to(visit, Rank.CLICK).task.done.result(120).staged
    link, held = visit.link, [weakref.ref(own.dataset.X), weakref.ref(own.usable.table)]
    assert visit.settings.table is own.dataset
    own.set_aside()
    gc.collect()
    assert [ref() is None for ref in held] == [True, True]
    own.load("first", FILES)
    visit.catch_up()
    assert (visit.link, visit.complaints) == (link, [])


def test_what_is_asked_of_a_table_that_is_set_aside_happens_when_it_is_back():
    own = loaded()
    visit = visiting(own, "frontiers", y="3")
    own.set_aside()
    visit.change({"k": 5})
    visit.catch_up()
    assert visit.parked == {"data": "own", "y": "3"}
    own.load("first", FILES)
    visit.catch_up()
    assert visit.link == {"data": "own", "y": "3", "k": "5"}


@pytest.mark.parametrize(
    ("end", "link"),
    [
        (lambda own: own.load("second", FILES), {"data": "own", "k": "5"}),
        (OwnTable.forget, {"k": "5"}),
    ],
)
def test_a_replaced_or_forgotten_table_is_freed_with_the_axes_chosen_on_it(end, link):
    own = loaded()
    visit, held = visiting(own, "frontiers", y="3", k=5), weakref.ref(own.dataset)
    end(own)
    assert held() is None
    visit.catch_up()
    assert (visit.link, visit.complaints) == (link, [])


def test_a_view_whose_table_the_browser_has_lost_says_what_it_lacks():
    own = loaded()
    visit = visiting(own, "frontiers")
    own.set_aside()
    own.lose("first")
    visit.catch_up()
    assert "needs a table of your own" in " ".join(visit.complaints)


def test_a_fix_that_leaves_the_plane_as_it_was_keeps_its_axes():
    own = loaded()
    visit = visiting(own, "frontiers", y="3")
    own.fix(lambda table: table.aimed("class"))
    visit.catch_up()
    assert visit.link == {"data": "own", "y": "3"}
    own.fix(lambda table: table.retyped(ColumnInfo("u", "ignored")))
    visit.catch_up()
    assert visit.link == {"data": "own"}


@pytest.mark.parametrize(
    "act", [lambda own: own.reread(Dialect(), False), lambda own: own.load("second", FILES)]
)
def test_a_table_forgotten_while_it_is_read_stays_forgotten(act, monkeypatch):
    own, read = loaded(), own_table.read_apart
    monkeypatch.setattr(own_table, "read_apart", lambda *given: own.forget() or read(*given))
    act(own)
    assert own.state()["kept"] == []


def test_a_table_that_fills_the_budget_can_still_be_read_in_another_way(budget):
    own = loaded()
    budget.limit = own.size + 5000
    own.reread(Dialect(first_line=12), afresh=False)
    assert len(own.dataset.y) == 50


def test_past_the_budget_the_idlest_table_gives_way_and_one_in_use_never_does(budget):
    first, second = loaded(), loaded()
    budget.limit = budget.used + first.size // 2
    third = loaded()
    assert [own.missing for own in (first, second, third)] == [["first"], [], []]
    with second.in_use(), third.in_use(), pytest.raises(InputError, match="no room"):
        first.load("first", FILES)
    assert (first.missing, budget.used) == (["first"], second.size + third.size)


def test_a_table_that_could_never_fit_is_refused_and_the_old_one_stays(budget):
    own = loaded()
    budget.limit = 2 * own.size
    with pytest.raises(InputError, match="Forget the table that you have"):
        own.load("second", {"more.csv": FILES["mine.csv"] * 20})
    assert (own.draft.source, budget.used) == ("first", own.size)


def test_an_abandoned_table_is_let_go(budget, monkeypatch):
    monkeypatch.setattr(table_budget, "ABSENT_SECONDS", 5)
    staying, leaving = loaded(), loaded()
    leaving.connected = lambda: False
    budget.tidy()
    assert leaving.size
    staying._seen = leaving._seen = leaving._seen - 6
    budget.tidy()
    assert (leaving.size, budget.used) == (0, staying.size)


@pytest.mark.parametrize("value", ["lots", "0", "-5", "1.5"])
def test_a_faulty_budget_is_named(value, monkeypatch):
    monkeypatch.setitem(os.environ, "MLVIZ_TABLE_MB", value)
    with pytest.raises(InputError, match="MLVIZ_TABLE_MB must be"):
        table_budget.budget.__wrapped__()


@pytest.mark.slow
def test_a_killed_reader_is_replaced():
    packed = {"mine.zip": zipped(FILES)}
    assert len(table_process.read_apart(Draft("1"), packed).dataset.y) == 60
    for worker in list(schedule().crew._idle):
        worker.process.kill()
    assert len(table_process.read_apart(Draft("1"), packed).dataset.y) == 60


def sidebar():
    from mlviz.ui.keeper import save_button

    save_button("Save", "here")


def test_a_table_too_large_to_save_says_so_in_place_of_its_button(monkeypatch):
    def shown(own):
        app = AppTest.from_function(sidebar)
        app.session_state["own table"] = own
        assert not app.run(timeout=120).exception
        return bool(app.get("download_button")), "".join(h.proto.body for h in app.get("html"))

    size = len(saved.save(loaded().usable.table))
    monkeypatch.setattr(saved, "MAX_BYTES", size)
    assert shown(loaded()) == (True, "")
    monkeypatch.setattr(saved, "MAX_BYTES", size - 1)
    button, words = shown(loaded())
    assert not button
    assert "would not open again" in words
