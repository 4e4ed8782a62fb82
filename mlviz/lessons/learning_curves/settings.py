"""The settings that the lesson's three parts share."""

from dataclasses import dataclass

from mlviz.errors import InputError
from mlviz.frame import sources
from mlviz.frame.plane_settings import flipped_setting
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.learning_curves.compute.figure2 import SIZES, STORED_RUNS
from mlviz.lessons.learning_curves.compute.rule_concepts import MAX_NOISE, RULE_COUNT, RULE_LENGTH
from mlviz.settings import BaseSettings, choice, during, flag, several, whole

PARTS = {"curves": "Bayes against rules", "rules": "True and learned rules", "data": "Any data"}
LIVE_RUNS = 10
RUNS = {"auto": "Automatic"} | {str(n): f"{n}, live" for n in (3, LIVE_RUNS, 30, 100)}
MAX_RULES = 256
MAX_CURVES = 300
on_concepts, on_data = during("curves", "rules"), during("data")


def like_the_stored(s: "Settings") -> bool:
    """Whether the stored runs are of the experiment that is asked for."""
    concepts = s.rule_count, s.rule_length, s.noise
    return s.part == "curves" and s.runs == "auto" and concepts == (RULE_COUNT, RULE_LENGTH, 0)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("curves", PARTS, "Part", resets=("runs",))
    rule_count: int = whole(
        RULE_COUNT,
        1,
        MAX_RULES,
        "Rules in a concept",
        [2**power for power in range(9)],
        help="An example is positive if it meets any one of them.",
        when=on_concepts,
        resets=("page",),
    )
    rule_length: int = whole(
        RULE_LENGTH,
        1,
        16,
        "Conditions in a rule",
        help="About this many: rules differ, and each has at least one.",
        when=on_concepts,
        resets=("page",),
    )
    noise: float = flipped_setting(
        0,
        MAX_NOISE,
        help="The chance that a training example has the wrong class. Test examples never do.",
        when=on_concepts,
    )
    data: str = choice(
        "circles", sources.AndClassSets(sources.GENERATED | sources.REAL), "Data", when=on_data
    )
    learners: tuple[str, ...] = several(
        ("naive-bayes", "tree", "5-nn"), LEARNER_NAMES, "Learners", when=on_data
    )
    runs: str = choice(
        "auto",
        RUNS,
        "Runs",
        help=f"Automatic shows {STORED_RUNS} stored runs for the opening view, and computes "
        f"{LIVE_RUNS} live for any other. More runs take longer and shorten the whiskers.",
        when=during("curves", "data"),
    )
    resample: bool = flag(
        False,
        "Resample the stored runs",
        help="Picks among the stored runs at random, with repeats, to show how much their mean "
        "could vary. Each seed picks anew; nothing is trained.",
        when=like_the_stored,
    )
    size: int = whole(SIZES[-1], SIZES[0], SIZES[-1], "Training examples", SIZES, view_only=True)
    page: int = whole(1, 1, MAX_RULES, "Page of rules", view_only=True)

    @property
    def live_runs(self) -> int:
        return LIVE_RUNS if self.runs == "auto" else int(self.runs)

    def check(self) -> None:
        if on_data(self) and self.live_runs * len(self.learners) > MAX_CURVES:
            raise InputError(
                f"{self.live_runs} runs allow at most {MAX_CURVES // self.live_runs} learners. "
                "Ask for fewer runs or fewer learners."
            )
