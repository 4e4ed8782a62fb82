"""What the page says of 1-NN and its rivals. Learners are ranked by the figures on the chart."""

from collections.abc import Mapping, Sequence

from mlviz.experiments.cross_validation import FOLDS
from mlviz.frame.learner_words import IN_A_SENTENCE
from mlviz.frame.sources import is_brought
from mlviz.frame.view import Numbers
from mlviz.lessons.testbeds.settings import ALWAYS, NONE, TESTBEDS, Settings
from mlviz.settings import quoted
from mlviz.wording import as_shown, capitalized, highest, listed, percent, shortened

NAMES = IN_A_SENTENCE | {"majority": "the default"}
SHORT = {"wisconsin": "cancer", "heart": "heart", "tumor": "tumor"}


def _brought(n: Numbers) -> str:
    return next(filter(is_brought, n["folds"]), "")


def setup(n: Numbers) -> str:
    first = TESTBEDS[0]
    how = f"{n['repeats'][first]} {'stored' if first in n['stored'] else 'live'} repeats"
    if own := _brought(n):
        fewer = f" of {n['folds'][own]} folds" if n["folds"][own] < FOLDS else ""
        if fewer or n["stored"]:
            how += f", and {n['repeats'][own]} live repeats{fewer} on your table"
    return (
        f"1-NN and its rivals, by {FOLDS}-fold cross-validation: {how}. "
        "◆ is the figure in a UW-Madison lecture."
    )


def finding(s: Settings, names: Mapping[str, str], n: Numbers) -> str:
    told = TESTBEDS if s.data == NONE else (s.data,)
    if any(len(n["accuracy"][name]) < len(s.compared) for name in told):
        return "1-NN and its rivals are being tested."
    shown = {name: {id: as_shown(a) for id, a in n["accuracy"][name].items()} for name in told}
    if s.data == NONE:
        return _on_the_testbeds(shown, names)
    if n["classes"][s.data] == 1:
        return "Every row of your table has the same class, so there is nothing to learn."
    return f"On {shortened(names[s.data], 30)}, {_on_one_set(shown[s.data])}."


def _leaders(row: Mapping[str, float]) -> str:
    best = highest(row)
    verb = "gets" if len(best) == 1 else "get"
    return f"{listed(NAMES[id] for id in best)} {verb} {percent(row[best[0]])}"


def _on_one_set(row: Mapping[str, float]) -> str:
    scored, best = f"1-NN gets {percent(row['1-nn'])}", highest(row)
    default = f" and the default {percent(row['majority'])}"
    if "1-nn" in best:
        if tied := [NAMES[id] for id in best if id not in ALWAYS]:
            return f"{scored}{default}; {listed(tied)} {'tie' if tied[1:] else 'ties'} with 1-NN"
        return f"{scored}{default}; no rival shown does better"
    return f"{scored}{'' if 'majority' in best else default}; {_leaders(row)}"


def _on_the_testbeds(shown: Mapping[str, Mapping[str, float]], names: Mapping[str, str]) -> str:
    scored = "1-NN gets " + listed(
        f"{percent(row['1-nn'])} ({SHORT[n]})" for n, row in shown.items()
    )
    behind = {name: max(row.values()) - row["1-nn"] for name, row in shown.items()}
    worst = highest(behind)
    if not behind[worst[0]]:
        if any(len(highest(row)) > 1 for row in shown.values()):
            return f"{scored}, and no rival shown does more than tie it on any of the three."
        return f"{scored}, and no rival shown does better on any of the three."
    if len(worst) > 1:
        return f"{scored}, and lags equally far on {listed(SHORT[name] for name in worst)}."
    return f"{scored}, and lags most on {names[worst[0]]}, where {_leaders(shown[worst[0]])}."


def cautions(giveaways: Mapping[str, float], ids: Sequence[str], copied: int) -> list[str]:
    """Of the first suspect of each kind."""
    return [
        *(f"Beware: {quoted(name)} gives the class away." for name in list(giveaways)[:1]),
        *(f"Beware: {quoted(name)} looks like an id." for name in ids[:1]),
        *(["Beware: many rows are copies, which 1-NN can answer from memory."] if copied else []),
    ]


def own_rivals(s: Settings, n: Numbers) -> str:
    if not (s.own and n["stored"]):
        return ""
    verb = "are" if s.own[1:] else "is"
    return (
        f"{capitalized(listed(NAMES[id] for id in s.own))} {verb} tested live, on the same folds."
    )


def sunken_default(n: Numbers) -> str:
    """Where classes are nearly tied, holding out a row of one makes another the commonest."""
    own = _brought(n)
    scored = n["accuracy"].get(own, {}).get("majority")
    if scored is None or as_shown(scored) >= as_shown(n["commonest_share"][own]):
        return ""
    return (
        f"Always guessing one class can get {percent(n['commonest_share'][own])} of your rows "
        "right. The default scores less, since holding rows out changes which class it guesses."
    )


def against_the_lecture(n: Numbers) -> str:
    published, ours = n["lecture"]["wisconsin"]["1-nn"], n["accuracy"]["wisconsin"].get("1-nn")
    if ours is None or n["interval"]["wisconsin"]["1-nn"][1] >= published:
        return ""
    return (
        f"The lecture's {percent(published)} for 1-NN on Wisconsin does not reproduce: "
        f"we get {percent(ours)}."
    )
