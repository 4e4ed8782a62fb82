import json

import pytest

from mlviz.catalog import LESSONS
from mlviz.ui.controls import Offer
from mlviz.ui.own_table import OwnTable
from mlviz.ui.replies import Reply
from mlviz.ui.requests import take
from mlviz.ui.results import Results
from mlviz.ui.visit import Visit

pytestmark = pytest.mark.slow


def a_visit(**more):
    lesson = LESSONS["voronoi"]
    return Visit(lesson, lesson.settings(), Results(), OwnTable(), **more)


def ask(visit, **view):
    request = {"id": "1", "set": {}, "glimpse": {}, "moving": False, **view}
    return Reply.to(visit, take(visit, json.dumps(request)))


@pytest.mark.parametrize(
    "later",
    [
        {"lesson": "curse", "link": {"seed": "4321"}},
        {"lesson": "curse", "link": {}, "question": "ball-in-ten"},
        # A drawing is in no cache that visitors share.
        {"lesson": "voronoi", "link": {"points": "AAAAB"}},
    ],
)
def test_the_next_step_is_ready_when_it_is_asked_for(later):
    visit = a_visit(offer_in=lambda lesson: Offer())
    ask(visit, lesson="concepts", link={}, cue="0", ahead=later).task.done.result(120)
    assert (visit.lesson.slug, visit.place) == ("concepts", None)
    prepared = visit.results._next.done.result(120)
    reply = ask(visit, **later, cue="1")
    assert reply.task.done.done()
    assert (reply.task.picture is prepared, reply.state["turn"]["cue"]) == (True, "1")


def test_only_a_lecture_goes_to_another_lesson():
    visit = a_visit()
    ask(visit, lesson="curse", link={"n": "10"}, ahead={"lesson": "curse", "link": {}})
    assert (visit.lesson.slug, visit.settings.n, visit.results._next) == ("voronoi", 10, None)
