"""Replays the trace: the current line, the features' splits, and the tree so far."""

from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Button, Pick, Scene, Stepper
from mlviz.frame.view import View
from mlviz.learners.trees.learn_dt import Step
from mlviz.lessons.grow_a_tree import words
from mlviz.lessons.grow_a_tree.draw import split_gains as draw
from mlviz.lessons.grow_a_tree.draw.growing_tree import GrowingTree
from mlviz.lessons.grow_a_tree.experiment import Result, own_choice
from mlviz.lessons.grow_a_tree.settings import END, Settings, write_splits


def show(settings: Settings, result: Result) -> View:
    table, trace = result.table, result.model.trace_
    finished = settings.step >= len(trace)
    last_at = {step.path: place for place, step in enumerate(trace)}
    # A finished tree shows how its root was chosen.
    decision = next(step for step in trace if step.action in ("pure", "stuck", "choose"))
    now = decision if finished else trace[settings.step]
    tree = GrowingTree(result.model, result.y, table.features, table.class_names)
    node = tree.nodes[now.path]

    examples = f"{len(now.rows)} examples" if len(now.rows) > 1 else "one example"
    where = "here" if now.path else "at the root"
    if now.gains is None:
        heading, below = f"The {examples} {where}", draw.waiting_marks(result.y[now.rows])
    else:
        # A node's steps begin: enter, weigh, choose.
        entered = next(place for place, step in enumerate(trace) if step.path == now.path)
        picks = _picks(result, now, END if finished else entered + 2)
        chosen = node.feature if now.action in ("choose", "split") else None
        X, y = result.X[now.rows], result.y[now.rows]
        splits = draw.Splits(table.features, X, y, now.gains, picks, chosen)
        heading, below = f"Ways to split the {examples} {where}", draw.split_marks(splits)

    finding = words.outcome(result.numbers) if finished else words.told(now, node, result)
    by_hand = now.action == "choose" and now.path in result.overruled
    recipe = draw.recipe_marks(words.RECIPE, None if by_hand else words.line_of(now))
    visits = {path: {"step": place} for path, place in last_at.items()}
    buttons = [Button("To the start", {"step": 0}), Button("To the end", {"step": END})]
    if settings.splits:
        buttons.append(Button("Undo my splits", {"splits": ""}))
    beside = "one node's examples" if now.gains is None else "each feature's information gain"
    scene = Scene(
        [
            draw.recipe_panel(recipe, heading, below),
            tree.panel(trace[: settings.step + 1], now.path, visits),
        ],
        f"A decision tree as it grows, beside {beside}. {finding}",
        class_legend(table.class_names),
        stepper=Stepper(
            "step",
            (*range(len(trace)), END),
            "Fully grown" if finished else words.caption(now),
            1.4,
        ),
        buttons=buttons,
    )
    offer = ", or click a feature to split on it" if decision.action != "pure" else ""
    setup = f"{table.words} Press play{offer}."
    return View(setup, scene, finding, words.notes(result.numbers))


def _picks(result: Result, now: Step, then: int) -> dict[int, Pick]:
    """Choosing anew at a node forgets what was chosen beneath it."""
    kept = {p: j for p, j in result.overruled.items() if p[: len(now.path)] != now.path}
    here, own = result.X[now.rows], own_choice(now.gains)
    return {
        j: {"splits": write_splits(kept if j == own else kept | {now.path: j}), "step": then}
        for j, answers in enumerate(here.T)
        if answers.any() and not answers.all()
    }
