"""What the report says of a table, and of the learners on it."""

from mlviz.frame.learner_words import IN_A_SENTENCE
from mlviz.frame.view import Numbers
from mlviz.lessons.your_data.compute import digits_beside
from mlviz.lessons.your_data.settings import Settings
from mlviz.settings import quoted
from mlviz.wording import as_shown, counted, highest, percent, shortened

COPIES = "A test row with a copy in training can be answered from memory. Try without the copies."


def setup(s: Settings, name: str, n: Numbers) -> str:
    return (
        f"{shortened(name, 40)}{', classes shuffled' if s.shuffle else ''}: "
        f"{counted(n['rows'], 'row')}, {counted(n['features'], 'feature')}, "
        f"{counted(len(n['class_counts']), 'class', 'classes')}, "
        f"{counted(sum(n['missing'].values()), 'missing value')}. "
        f"The default is always to guess {quoted(n['default_class'])}."
    )


def balance(n: Numbers) -> str:
    default, tied = n["default_accuracy"], len(highest(n["class_counts"]))
    share = percent(default, digits_beside(default))
    if tied > 1:
        return f"Rows in each class. {tied} classes tie for commonest, with {share} each."
    return f"Rows in each class. The commonest, {quoted(n['default_class'])}, has {share}."


def warnings(n: Numbers) -> list[str]:
    columns = [
        f"{_first_of(list(n[kind]))}: {words}"
        for kind, words in (("giveaways", "gives the class away"), ("id_like", "looks like an id"))
        if n[kind]
    ]
    copied = n["copied_rows"]
    return [*columns, f"{copied:,} rows are copies of others"] if copied else columns


def _first_of(names: list[str]) -> str:
    return f'"{shortened(names[0], 16)}"' + (f" +{len(names) - 1:,}" if len(names) > 1 else "")


def advice(n: Numbers) -> list[tuple[str, str]]:
    return [
        (name, f"Alone it gets {percent(alone)} right. Ignore it if it follows from the class.")
        for name, alone in n["giveaways"].items()
    ] + [
        (name, "It looks like an id. If it is one, it says nothing about a new example: ignore it.")
        for name in n["id_like"]
    ]


def finding(s: Settings, n: Numbers, finished: bool) -> str:
    digits = digits_beside(n["default_accuracy"])
    accuracy, default = n["accuracy"], f"the default's {percent(n['default_accuracy'], digits)}"
    if len(n["class_counts"]) == 1:
        return "Every row has the same class, so there is nothing to learn."
    if n["giveaways"]:
        name, alone = next(iter(n["giveaways"].items()))
        doubt = (
            "It looks like an id, so the rows may just be sorted by class."
            if name in n["id_like"]
            else "Would you know it before you knew the class?"
        )
        return f"Too good to trust: {quoted(name)} alone gets {percent(alone)} right. {doubt}"
    if not accuracy:
        return f"A learner must beat {default}. The first is being tested."
    best = max(n["beat_default"] or accuracy, key=accuracy.get)
    low, high = n["interval"][best]
    scored = (
        f"{IN_A_SENTENCE[best]} gets {percent(accuracy[best], digits)} right "
        f"({percent(low, digits)} to {percent(high, digits)})"
    )
    if not finished:
        return f"So far, {scored}, against {default}."
    if n["beat_default"]:
        if s.shuffle:
            return f"By luck alone: {scored}, above {default}. Shuffling left nothing to learn."
        if n["id_like"] or n["copied_rows"]:
            suspect = "copied rows" if n["copied_rows"] else "an id"
            return f"Perhaps: {scored}, clearly above {default}, but {suspect} may be helping."
        return f"Yes: {scored}, clearly above {default}."
    line = as_shown(n["default_accuracy"], digits)
    if as_shown(low, digits) > line:
        who = "it" if len(accuracy) == 1 else f"the best of {len(accuracy)} learners"
        return (
            f"Not clearly: {scored}, but on {n['tested_rows']:,} rows, luck could lift {who} "
            f"that far above {default}."
        )
    if as_shown(accuracy[best], digits) > line:
        return f"Not clearly: {scored}, which could be luck beside {default}."
    if len(accuracy) == 1:
        return f"Not by this learner: {scored}, no more than {default}."
    return f"Not by these learners: at best, {scored}, no more than {default}."
