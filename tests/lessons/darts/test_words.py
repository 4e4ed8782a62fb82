import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from scipy.stats import ttest_rel

import mlviz
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.experiments.bias_variance import Decomposition
from mlviz.figures.scene import Dots, Label, Line
from mlviz.figures.theme import BIAS
from mlviz.lessons.darts import LESSON, sweep
from mlviz.lessons.darts.compute.curve_refits import TRUTH, CurveTrial, refit_curves
from mlviz.lessons.darts.sums import adding_up, zero_one_sum


def darts(data=None, **settings):
    return mlviz.lesson("darts", data, **settings)


def panel(shown, id):
    return next(panel for panel in shown.view.picture.panels if panel.id == id)


def labels(shown, id):
    return [mark.text for mark in panel(shown, id).marks if isinstance(mark, Label)]


def notes(shown):
    return " ".join(shown.view.notes)


def crosses(shown, id):
    marks = panel(shown, id).marks
    return sum(len(m.points) for m in marks if isinstance(m, Dots) and m.shape == "x")


def run_errors(learner, knob, n, noise):
    """Each fit's squared error on a new noisy example."""
    curves = refit_curves(CurveTrial(learner, knob, n, noise, 0)).curves
    return noise**2 + ((curves - TRUTH) ** 2).mean(axis=1)


def figures(text):
    """Those with decimals, exactly as written."""
    return [Decimal(n.replace("−", "-")) for n in re.findall(r"−?\d+\.\d+", text)]


@pytest.mark.parametrize("settings", [{}, {"data": "wine"}])
def test_the_classifiers_sums_add_up_in_the_bars_and_the_finding(settings):
    shown = darts(part="classes", **settings)
    said = figures(shown.view.finding)
    for slot, (said_bias, net) in zip(("learner1", "learner2"), (said[:2], said[2:]), strict=True):
        bias, hurts, helps, error = figures(" ".join(labels(shown, f"split-{slot}")))
        assert (said_bias, net) == (bias, hurts - helps)
        assert bias + net == error
        answers = np.array([fit.predictions for fit in shown.result.refits[slot].fits])
        wrong = answers != shown.result.samples.truth
        biased = (answers.mean(axis=0) > 0.5) != shown.result.samples.truth
        true = [biased, wrong & ~biased, ~wrong & biased, wrong]
        for figure, share in zip((bias, hurts, helps, error), true, strict=True):
            assert float(figure) == pytest.approx(100 * share.mean(), abs=0.1)


@pytest.mark.parametrize("noise", [0.15, 0.4])
def test_the_sweeps_sum_adds_up_at_every_step_and_is_the_bars_label(noise):
    for k in (100, 70, 50, 30, 20, 10, 5, 2, 1):
        shown = darts(part="sweep", k=k, noise=noise)
        error, *terms = figures(shown.view.finding)
        assert sum(terms) == error
        true = [shown.numbers[term] for term in ("noise", "bias", "variance")]
        assert list(map(float, terms)) == pytest.approx(true, abs=0.001)
        assert str(error) in labels(shown, "split")


@pytest.mark.parametrize("noise", [0.15, 0.4, 0.65])
def test_every_row_of_the_boards_table_adds_up(noise):
    [table] = darts(noise=noise).view.details
    rows = table.rows.iloc[:, 3:].map(Decimal)
    assert (rows.iloc[:, :3].sum(axis=1) == rows.iloc[:, 3]).all()
    assert rows["Noise"].nunique() == 1


def test_rounded_terms_add_up_stay_close_and_keep_their_signs():
    # Whole halves of the last digit, where rounding is at its most awkward, and any other values.
    rng = np.random.default_rng(0)
    for terms in [*rng.integers(6, size=(500, 3)) / 2000, *rng.random((500, 3))]:
        terms *= (1, 1, rng.choice([-1, 1]))
        *shown, total = adding_up(*terms, 3)
        assert sum(Decimal(str(term)) for term in shown) == Decimal(str(total))
        assert total == pytest.approx(terms.sum(), abs=0.000501)
        assert (np.abs(shown - terms) < 0.000999).all()
        assert (shown * terms >= 0).all()


def test_terms_that_add_up_anyway_are_rounded_as_usual():
    assert adding_up(0.1601, 0.0014, 0.1557, 3) == [0.16, 0.001, 0.156, 0.317]


def test_a_tiny_error_does_not_read_as_none_and_net_variance_may_be_negative():
    assert zero_one_sum(Decomposition(0.0002, 0, 0.0002))["error"] == "0.02%"
    assert zero_one_sum(Decomposition(0.2, 0.25, -0.05, 0.08))["net"] == "−5.0%"


