"""What the page says once an example has arrived, and each learner has dealt with it."""

from collections.abc import Mapping

import numpy as np

from mlviz.frame.view import Numbers
from mlviz.learners.neighbors.incremental import Step
from mlviz.lessons.prototypes.compute.arrivals import Stream, Trace

# From about here on, IB3 has had time to judge what it stores.
LONG_RUN = 500


def trial_note(step: Step) -> str:
    """Why IB3's panel is not simply its accepted examples, one of which made the guess."""
    if step.neighbor is None:
        return "None is accepted yet, so it uses all"
    if step.none_accepted and step.drawn_at_random:
        return "None accepted: a random one guessed; regions use all"
    if step.none_accepted:
        return "None is accepted any more, so it uses all"
    if step.drawn_at_random:
        return f"A random one guessed; then it accepted {len(step.used)}"
    if step.neighbor not in step.used:
        return "The one that made the guess is no longer accepted"
    return ""


def finding(
    stream: Stream, traces: Mapping[str, Trace], numbers: Numbers, now: Numbers, arrived: int
) -> str:
    """`now` has each learner's counts after so many examples have `arrived`."""
    ib2, ib3, row = now["ib2"], now["ib3"], arrived - 1
    flips, done = now["ib1"]["flipped_stored"], arrived == numbers["examples"]
    if arrived == 1:
        return "With nothing to compare it to, every learner stores the first example."
    # A shuffle of a few examples may leave them as they were.
    if done and (np.diff(stream.identity) < 0).any():
        first = numbers["ib2_first_order"]
        return (
            f"Same examples, new order: IB2 stores {ib2['stored']:,}. In the first order it stored "
            f"{first['stored']:,}, and the two sets share {first['in_common']:,}."
        )
    hoard = (
        f"Of the {flips:,} flipped, IB2 uses {ib2['flipped_used']:,}; "
        f"IB3 stores {ib3['flipped_stored']:,} and uses {ib3['flipped_used']:,}."
    )
    if stream.flipped[row] and not (done and arrived >= LONG_RUN):
        if row in traces["ib2"].steps[row].kept:
            return f"Example {arrived:,} has a flipped label, and IB2 picks it up. {hoard}"
        return f"Example {arrived:,} is flipped, but IB2 guessed that very label. {hoard}"
    if turn := _turn(traces["ib3"].steps[row], arrived):
        return turn
    if flips:
        stores = f"IB2 stores {ib2['stored']:,} and IB3 stores {ib3['stored']:,}"
        return f"After {arrived:,} examples, {stores}. {hoard}"
    return (
        f"Of {arrived:,} examples, none flipped, IB2 stores {ib2['stored']:,}; "
        f"IB3 stores {ib3['stored']:,} and uses {ib3['used']:,}."
    )


def _turn(step: Step, arrived: int) -> str:
    """For a step at which IB3 gains its first accepted example, or loses its last."""
    if step.drawn_at_random == step.none_accepted:
        return ""
    if step.none_accepted:
        return (
            f"After example {arrived:,}, IB3 accepts none. "
            "Its regions use all that it stores, and a random one makes the next guess."
        )
    return (
        "IB3 had no accepted example, so a random stored one guessed. "
        f"After example {arrived:,} it accepts {len(step.used):,} of its {len(step.kept):,}, "
        "and uses no other."
    )
