"""Tests what the lessons assert, in their prose, questions and tours, over many seeds."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from mlviz.frame.lesson import Claim, Lesson
from mlviz.frame.view import Numbers
from mlviz.outcome import run_lesson


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    held: int
    seeds: int

    @property
    def passed(self) -> bool:
        """A claim may fail on one seed in twenty."""
        return self.seeds - self.held <= self.seeds // 20


def verdicts(lesson: Lesson, seeds: int) -> Iterator[Verdict]:
    runs: dict[str, list[Numbers]] = {}
    for claim in lesson.all_claims:
        key = json.dumps(claim.settings, sort_keys=True)
        if key not in runs:
            views = ({**claim.settings, "seed": seed} for seed in range(seeds))
            runs[key] = [run_lesson(lesson, values).facts for values in views]
        yield Verdict(claim, sum(bool(claim.holds(numbers)) for numbers in runs[key]), seeds)