@pytest.mark.parametrize(
    ("noise", "says", "title"),
    [
        (0, "With no noise, even 1-NN is steady", "low"),
        (0.25, "With so little noise, even 1-NN is steady (sd 0.25)", "low"),
        (0.3, "1-NN is right on average, but unsteady (sd 0.30)", "high"),
    ],
)
def test_1nn_is_as_unsteady_as_the_noise_that_it_copies(noise, says, title):
    shown = darts(noise=noise, seed=2)
    assert says in shown.view.finding
    assert panel(shown, "board-1-nn").title == f"Low bias, {title} variance"
    assert shown.result.value["1-nn"].curves.std(axis=0).mean() == pytest.approx(noise, abs=0.01)


@pytest.mark.parametrize("noise", [0, 1])
def test_250nn_is_steady_but_wrong_and_1nn_right_on_average_at_any_noise(noise):
    shown = darts(noise=noise)
    assert shown.view.finding.startswith("250-NN is steady but wrong")
    assert panel(shown, "board-250-nn").title == "High bias, low variance"
    assert panel(shown, "board-1-nn").title.startswith("Low bias")


@pytest.mark.parametrize("thrown", [3, 100])
def test_the_red_line_is_spoken_of_as_there_only_when_it_is(thrown):
    shown = darts(thrown=thrown)
    drawn = any(isinstance(m, Line) and m.color == BIAS for m in panel(shown, "board-3-nn").marks)
    assert drawn == ("The red line's" in notes(shown)) != ("Once all" in notes(shown))


@pytest.mark.parametrize(
    ("settings", "says", "tied"),
    [
        ({"k": 10}, "The error is lowest here.", [10]),
        ({"k": 1}, "The error is lowest at k = 10.", [10]),
        (
            {"k": 100, "noise": 0, "n": 500},
            "The error is lowest from k = 20 to 1 alike.",
            [20, 10, 5, 2, 1],
        ),
        ({"k": 1, "noise": 0}, "The error is lowest at k = 2 and 1 alike.", [2, 1]),
    ],
)
def test_errors_that_read_the_same_are_all_lowest(settings, says, tied):
    shown = darts(part="sweep", **settings)
    s = shown.settings
    errors = {k: run_errors("knn", k, s.n, s.noise).mean().round(3) for k in sweep.STOPS["k"]}
    assert [k for k in errors if errors[k] == min(errors.values())] == tied
    assert shown.view.finding.endswith(says)


@pytest.mark.parametrize(("n", "luck"), [(500, True), (10, False)])
def test_more_data_is_not_said_to_hurt_1nn_when_the_gap_could_be_luck(n, luck):
    shown = darts(part="sweep", sweep="size", k=1, n=n)
    here, best = (run_errors("knn", 1, size, 0.4) for size in (n, shown.numbers["best"]))
    assert here.mean() > best.mean()
    assert (ttest_rel(here, best).pvalue > 0.05) == luck
    assert shown.view.finding.endswith("but that gap could be luck.") == luck


@pytest.mark.parametrize(("n", "where"), [(50, "here"), (4, "at 50 examples")])
def test_a_small_sets_lucky_lead_over_the_largest_is_owned_up_to_at_any_step(n, where):
    shown = darts(part="sweep", sweep="size", k=1, n=n, noise=0.5)
    small, large = (run_errors("knn", 1, size, 0.5) for size in (50, 500))
    assert small.mean() < large.mean() and ttest_rel(small, large).pvalue > 0.05
    assert shown.view.finding.endswith(f"lowest {where}, but its lead over 500 could be luck.")


def test_a_huge_error_is_given_roughly_with_no_sum_and_is_not_put_down_to_luck():
    shown = darts(part="sweep", learner="polynomial", degree=15, n=10)
    curves, errors = shown.result.chosen.curves, run_errors("polynomial", 15, 10, 0.4)
    assert f"{errors.mean():.1e}" == "1.7e+15"
    assert shown.view.finding == (
        "At degree 15, the error is about 1.7 × 10¹⁵, and variance makes "
        f"{curves.var(axis=0).mean() / errors.mean():.0%} of it. "
        "The error is lowest at degree 1."
    )
    assert np.sort(errors)[-5:].sum() > errors.sum() / 2
    assert "Its 5 wildest fits make most of it" in notes(shown)
    assert f"{crosses(shown, 'board')} darts did. The darts' center is out of view too" in notes(
        shown
    )
    assert "10 examples limit the degree to 9." in shown.view.notes


def test_a_tall_bar_is_not_blamed_on_a_few_fits_that_do_not_make_it():
    shown = darts(part="sweep", learner="polynomial", degree=2, n=4, noise=0)
    errors = run_errors("polynomial", 2, 4, 0)
    assert np.sort(errors)[-5:].sum() < errors.sum() / 2
    assert "▲ is too tall" in notes(shown)
    assert "wildest" not in notes(shown)


