"""The learners on show, and how those that are there twice are told apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlviz.frame.learner_words import IN_A_SENTENCE
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.frontiers.knobs import KERNELS, KNOBS, knobs_in
from mlviz.settings import BaseSettings
from mlviz.wording import listed


@dataclass(frozen=True, eq=False)
class Slot:
    panel: int
    id: str
    # In `numbers`: the id, with the panel's number if the learner is there twice.
    key: str
    # The value of each knob that matters to it, the main one first.
    knobs: Mapping[str, Any]
    # Those in which it differs from a twin, the most varied first.
    varied: Sequence[str]
    # What tells it from its twins, in words.
    mark: str

    @property
    def name(self) -> str:
        return ", ".join(filter(None, [LEARNER_NAMES[self.id], self.mark]))

    @property
    def in_a_sentence(self) -> str:
        return f"{IN_A_SENTENCE[self.id]} ({self.mark})" if self.mark else IN_A_SENTENCE[self.id]

    @property
    def in_sight(self) -> str | None:
        """The knob that has a slider over the panel."""
        return next((k for k in [*self.varied, *self.knobs] if KNOBS[k].spread), None)


def knob_words(settings: BaseSettings, knob: str, value: Any) -> str:
    if knob == "kernel":
        return f"{KERNELS[value] if value == 'rbf' else KERNELS[value].lower()} kernel"
    if knob == "metric":
        return f"{value.capitalize()} distance"
    return (
        f"{knob_label(settings, knob)} = {value if isinstance(value, str) else format(value, 'g')}"
    )


def knob_label(settings: BaseSettings, knob: str) -> str:
    return settings.declared()[f"{knob}1"].label


def slots(settings: BaseSettings, learners: Sequence[str]) -> list[Slot]:
    ids = dict(enumerate(learners, 1))
    knobs = {p: {k: settings.value(f"{k}{p}") for k in knobs_in(settings, p)} for p in ids}
    found = []
    for panel, id in ids.items():
        own, twins = knobs[panel], [knobs[other] for other in ids if ids[other] == id]
        if len(twins) == 1:
            found.append(Slot(panel, id, id, own, [], ""))
            continue
        kinds = {k: len({twin[k] for twin in twins if k in twin}) for k in own}
        varied = sorted((k for k in own if kinds[k] > 1), key=lambda k: -kinds[k])
        is_unique = twins.count(own) == 1
        mark = (
            listed(knob_words(settings, k, own[k]) for k in varied)
            if is_unique
            else f"panel {panel}"
        )
        found.append(Slot(panel, id, f"{id}@{panel}", own, varied, mark))
    return found


def spread_knob(shown: Sequence[Slot]) -> str | None:
    """The number knob, if any, that has another value in each panel while all else is the same."""
    first = shown[0]
    if (
        any(slot.id != first.id or slot.varied != first.varied for slot in shown)
        or len(first.varied) != 1
    ):
        return None
    (knob,) = first.varied
    return (
        knob if KNOBS[knob].spread and len({s.knobs[knob] for s in shown}) == len(shown) else None
    )
