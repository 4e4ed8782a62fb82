import numpy as np
import pytest
from scipy.stats import false_discovery_control

import mlviz
from mlviz.figures.scene import Label, Line
from mlviz.figures.theme import MUTED
from mlviz.frame.view import Result
from mlviz.lessons.multiple_testing import LESSON, funds
from mlviz.lessons.multiple_testing.compute import Market, feature_p_values


def lesson(**values):
    return mlviz.lesson("multiple-testing", **values)


def labels(panel):
    return {mark.text: mark for mark in panel.marks if isinstance(mark, Label)}


def view_of(records, step, **values):
    """Each fund's record is its years won (W) and lost (L): those on record, then as many again."""
    settings = LESSON.settings(funds=len(records), years=len(records[0]) // 2, step=step, **values)
    wins = np.cumsum([[0, *(year == "W" for year in record)] for record in records], axis=1)
    market = Market(wins.T.astype(np.int16))
    return funds.show(settings, Result(market, funds.run(settings).numbers))


TWO_PERFECT, ONE_PERFECT = ["WWWL", "WWLL", "LWWW"], ["WWLW", "WLWW"]
BY_LUCK = "By luck alone, {} beat the market 2 years in a row."
NONE = "None is perfect this time: the best"


@pytest.mark.parametrize(
    ("records", "step", "finding"),
    [
        (
            TWO_PERFECT,
            0,
            "No coin has been flipped yet, and no fund has any skill. Which will you back?",
        ),
        (TWO_PERFECT, 1, "By luck alone, 2 funds beat the market in year 1."),
        (TWO_PERFECT, 2, BY_LUCK.format("2 funds") + " Would you invest?"),
        (TWO_PERFECT, 3, BY_LUCK.format("2 funds") + " Then 1 of them won the next year."),
        (
            TWO_PERFECT,
            4,
            BY_LUCK.format("2 funds") + " Then they won 25% of the next 2 years, on average.",
        ),
        (["WWLW", "WWLL"], 3, BY_LUCK.format("2 funds") + " Then none of them won the next year."),
        (
            ["WWWW", "WLWW"],
            4,
            BY_LUCK.format("1 fund")
            + " Then it won 2 of the next 2, by luck too; a coin averages 1.",
        ),
        (ONE_PERFECT, 3, BY_LUCK.format("1 fund") + " Then it lost the next year."),
        (
            ONE_PERFECT,
            4,
            BY_LUCK.format("1 fund") + " Then it won 1 of the next 2; a coin averages 1.",
        ),
        (["WLWW", "LLWW"], 3, f"{NONE} fund won 1 of 2 years. Then it won the next year."),
        (["WLWW", "LWWW"], 2, f"{NONE} 2 funds each won 1 of 2 years. Would you invest?"),
        (["LWWW"], 1, "The lone fund won 0 of 1 year."),
    ],
)
def test_the_finding_tells_the_funds_records(records, step, finding):
    assert view_of(records, step).finding == finding


@pytest.mark.parametrize(
    ("step", "caption", "legend"),
    [
        (0, "3 unbeaten at the start", ["all level", "yours"]),
        (1, "2 unbeaten after 1 year", ["best record after 1 year", "yours won 0 of 1"]),
        (4, "2 unbeaten after 2 years", ["best record after 2 years", "yours won 3 of 4"]),
    ],
)
def test_each_count_of_funds_names_its_year(step, caption, legend):
    scene = view_of(TWO_PERFECT, step, fund=3).picture
    assert (scene.panels[0].caption, [key.label for key in scene.legend]) == (caption, legend)
    # 1 - (3/4)^3 = 57.8%.
    assert list(labels(scene.panels[0])) == ["58%", "chance that some fund wins both years"]


@pytest.mark.parametrize(
    ("count", "years", "chance"),
    [
        (10, 1, "over 99.9%"),  # 1 - 1/1,024
        (9, 1, "99.8%"),  # 1 - 1/512
        (1, 7, "1 in 128"),
        (1, 19, "1 in 524,288"),
        (1, 20, "1 in 1 million"),  # 1,048,576
        (3000, 32, "1 in 1.4 million"),  # 4,294,967,296 / 3,000
        (1100, 40, "1 in 1 billion"),  # 999,556,025
        (1, 60, "1 in 1.2 quintillion"),
    ],
)
def test_a_chance_is_worded_to_two_digits_at_least(count, years, chance):
    span = "year 1" if years == 1 else f"all {years} years"
    panel = lesson(funds=count, years=years, step=0).view.picture.panels[0]
    assert list(labels(panel)) == [chance, f"chance that some fund wins {span}"]


def test_one_funds_chance_is_exact():
    assert "a perfect record is 1 in 64." in lesson(years=6).view.notes[0]


def test_only_gray_paths_are_said_to_be_thicker_for_more_funds():
    view = view_of(["WWWW", "LWWW", "LLWW", "LLWW"], 2)
    paths = [mark for mark in view.picture.panels[1].marks if isinstance(mark, Line)]

    def width(step):
        own = (path for path in paths if path.color == MUTED)
        return next(p.width for p in own if step in np.reshape(p.path, (-1, 4)).tolist())

    one, two, three = [1, -1, 2, 0], [1, -1, 2, -2], [0, 0, 1, -1]
    assert width(one) < width(two) < width(three)
    assert view.notes[0].endswith("The thicker a gray path, the more funds took it.")


@pytest.mark.parametrize("won", [31, 33, 45, 60])
def test_the_two_forecasts_are_labeled_apart(won):
    panel = view_of([("W" * won).ljust(120, "L")], 60).picture.panels[1]
    # A phone's panel is about this many pixels high, and its labels 13.
    luck, skill = (
        230 * label.y / panel.box.size[1] + label.shift[1]
        for label in (labels(panel)["if luck"], labels(panel)["if skill"])
    )
    assert skill - luck > 15


def test_no_skill_is_forecast_for_a_fund_without_a_lead():
    assert "if skill" not in labels(view_of(["WLWW"], 2).picture.panels[1])


def passes(p_values, alpha):
    return {
        "none": p_values <= alpha,
        "bonferroni": p_values * len(p_values) <= alpha,
        "benjamini-hochberg": false_discovery_control(p_values) <= alpha,
    }


def test_the_three_corrections_are_compared_by_their_errors():
    shown = lesson(part="corrections", alpha=0.2)
    none, strict, ranked = passes(shown.result.p_values, 0.2).values()
    assert shown.view.finding == (
        f"Uncorrected tests pass {none[50:].sum()} irrelevant features, Bonferroni "
        f"{strict[50:].sum()} and Benjamini-Hochberg {ranked[50:].sum()}. They miss "
        f"{50 - none[:50].sum()}, {50 - strict[:50].sum()} and {50 - ranked[:50].sum()} of 50 "
        "real features."
    )


@pytest.mark.parametrize("chosen", ["none", "bonferroni", "benjamini-hochberg"])
def test_each_line_is_named_in_the_legend_and_the_chosen_one_is_solid(chosen):
    view = lesson(part="cutoffs", correction=chosen).view
    panel, named = view.picture.panels[0], {key.glyph: key.label for key in view.picture.legend}
    lines = {
        named[m.dash]: 10 ** np.array(m.path)[:, 1] for m in panel.marks if isinstance(m, Line)
    }
    assert lines == {
        "No correction": pytest.approx([0.05, 0.05]),
        "Bonferroni": pytest.approx([0.00005, 0.00005]),
        "Benjamini-Hochberg": pytest.approx([0.00005, 0.05]),
    }
    assert "the solid line" in view.setup
    assert named["solid"] == panel.title
    assert panel.title.lower().startswith(chosen[:2])
    assert not labels(panel)


def test_with_nothing_real_nothing_is_missed():
    shown = lesson(part="corrections", real=0)
    none, strict, ranked = (passed.sum() for passed in passes(shown.result.p_values, 0.05).values())
    assert shown.view.finding == (
        f"Nothing is real. Uncorrected tests pass {none} features, Bonferroni {strict} and "
        f"Benjamini-Hochberg {ranked}."
    )


@pytest.mark.parametrize(
    ("values", "found", "false", "words"),
    [
        ({"real": 0}, 0, 0, "Benjamini-Hochberg passes no feature at all."),
        (
            {"real": 1, "effect": 3},
            1,
            0,
            "passes 1 feature, and it is real. It finds the only real one.",
        ),
        ({"real": 1, "effect": 0.1}, 0, 0, "no feature at all. It misses the only real one."),
        ({"real": 0, "correction": "none"}, 0, 48, "passes 48 features, all of them irrelevant."),
        ({"effect": 3}, 50, 1, "1 of them irrelevant (2%). It misses none of the 50 real ones."),
        (
            {"real": 0, "hypotheses": 2000, "alpha": 0.001, "correction": "none"},
            0,
            1,
            "Uncorrected testing passes 1 feature, and it is irrelevant.",
        ),
        (
            {"correction": "bonferroni"},
            11,
            0,
            "11 features, all of them real. It misses 39 of the 50 real ones.",
        ),
        (
            {"correction": "none"},
            48,
            46,
            "94 features, 46 of them irrelevant (49%). It misses 2 of the 50 real ones.",
        ),
    ],
)
def test_the_ranking_tells_what_passed(values, found, false, words):
    shown = lesson(part="cutoffs", **values)
    s = shown.settings
    passed = passes(shown.result.p_values, s.alpha)[s.correction]
    assert (passed[: s.real].sum(), passed[s.real :].sum()) == (found, false)
    assert shown.view.finding.endswith(words)


def test_real_features_beyond_those_tested_are_left_out():
    shown = lesson(part="corrections", hypotheses=10, effect=0.6)
    none, strict, ranked = ((~each).sum() for each in passes(shown.result.p_values, 0.05).values())
    assert shown.view.notes[-1] == "Of the 50 real features, 10 are tested."
    assert shown.view.finding == (
        f"All 10 are real. Uncorrected tests miss {none} features, Bonferroni {strict} and "
        f"Benjamini-Hochberg {ranked}."
    )


def test_why_promises_no_false_discovery_in_any_one_sample():
    samples = [passes(feature_p_values(1000, 50, 1, seed), 0.05) for seed in range(40)]
    ranked = np.array([sample["benjamini-hochberg"] for sample in samples])
    strict = np.array([sample["bonferroni"] for sample in samples])
    false = ranked[:, 50:].sum(axis=1)
    why = " ".join(LESSON.why.split())
    assert "one sample may have none, and the next several" in why
    assert false[0] == 0 < 3 <= false.max()
    assert "That takes in all that Bonferroni passes" in why
    assert (ranked >= strict).all()
    assert strict[:, 50:].any(axis=1).mean() < (false > 0).mean()


def test_the_questions_map_numbers_to_options():
    five_years, none_real = LESSON.questions
    assert [five_years.decide({"perfect": n}) for n in (9, 10, 100, 101)] == [0, 1, 1, 2]
    passed = [{"false_discoveries": {"benjamini-hochberg": n}} for n in (0, 20, 100)]
    assert [none_real.answer(numbers) for numbers in passed] == list(none_real.options)
