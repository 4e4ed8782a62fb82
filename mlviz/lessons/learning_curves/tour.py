"""The tour, and the challenge."""

from mlviz.figures.scene import Button, Label, Line
from mlviz.frame.lesson import Question
from mlviz.frame.look import TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.frame.view import Numbers

FEW_RULES = {"part": "rules", "rule_count": 4, "rule_length": 4}
CROSSOVER = [the(Line, name="Crossover"), the(Label, text="Crossover")]
BAYES, RULES = the(Line, name="Bayes"), the(Line, name="C4.5")


def _found(n: Numbers) -> int:
    return n["found_exactly"][n["sizes"].index(n["size"])] if n["size"] in n["sizes"] else 0


TOUR = [
    Step(
        "Train a learner on a few examples, and test it on new ones; then do it "
        "again with more, and more again. [The line] through its scores is a "
        "learning curve.",
        {"part": "data", "learners": "tree"},
        Look(mark=the(Line)),
        reads="This one goes from {accuracy.tree.0:%} to {accuracy.tree.-1:%}.",
    ),
    Step(
        "Now let the truth be a few [true rules], such as “x3 is 1 and x7 is 0”. The "
        "learner C4.5 looks for rules, so its assumption is exactly right. It shows "
        "its closest guess for each.",
        FEW_RULES | {"size": 10},
        Look(mark=the(TITLE, "true"), hide=the(Button)),
        free=["size"],
        do="Press ▶ to give it more examples, until it has found a rule exactly.",
        goal=lambda n: n["size"] > 10 and _found(n) > 0,
        done="With {size} examples it recovers some of the truth itself.",
    ),
    Step(
        "With {rule_count} true rules the job is much harder, and [the rule "
        "learner's curve] climbs slowly. Naive Bayes is a far simpler learner, which "
        "cannot even express these rules.",
        {},
        Look(mark=RULES, hide=[BAYES, the(Label, text="Bayes"), *CROSSOVER]),
        ask=Question(
            "ahead-at-a-hundred",
            "Which does better with 100 examples?",
            ["The rule learner", "Naive Bayes"],
            {},
            lambda n: int(n["naive_bayes"][2] > n["c45_rules"][2]),
            expected="Naive Bayes",
            because="[Naive Bayes] has few numbers to estimate, so a little data goes a long "
            "way. At 100 examples it scores {naive_bayes.2:%}, and the rules "
            "{c45_rules.2:%}.",
        ),
        then=Look(mark=BAYES, hide=CROSSOVER),
    ),
    Step(
        "Further right, naive Bayes levels off: more data cannot mend a wrong "
        "assumption. The rules keep climbing, and pass it at [the crossover].",
        {},
        Look(mark=CROSSOVER),
        reads="They end ahead, {c45_rules.-1:%} to {naive_bayes.-1:%}.",
        holds=lambda n: bool(n["crossover"]),
    ),
    Step(
        "Which learner is best depends on how much data you have. With little, a "
        "simple learner with a wrong assumption can beat a flexible one with the "
        "right assumption. So compare [whole curves], not single scores.",
        {},
        Look(mark=[BAYES, RULES]),
        holds=lambda n: bool(n["crossover"]),
    ),
]

CHALLENGES = [
    Challenge(
        "find-every-rule",
        "Set up a truth of at least 2 rules, all of which the learner finds exactly.",
        {"part": "rules", "rule_count": 4, "rule_length": 8, "size": 10},
        ["rule_count", "rule_length", "size"],
        lambda n: _found(n) == n["true_rules"] >= 2,
        hint="A short rule is met by many examples, and a long one by hardly any. Give it plenty.",
        done="From {size} examples it found all {true_rules}. A right assumption pays off "
        "once there is enough data.",
    )
]
