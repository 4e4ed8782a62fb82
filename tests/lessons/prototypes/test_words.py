import math
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import mlviz
from mlviz.figures.scene import Label, Line
from mlviz.figures.theme import FOCUS
from mlviz.lessons.prototypes import LESSON, Settings, arrivals, words

run = cache(LESSON.run)


def seen(**values):
    settings = Settings(**values)
    result = run(settings.for_run())
    return result, LESSON.view(settings, result)


def guess_line(panel):
    (line,) = (mark for mark in panel.marks if isinstance(mark, Line) and mark.color == FOCUS)
    return line


def test_a_guess_that_ends_on_a_hollow_example_is_dotted_and_explained():
    result, view = seen(step=46)
    step, panel = result.traces["ib3"].steps[45], view.picture.panels[2]
    assert step.neighbor in step.kept
    assert step.neighbor not in step.used
    assert guess_line(panel).dash == "dot"
    assert panel.note == "A random one guessed; then it accepted 1"
    assert view.finding == (
        "IB3 had no accepted example, so a random stored one guessed. "
        "After example 46 it accepts 1 of its 19, and uses no other."
    )


def test_falling_back_on_all_that_is_stored_is_explained():
    _, view = seen(step=47)
    panel = view.picture.panels[2]
    assert "None is accepted any more" in panel.note
    assert "stores 20 · uses 20" in panel.caption
    assert view.finding == (
        "After example 47, IB3 accepts none. "
        "Its regions use all that it stores, and a random one makes the next guess."
    )


def wilson(hits, tries, z=1.645):
    if not tries:
        return 0, 1
    p, spread = hits / tries, z * z / tries
    reach = z * math.sqrt(p * (1 - p) / tries + spread / tries / 4)
    return (p + spread / 2 - reach) / (1 + spread), (p + spread / 2 + reach) / (1 + spread)


def accepted_by_step(result):
    """Worked from the formula in why.md, given only what was stored and who guessed."""
    plane, steps = result.stream.plane, result.traces["ib3"].steps
    hits, tries, accepted = Counter(), Counter(), [set()]
    for row, (before, step) in enumerate(pairwise(steps), 1):
        gaps = np.hypot(*(plane.points - plane.points[row]).T)
        tried = [e for e in before.kept if gaps[e] <= gaps[step.neighbor]]
        tries.update(tried)
        hits.update(e for e in tried if plane.classes[e] == plane.classes[row])
        luck = [wilson(count, row + 1)[1] for count in np.bincount(plane.classes[: row + 1])]
        accepted.append(
            {e for e in step.kept if wilson(hits[e], tries[e])[0] > luck[plane.classes[e]]}
        )
    return accepted


def test_ib3s_note_follows_its_records_at_every_step():
    result, _ = seen()
    accepted, steps, said = accepted_by_step(result), result.traces["ib3"].steps, set()
    assert words.trial_note(steps[0]) == "None is accepted yet, so it uses all"
    for (before, after), step in zip(pairwise(accepted), steps[1:], strict=True):
        note = {
            (False, False): "None accepted: a random one guessed; regions use all",
            (False, True): f"A random one guessed; then it accepted {len(after)}",
            (True, False): "None is accepted any more, so it uses all",
            (True, True): "The one that made the guess is no longer accepted"
            * (step.neighbor not in after),
        }[bool(before), bool(after)]
        assert words.trial_note(step) == note
        said.add(note.rstrip("0123456789"))
    assert len(said) == 5


def test_a_forgotten_newcomer_does_not_look_stored_on_trial():
    result, view = seen(step=46)
    spot = result.stream.plane.points[45]
    for panel in view.picture.panels[1:3]:
        *_, newcomer, fate = panel.marks
        assert (fate.text, newcomer.hollow) == ("right: forgotten", False)
        assert np.array_equal(newcomer.points, [spot])
    assert guess_line(view.picture.panels[1]).dash == "solid"


