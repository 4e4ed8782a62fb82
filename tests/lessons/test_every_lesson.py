"""One battery over the catalog."""

import json
import random
import re
from dataclasses import replace
from functools import cache

import pytest

from mlviz.catalog import LESSONS
from mlviz.claims import verdicts
from mlviz.errors import InputError
from mlviz.figures.scene import Scene
from mlviz.figures.scene_json import scene_json
from mlviz.outcome import run_lesson
from mlviz.settings import Choice, Flag, Number, Several, Text

every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
JUNK = ["1000000000", "-3000000", "nan", "inf", "two", "<b>x</b>", "1e999"]
remembered = cache(cache)


def remembering(lesson):
    """The tests ask for many of the same views, and each need be computed only once."""
    return replace(lesson, run=remembered(lesson.run))


def outcome_of(lesson, values):
    return run_lesson(remembering(lesson), values)


def assert_shows(outcome):
    json.dumps(outcome.numbers, allow_nan=False)
    view = outcome.view
    assert view.setup
    assert view.finding.endswith((".", "?", "!"))
    if isinstance(view.picture, Scene):
        assert view.picture.description
        json.dumps(scene_json(view.picture, outcome.settings), allow_nan=False)
    else:
        assert all(chart.description for chart in view.picture)


def valid_value(kind, rng):
    if isinstance(kind, Number):
        return rng.choice([kind.low, rng.choice(kind.positions()[:1000])])
    if isinstance(kind, Choice):
        return rng.choice(list(kind.options))
    if isinstance(kind, Several):
        return rng.sample(list(kind.options), max(kind.least, 1))
    return rng.choice([True, False]) if isinstance(kind, Flag) else ""


@every_lesson
def test_the_default_view_and_every_part_show(lesson):
    part = lesson.settings.declared().get("part")
    for values in [{"part": id} for id in part.kind.options] if part else [{}]:
        outcome = outcome_of(lesson, values)
        assert_shows(outcome)
        assert all(figure.data for figure in outcome.figures)
    assert "After " in lesson.why
    assert 2 <= len(lesson.presets) <= 4
    assert set(lesson.builds_on) <= set(list(LESSONS)[: list(LESSONS).index(lesson.slug)])


@pytest.mark.slow
@every_lesson
def test_claims_and_expected_answers_hold_on_two_seeds(lesson):
    assert lesson.claims
    assert [v.claim.sentence for v in verdicts(remembering(lesson), 2) if not v.passed] == []


@pytest.mark.slow
@every_lesson
def test_every_preset_shows(lesson):
    for preset in lesson.presets:
        assert_shows(outcome_of(lesson, preset.settings))


@every_lesson
def test_an_experiment_not_yet_shown_decides_each_question(lesson):
    assert 1 <= len(lesson.questions) <= 2
    for question in lesson.questions:
        assert lesson.settings(**question.settings) != lesson.settings()
        assert question.expected in question.options
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", question.id)
    assert len({question.id for question in lesson.questions}) == len(lesson.questions)


@every_lesson
def test_the_same_link_gives_the_same_numbers(lesson):
    first = outcome_of(lesson, lesson.presets[0].settings)
    assert run_lesson(lesson, first.settings.link()).numbers == first.numbers


@pytest.mark.slow
@every_lesson
def test_random_settings_give_a_result_or_a_plain_message(lesson):
    rng, declared, shown = random.Random(lesson.slug), lesson.settings.declared(), 0
    for _ in range(8):
        names = rng.sample([name for name in declared if name != "seed"], len(declared) // 2)
        try:
            values = {name: valid_value(declared[name].kind, rng) for name in names}
            assert_shows(run_lesson(lesson, values))
            shown += 1
        except InputError as error:
            assert str(error).endswith(".")
    assert shown


@every_lesson
def test_junk_is_refused_by_a_message_that_names_what_is_allowed(lesson):
    for name, setting in lesson.settings.declared().items():
        for junk in JUNK if not isinstance(setting.kind, Text) else []:
            with pytest.raises(InputError) as refusal:
                lesson.settings(**{name: junk})
            assert setting.kind.allowed in str(refusal.value)
