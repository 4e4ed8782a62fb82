"""Views computed by workers: the same as anywhere else, made once, and kept from other visitors."""

import json
import pickle

import cloudpickle
import numpy as np
import pandas as pd
import pytest

from mlviz import Dataset
from mlviz.catalog import LESSONS
from mlviz.frame.lesson import folder_of
from mlviz.ui import orders, results
from mlviz.ui.results import Results
from mlviz.workers import schedule
from mlviz.workers.gate import Gate
from mlviz.workers.schedule import Rank, Schedule
from tests.workers.test_gate import until
from tests.workers.test_schedule import has_ended

pytestmark = pytest.mark.slow
FRONTIERS, JUNTAS = LESSONS["frontiers"], LESSONS["juntas"]
ENDLESS = LESSONS["learning-curves"], {"runs": "100", "seed": 77}


def parts_of(lesson):
    setting = lesson.settings.declared().get("part")
    return [{"part": id} for id in setting.kind.options] if setting else [{}]


PARTS = [(slug, part) for slug, lesson in LESSONS.items() for part in parts_of(lesson)]


def ask(visitor, lesson, values=(), moving=False, **more):
    return visitor.ask(lesson, lesson.settings(**dict(values), **more), moving, Rank.CLICK)


def staged(task):
    task.done.result(120)
    return json.loads(task.picture.staged)


def table(seed):
    X = pd.DataFrame(np.random.default_rng(seed).random((40, 2)), columns=[f"u{seed}", "v"])
    return Dataset(X, X["v"] > 0.5)


@pytest.mark.parametrize(("slug", "part"), PARTS, ids=str)
def test_a_result_that_went_through_the_store_gives_the_same_picture(slug, part):
    lesson = LESSONS[slug]
    settings = lesson.settings(**part)
    result = lesson.run(settings.for_run())
    copy = pickle.loads(cloudpickle.dumps(result))
    assert (
        orders.picture(lesson, settings, copy).staged
        == orders.picture(lesson, settings, result).staged
    )


@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_says_whether_it_draws_drafts(slug):
    heeds = any(".draft" in path.read_text() for path in folder_of(slug).rglob("*.py"))
    assert LESSONS[slug].settings.drafts == heeds


def test_a_worker_draws_what_this_process_would():
    settings = FRONTIERS.settings(data="moons", noise=0.35, k=5, why="0.5,0.25", points="AAAAB")
    here = orders.picture(FRONTIERS, settings, FRONTIERS.run(settings))
    assert staged(Results().ask(FRONTIERS, settings, False, Rank.CLICK)) == json.loads(here.staged)


def test_visitors_who_ask_at_once_share_one_task_and_later_ones_need_no_worker():
    tasks = [ask(Results(), JUNTAS, seed=501) for _ in range(10)]
    assert len(set(tasks)) == 1
    picture, later = staged(tasks[0]), ask(Results(), JUNTAS, seed=501)
    assert (staged(later), later.worker) == (picture, None)


def test_a_costly_experiment_serves_the_next_step_on_another_worker():
    first = ask(Results(), JUNTAS, seed=502, irrelevant=0)
    staged(first)
    first.worker.process.kill()
    second = ask(Results(), JUNTAS, seed=502, irrelevant=8)
    assert staged(second)["scene"]["stepper"]["value"] == 8
    assert (first.share is not None, second.share) == (True, None)


def test_another_view_of_a_result_under_way_keeps_its_work_going():
    visitor, heavy = Results(), {"panel2": "neural-net", "n": 2000, "seed": 503}
    first = ask(visitor, FRONTIERS, heavy)
    second = ask(visitor, FRONTIERS, heavy, why="0,0")
    assert staged(second)["scene"]["pinned"] == "0,0"
    assert staged(first)["scene"]["pinned"] == ""


def test_work_ends_when_the_last_who_wanted_it_has_moved_on():
    one, other = Results(), Results()
    task = ask(one, *ENDLESS)
    ask(other, *ENDLESS)
    until(lambda: task.share is not None)
    staged(ask(one, FRONTIERS))
    assert not task.done.done()
    ask(other, FRONTIERS)
    assert task.done.result(120) is None


def test_work_ends_when_nobody_asks_about_it_any_more(monkeypatch):
    monkeypatch.setattr(results, "LEASE_SECONDS", 0.5)
    assert ask(Results(), *ENDLESS).done.result(120) is None


def test_a_busy_server_says_so_and_the_same_request_works_later(monkeypatch):
    plan, visitor = Schedule(schedule.schedule().crew), Results()
    monkeypatch.setattr(schedule, "_schedule", plan)
    plan.long = Gate(0, longest_line=0)
    refusal = staged(ask(visitor, JUNTAS, seed=504))
    assert refusal["passing"] and "busy" in refusal["fault"]
    plan.long.leave()
    assert "scene" in staged(ask(visitor, JUNTAS, seed=504))


def test_two_visitors_tables_under_one_link_stay_apart():
    tables = [table(0), table(1)]
    tasks = [ask(Results(), FRONTIERS, data="own", table=own) for own in tables]
    axes = [{axis["title"] for axis in staged(t)["scene"]["panels"][0]["axes"]} for t in tasks]
    assert axes == [{"u0", "v"}, {"u1", "v"}]


def test_nothing_made_from_a_drawing_is_shared_and_clearing_frees_it():
    visitor, shared = Results(), (set(results._shared), set(results._pictures))
    task = ask(visitor, LESSONS["darts"], part="classes", points="AAAAB")
    staged(task)
    assert (set(results._shared), set(results._pictures)) == shared
    assert task.fetch(task.order.for_run)
    visitor.clear()
    assert not task.fetch(task.order.for_run)


def test_a_worker_that_has_had_a_table_ends_when_the_server_lets_go_of_it():
    own = table(2)
    task = ask(Results(), FRONTIERS, data="own", table=own)
    staged(task)
    assert not has_ended(task.worker.process)
    del own
    until(lambda: has_ended(task.worker.process))


def test_a_fault_of_ours_gets_an_apology_and_only_the_log_has_its_traceback(caplog):
    with pytest.raises(ValueError, match=r"^Something went wrong on our side"):
        Results().compute(FRONTIERS, FRONTIERS.settings(), lambda *given: 1 / 0)
    assert "ZeroDivisionError" in caplog.text