def ib2_by_hand(stream, arrived):
    points, classes, kept = stream.plane.points, stream.plane.classes, [0]
    for row in range(1, arrived):
        if classes[min(kept, key=lambda e: math.dist(points[e], points[row]))] != classes[row]:
            kept.append(row)
    return kept


def test_a_flipped_label_is_said_to_be_picked_up_only_if_ib2_stores_it():
    stream = seen()[0].stream
    kept = ib2_by_hand(stream, 200)
    for stored, said in (
        (True, "has a flipped label, and IB2 picks it up"),
        (False, "is flipped, but"),
    ):
        row = next(row for row in range(9, 200, 10) if (row in kept) == stored)
        finding, hoarded = seen(step=row + 1)[1].finding, sum(e % 10 == 9 for e in kept if e <= row)
        assert finding.startswith(f"Example {row + 1} {said}")
        assert f"Of the {(row + 1) // 10} flipped, IB2 uses {hoarded};" in finding


@pytest.mark.parametrize(
    ("step", "opening"),
    [
        (9, "Of 9 examples, none flipped, IB2 stores {};"),
        (151, "After 151 examples, IB2 stores {} and IB3 stores "),
    ],
)
def test_the_finding_counts_what_is_stored_at_its_own_step(step, opening):
    result, view = seen(step=step)
    stored = len(ib2_by_hand(result.stream, step))
    assert view.finding.startswith(opening.format(stored))
    assert view.picture.panels[1].caption.startswith(f"stores {stored} ")
    assert view.picture.panels[3].note == "Clustered at example 150" * (step == 151)


def test_a_new_order_is_compared_with_the_first():
    (first, _), (second, view) = seen(n=20), seen(n=20, order=1)
    old, new = (
        {tuple(each.stream.plane.points[row]) for row in ib2_by_hand(each.stream, 20)}
        for each in (first, second)
    )
    assert view.finding == (
        f"Same examples, new order: IB2 stores {len(new)}. "
        f"In the first order it stored {len(old)}, and the two sets share {len(old & new)}."
    )


def test_a_shuffle_that_changes_nothing_is_not_called_a_new_order():
    first, said = seen(n=2)[0].stream.plane.points, set()
    for result, view in (seen(n=2, order=order) for order in range(1, 6)):
        changed = not np.array_equal(result.stream.plane.points, first)
        assert ("new order" in view.finding) == changed
        said.add(changed)
    assert said == {True, False}


def test_examples_that_never_arrive_are_owned(monkeypatch):
    monkeypatch.setattr(arrivals, "MOST_EXAMPLES", 5)
    view = mlviz.lesson("prototypes", n=8).view
    assert view.notes[-1] == "Only 5 of the 8 training examples arrive."


def test_a_small_table_states_the_flips_and_the_clusters_that_it_really_has():
    result, view = seen(part="storage", n=20)
    # Each of ten folds trains on 18 rows, of which only the tenth is flipped.
    assert f"{1 / 18:.0%} of the training labels flipped" in view.setup
    labels = [mark.text for mark in view.picture.panels[0].marks if isinstance(mark, Label)]
    assert labels[:5] == ["2 clusters", "4", "8", "16", "18"]
    ib2 = result.instances["ib2"]
    assert (
        f"IB2 gets {ib2.score.accuracy:.0%}, storing {ib2.count / 18:.0%} as much" in view.finding
    )


def test_a_count_of_clusters_leans_away_from_ib3s_line():
    marks = seen(part="storage", n=20)[1].picture.panels[0].marks
    *counts, _, _, ib3 = (mark for mark in marks if isinstance(mark, Label))
    assert ib3.text == "IB3"
    assert [np.sign(c.shift[1]) for c in counts] == [1 if c.y > ib3.y else -1 for c in counts]


def test_the_questions_options_meet_where_they_say():
    counts = ({"flipped": 40, "ib2": {"flipped_stored": n}} for n in (9, 10, 20, 21))
    assert list(map(LESSON.questions[0].decide, counts)) == [0, 1, 1, 2]
