"""One battery over every lesson's tour, and its questions' explanations."""

import json
import random
import re

import pytest

from mlviz.catalog import LESSONS
from mlviz.cli import main
from mlviz.figures.scene import Scene
from mlviz.figures.scene_json import scene_json
from mlviz.frame.facts import filled
from mlviz.frame.step import STRAYED
from mlviz.outcome import run_lesson
from tests.lessons.steps import highlights, moves, told
from tests.lessons.test_every_lesson import every_lesson, remembering


def with_answers(lesson):
    return [*lesson.tour, *(step.revealed for step in lesson.tour if step.ask)]


@every_lesson
def test_a_tour_is_short_and_asks_for_a_deed_and_one_prediction(lesson):
    assert 4 <= len(lesson.tour) <= 8
    assert sum(bool(step.ask) for step in lesson.tour) == 1
    assert any(step.goal for step in lesson.tour)
    assert not (lesson.tour[-1].ask or lesson.tour[-1].goal)
    for step in lesson.tour:
        assert bool(step.do) == bool(step.goal) == bool(step.done) == bool(step.free)
        assert not (step.ask and step.free)


@pytest.mark.slow
@every_lesson
def test_each_step_says_a_few_sentences_and_highlights_what_they_name(lesson):
    for step in with_answers(lesson):
        telling = told(remembering(lesson), step)
        assert not telling.strayed
        assert not telling.reached
        assert re.search(r"\[.+\]", telling.words), telling.words
        assert highlights(telling.view), telling.words
        assert 1 <= len(re.findall(r"[.?]”?(?:\s|$)", telling.words)) <= 3, telling.words
        assert telling.answer == (step.decides and step.decides.expected)
        if isinstance(scene := telling.view.picture, Scene):
            assert {panel.id for panel in scene.panels} >= set(step.look.panels)
            json.dumps(scene_json(scene, lesson.settings(**step.settings)), allow_nan=False)


@pytest.mark.slow
@every_lesson
def test_a_step_offers_only_its_free_settings_and_they_can_reach_its_goal(lesson):
    lesson = remembering(lesson)
    for step in lesson.tour:
        offered = moves(lesson, step)
        assert {name for move in offered for name in move} <= set(step.free)
        if step.goal:
            # A button may need pressing several times.
            offered += [{"thrown": 5, "dart": 5}] * (lesson.slug == "darts" and "dart" in step.free)
            assert any(told(lesson, step, move).reached for move in offered), step.do


@pytest.mark.slow
@every_lesson
def test_whatever_a_step_allows_it_has_true_words_for(lesson):
    rng, lesson = random.Random(lesson.slug), remembering(lesson)
    for step in lesson.tour:
        offered = moves(lesson, step)
        for move in [*offered[:2], *rng.sample(offered, min(3, len(offered)))]:
            telling = told(lesson, step, move)
            assert not re.search(r"[{}]|\bNone\b|\bnan\b", telling.words + telling.task)
            if telling.strayed:
                assert telling.words == telling.view.finding


def test_a_step_drops_its_words_for_a_view_that_it_is_not_about():
    lesson = LESSONS["frontiers"]
    step = lesson.tour[-1]
    telling = told(lesson, step, {"data": "xor"})
    finding = run_lesson(lesson, {"data": "xor"}).view.finding
    assert (telling.strayed, telling.words) == (True, f"{STRAYED} {finding}")
    assert not highlights(telling.view)
    assert not told(lesson, step, {"seed": 3}).strayed


def test_a_step_drops_its_words_when_what_they_assert_fails():
    lesson = LESSONS["darts"]
    telling = told(lesson, lesson.tour[1], {"thrown": 100, "dart": 0})
    assert telling.strayed
    assert telling.words == run_lesson(lesson, {}).view.finding


@pytest.mark.slow
@every_lesson
def test_every_answer_explains_itself_with_the_experiments_numbers(lesson):
    for question in lesson.questions:
        facts = run_lesson(remembering(lesson), question.settings).facts
        assert question.answer(facts) == question.expected
        assert re.fullmatch(r"[^{}\[\]]{40,}\.", filled(question.because, facts))


def test_the_list_gives_tours_questions_and_challenges(capsys):
    assert main(["list", "--json"]) == 0
    listing = json.loads(capsys.readouterr().out)
    for entry, lesson in zip(listing, LESSONS.values(), strict=True):
        for step, own in zip(entry["tour"], lesson.tour, strict=True):
            assert re.fullmatch(r"[^{}\[\]]+", step["text"])
            assert lesson.settings(**step["settings"]) == lesson.settings(**own.settings)
        assert [set(each) for each in entry["challenges"]] == [{"id", "prompt"}]
        assert entry["questions"][0]["options"] == list(lesson.questions[0].options)


def test_a_link_into_a_tour_runs_that_step(capsys):
    assert main(["run", "http://host/voronoi?tour=2&k=3"]) == 0
    settings = json.loads(capsys.readouterr().out)["settings"]
    assert (settings["n"], settings["step"], settings["k"]) == (10, 2, 3)
    assert main(["run", "voronoi?tour=9"]) == 2
    assert "tour must be a whole number from 1 to 6" in capsys.readouterr().err
