"""What the page says of a search through weights: at each step, and when it has ended."""

from mlviz.frame.view import Numbers
from mlviz.lessons.components.compute.mixes import DOWNHILL, HINGES, OPTIMIZERS
from mlviz.lessons.components.mix_view import scored
from mlviz.lessons.components.settings import RATES, Settings
from mlviz.wording import counted, named


def loss(value: float) -> str:
    return f"{value:z.3f}" if value < 100 else f"{value:,.0f}"


def under_way(numbers: Numbers, step: int) -> str:
    losses = numbers["losses"]
    now = loss(losses[step])
    if not step:
        return f"The search starts from random weights, whose loss is {now}."
    if (before := loss(losses[step - 1])) == now:
        return f"Step {step} changes the loss too little to show: it is still {now}."
    verb = "lowers" if losses[step] < losses[step - 1] else "raises"
    return f"Step {step} {verb} the loss from {before} to {now}."


def outcome(settings: Settings, numbers: Numbers) -> str:
    search, ending, losses = settings.mix.names[2], numbers["ending"], numbers["losses"]
    steps = counted(len(losses) - 1, "step")
    if ending == "diverged":
        return (
            f"{search} diverged: it overshot, and in {steps} its loss grew from "
            f"{loss(losses[0])} to {loss(losses[-1])}. Try a smaller step size."
        )
    if len(losses) == 1:
        return f"{search} found no way down from its random start, which gets {scored(numbers)}."
    if settings.optimizer == "linear-programming":
        return f"{search} solved for the lowest cost outright, and gets {scored(numbers)}."
    if ending == "converged":
        return f"{search} converged in {steps}, and gets {scored(numbers)}." + _rival(
            settings.optimizer, numbers
        )
    if ending == "stalled":
        cornered = settings.evaluation in HINGES and settings.optimizer in DOWNHILL
        where = " on a loss with corners" if cornered else ""
        return f"{search} stalled after {steps}{where}, and gets {scored(numbers)}."
    finding = f"{search} ran out of its budget of {steps}, and gets {scored(numbers)}."
    if settings.optimizer == "gradient-descent" and numbers["bounces"]:
        smallest = settings.rate == RATES[0]
        advice = ", even at the smallest size" if smallest else ": try a smaller step size"
        finding += f" Its steps keep overshooting{advice}."
    return finding


def _rival(optimizer: str, numbers: Numbers) -> str:
    """Gradient descent is set against the quickest that agrees with it; others, the slowest."""
    agreeing = [
        (steps, id)
        for id, steps in numbers["steps"].items()
        if id != optimizer
        and numbers["endings"][id] == "converged"
        and loss(numbers["loss"][id]) == loss(numbers["loss"][optimizer])
    ]
    if not agreeing:
        return ""
    steps, id = min(agreeing) if optimizer == "gradient-descent" else max(agreeing)
    size = f", at a step size of {Settings.rate:g}," if id == "gradient-descent" else ""
    return f" {OPTIMIZERS[id]}{size} settles on the same loss in {steps}."


def notes(settings: Settings, numbers: Numbers, ended: bool) -> list[str]:
    said, (first, second) = [], map(named, settings.plane.class_names)
    if settings.evaluation == "cost":
        said.append(
            "An example is charged for how far it falls short of its margin: "
            f"{settings.cost:g} a unit for {second}, and 1 for {first}."
        )
    if ended and numbers["called_second"] in (0, len(settings.plane.points)):
        name = second if numbers["called_second"] else first
        said.append(f"It ends by saying {name} for every training example.")
    if settings.optimizer == "linear-programming":
        said.append("The solver reports only its answer, so its path is drawn as one jump.")
    if settings.representation == "network":
        said.append(
            f"The network's {numbers['weight_count']} weights are too many to draw. "
            "Their loss can have many valleys, and another optimizer may end in a different one."
        )
    if ended and settings.evaluation == "likelihood" and numbers["train_accuracy"] == 1:
        note = (
            "With every training example right, larger weights can always score better, "
            "so none are best."
        )
        flat = " The search stopped where the slope was nearly flat."
        said.append(note + flat * (numbers["ending"] == "converged"))
    return said