def test_one_stray_dart_is_counted_once_it_is_thrown():
    shown = darts(part="sweep", noise=1, dart=1)
    assert crosses(shown, "board") == 1
    assert shown.view.notes[-1].endswith("flew out of view: 1 dart did.")
    assert (
        panel(shown, "fits").caption
        == f"misses by {(run_errors('knn', 5, 100, 1)[0] - 1) ** 0.5:.3f}"
    )
    assert "root mean square" in notes(shown)
    for thrown in (1, 100):
        shown = darts(noise=1, thrown=thrown)
        drawn = sum(crosses(shown, f"board-{id}") for id in shown.numbers["boards"])
        assert (f"{drawn} darts did" in notes(shown)) == (thrown == 100) == (drawn > 0)


def test_a_dart_past_the_last_ring_is_counted_only_if_it_is_out_of_view():
    shown = darts(part="sweep", k=1, noise=0.7)
    spots, edge = shown.result.chosen.board.darts, sweep.RINGS.reach
    unseen = np.sum(abs(spots).max(axis=1) > edge)
    assert unseen == crosses(shown, "board") < np.sum(np.hypot(*spots.T) > edge)
    assert f"flew out of view: {unseen} darts did." in notes(shown)


@pytest.mark.parametrize("noise", [0, 0.4, 1])
def test_each_boards_title_follows_the_notes_rule_for_high(noise):
    shown = darts(noise=noise)
    assert "High means a bias or sd over 0.25." in notes(shown)
    for id, refits in shown.result.value.items():
        squares = (refits.curves.mean(axis=0) - TRUTH) ** 2, refits.curves.var(axis=0)
        bias, sd = ("high" if round(s.mean() ** 0.5, 2) > 0.25 else "low" for s in squares)
        assert panel(shown, f"board-{id}").title.lower() == f"{bias} bias, {sd} variance"


def test_the_forests_note_counts_its_trees():
    shown = darts(part="sweep", sweep="size")
    view = LESSON.view(replace(shown.settings, learner="forest"), shown.result)
    assert "The forest averages 10 trees, each fitted on a resample." in view.notes


def test_setosa_is_owned_up_to_as_leaving_no_error_to_split():
    shown = darts("iris", part="classes")
    samples = shown.result.samples
    fits = [fit for each in shown.result.refits.values() for fit in each.fits]
    assert all((fit.predictions == samples.truth).all() for fit in fits)
    assert shown.view.finding.startswith("No fit of either learner makes a mistake on the 45 test")
    assert "setosa and the rest" in notes(shown)


def test_the_finding_says_when_it_speaks_of_darts_not_yet_thrown():
    assert darts(part="classes", thrown=3).view.finding.startswith("Over all 50 fits: Logistic")


def test_a_picked_dart_gives_its_own_error_and_no_advice_to_edit():
    shown = darts(part="classes", dart=7)
    one, two = (
        np.mean(each.fits[6].predictions != shown.result.samples.truth)
        for each in shown.result.refits.values()
    )
    assert shown.view.finding == (
        f"On dart 7, logistic regression gets {one:.1%} of the test examples wrong, "
        f"and the tree {two:.1%}."
    )
    assert not shown.view.picture.editor
    assert "Edit" not in notes(shown)
    assert "Edit those shown" in notes(darts(part="classes"))


def test_notes_tell_of_a_limited_k_and_of_fits_that_did_not_settle():
    spots = np.array([(0.1, 0.1), (0.2, 0.9), (0.8, 0.2), (0.9, 0.8), (0.5, 0.5), (0.4, 0.6)])
    points = f"{encode_points(spots, np.array([0, 1] * 3))}.{ALL_ERASED}"
    settings = LESSON.settings(part="classes", points=points, learner2="5-nn", draft=True)
    result = LESSON.run(settings)
    first = result.refits["learner1"]
    stuck = replace(first, fits=[replace(first.fits[0], unsettled=True), *first.fits[1:]])
    view = LESSON.view(settings, replace(result, refits={**result.refits, "learner1": stuck}))
    assert "k is limited to the 4 training examples." in view.notes
    assert (
        "Logistic regression used up its steps before it settled, in 1 of its 4 fits." in view.notes
    )


@pytest.mark.parametrize(("variance", "place"), [(0.1, 0), (0.5, 1), (1, 2)])
def test_the_question_is_decided_by_the_ratio_of_the_variances(variance, place):
    numbers = {"variance": variance, "sweep": {"values": [20, 50], "variance": [9, 1]}}
    assert LESSON.questions[0].decide(numbers) == place
