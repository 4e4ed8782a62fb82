"""The knobs that each panel has for itself, and what they mean to its learner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from mlviz.frame.plane_settings import METRICS
from mlviz.learners.registry import BOLDER_STEP
from mlviz.settings import choice, number, whole

T = TypeVar("T", bound=type)
PANEL_NUMBERS = (1, 2, 3, 4)
TENFOLD = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
KS, DEPTHS = (1, 2, 3, 5, 7, 9, 15, 25, 49, 99), (*range(1, 9), 10, 15, 50)
TREES, UNITS = (1, 3, 10, 30, 100), (1, 2, 3, 5, 10, 20, 50, 100)
KERNELS = {"rbf": "RBF", "poly": "Polynomial", "linear": "Linear"}
# Beyond this, a polynomial kernel's values overflow.
LARGEST_GAMMA = 1000


@dataclass(frozen=True)
class Knob:
    # The estimator's name for it.
    parameter: str
    declare: Callable[..., Any]
    # What it is in a panel that has not set it, from the settings and the panel's number.
    usual: Callable[..., Any]
    # From low to high, for four panels.
    spread: Sequence[float] = ()


def gamma_for(settings: Any, panel: int, variance: float) -> float:
    usual = settings.gamma / (variance or 1)
    is_poly = settings.value(f"kernel{panel}") == "poly"
    return getattr(settings, f"gamma{panel}") or (min(usual, LARGEST_GAMMA) if is_poly else usual)


def _shown_gamma(settings: Any, panel: int) -> float | str:
    # Among more dimensions, it is another in each.
    return (
        float(f"{gamma_for(settings, panel, settings.variance):.2g}")
        if settings.on_plane
        else "scale"
    )


def _depth(settings: Any, panel: int) -> int:
    usual = {"tree": settings.depth, "boosting": 1}
    return usual.get(getattr(settings, f"panel{panel}"), DEPTHS[-1])


KNOBS = {
    "cost": Knob(
        "C",
        partial(
            number,
            1,
            0.01,
            100,
            "C",
            stops=TENFOLD,
            help="The cost of an example on the wrong side, or in the margin.",
        ),
        lambda s, panel: s.cost,
        (0.01, 0.3, 3, 100),
    ),
    "kernel": Knob("kernel", partial(choice, "rbf", KERNELS, "kernel"), lambda s, panel: "rbf"),
    "gamma": Knob(
        "gamma",
        partial(
            number,
            1,
            0.001,
            LARGEST_GAMMA,
            "γ",
            stops=(*TENFOLD, 300),
            help="A larger one bends more. Until set, it follows the examples' spread.",
        ),
        _shown_gamma,
        (0.1, 1, 10, 100),
    ),
    "degree": Knob(
        "degree",
        partial(whole, 3, 1, 6, "degree", help="Of the polynomial."),
        lambda s, panel: 3,
        (1, 2, 3, 6),
    ),
    "k": Knob(
        "k",
        partial(whole, 1, 1, 99, "k", KS, help="How many neighbors vote."),
        lambda s, panel: s.k,
        (1, 5, 25, 99),
    ),
    "metric": Knob(
        "metric", partial(choice, "euclidean", METRICS, "metric"), lambda s, panel: "euclidean"
    ),
    "depth": Knob(
        "max_depth",
        partial(whole, 50, 1, 50, "depth", DEPTHS, help="The most tests on one path: max_depth."),
        _depth,
        (1, 2, 4, 50),
    ),
    "leaf": Knob(
        "min_samples_leaf",
        partial(
            whole,
            1,
            1,
            50,
            "leaf size",
            (1, 2, 3, 5, 10, 20, 50),
            help="The fewest examples in a leaf: min_samples_leaf.",
        ),
        lambda s, panel: 1,
        (1, 3, 10, 50),
    ),
    "trees": Knob(
        "n_estimators",
        partial(whole, 30, 1, 100, "trees", TREES, help="How many trees vote: n_estimators."),
        lambda s, panel: s.trees,
        (1, 3, 10, 100),
    ),
    "units": Knob(
        "hidden_layer_sizes",
        partial(whole, 20, 1, 100, "units", UNITS, help="Hidden units."),
        lambda s, panel: s.units,
        (1, 3, 10, 100),
    ),
}
# The main one comes first.
BY_LEARNER = {
    "svm": ("cost", "kernel", "gamma", "degree"),
    "linear-svm": ("cost",),
    "logistic": ("cost",),
    "knn": ("k", "metric"),
    "tree": ("depth", "leaf"),
    "forest": ("trees", "depth", "leaf"),
    "bagging": ("trees", "depth"),
    "boosting": ("trees", "depth"),
    "neural-net": ("units",),
}
IGNORED_BY_KERNEL = {"rbf": ("degree",), "poly": (), "linear": ("gamma", "degree")}


def settings_of(panel: int) -> tuple[str, ...]:
    return tuple(f"{name}{panel}" for name in KNOBS)


def with_panel_knobs(cls: T) -> T:
    """Declares every knob for every panel: `cost1`, `kernel1` and so on."""
    for panel in PANEL_NUMBERS:
        for name, knob in zip(settings_of(panel), KNOBS.values(), strict=True):
            cls.__annotations__ = {**cls.__annotations__, name: Any}
            setattr(cls, name, knob.declare(follows=partial(knob.usual, panel=panel)))
    return cls


def knobs_in(settings: Any, panel: int) -> list[str]:
    """Those that matter to the panel's learner just now."""
    ignored = IGNORED_BY_KERNEL[settings.value(f"kernel{panel}")]
    return [k for k in BY_LEARNER.get(getattr(settings, f"panel{panel}"), ()) if k not in ignored]


def parameters(settings: Any, panel: int, variance: float) -> dict[str, Any]:
    """For the panel's learner, on examples of this total variance."""
    id = getattr(settings, f"panel{panel}")
    params = {
        KNOBS[k].parameter: gamma_for(settings, panel, variance)
        if k == "gamma"
        else settings.value(f"{k}{panel}")
        for k in knobs_in(settings, panel)
    }
    if "degree" in params:
        # With scikit-learn's 0, the kernel would lack all the lower powers.
        params["coef0"] = 1
    if id == "forest" and getattr(settings, f"depth{panel}") is None:
        del params["max_depth"]
    if id == "neural-net":
        params |= BOLDER_STEP
    if id in ("tree", "forest", "bagging", "stacking", "perceptron", "neural-net"):
        params["random_state"] = settings.seed
    return params
