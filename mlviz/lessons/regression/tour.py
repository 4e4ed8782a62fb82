"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Dots, Handle, Key, Line
from mlviz.figures.theme import FOCUS, INK
from mlviz.frame.lesson import Question
from mlviz.frame.look import Look, the
from mlviz.frame.step import Challenge, Step

CURVE = the(Line, "fit", color=FOCUS)

TOUR = [
    Step(
        "Regression predicts a number, y, from a feature, x. This line misses each example by the "
        "side of [a square]. The squares' mean area is its mean squared error.",
        {"left": -0.55, "right": -0.6},
        Look(mark=the(Area, "fit", color=FOCUS)),
        free=["left", "right"],
        no_control=["left", "right"],
        do="Drag the pink dots until your error is under one and a half times the best line's.",
        goal=lambda n: n["error"] < 1.5 * n["best_error"],
        done="The line whose squares have the least area is called the least-squares line.",
    ),
    Step(
        "A line is two numbers, a slope and a height, so each spot of this map is a line. Gradient "
        "descent finds [the one with the lowest error] by taking steps downhill.",
        {"part": "descent", "step": 0, "rate": 0.1},
        Look(mark=the(Dots, shape="star")),
        free=["step"],
        do="Press play, and watch the squares shrink.",
        goal=lambda n: n["error"] < 1.01 * n["best_error"],
        done="The steps get shorter as the ground levels out. This is how neural networks learn "
        "too.",
    ),
    Step(
        "Twice the miss makes four times the square. So [one stray example] can drag the whole "
        "line toward itself.",
        {"part": "outlier"},
        Look(mark=the(Handle)),
        reads="Without it, the slope would be {line_without.slope:.2f}, not {line.slope:.2f}.",
    ),
    Step(
        "These {n} examples follow a wave. With x² and x³ as further features, least squares fits "
        "[a curve]: a polynomial of degree 3. Each power of x has a weight, as the line had a "
        "slope.",
        {"part": "degree"},
        Look("fit", mark=CURVE),
        ask=Question(
            "degree-ten",
            "Raise the degree to 10. The curve will pass closer to these examples. How will it do "
            "on new ones?",
            ["Better", "Worse"],
            {"part": "degree", "degree": 10},
            lambda n: int(n["test_error"] > n["test_errors"][3]),
            expected="Worse",
            because="[The curve] bends to fit the noise. Its test error is {test_error:,.2f}, "
            "against {test_errors.3:.2f} at degree 3.",
        ),
        then=Look(mark=CURVE),
    ),
    Step(
        "Wild bends need huge [weights]. Regularization adds a charge for them to the error.",
        {"part": "penalty", "strength": 1e-7},
        Look("fit", "weights", mark=the(Area, "weights", color=FOCUS)),
        free=["strength"],
        do="Raise the strength until no weight is larger than 3, up or down.",
        goal=lambda n: n["largest_weight"] <= 3,
        done="The degree is still 10, but the curve is calm. Too much strength makes it flat.",
    ),
    Step(
        "Least squares finds the best fit to the examples that it has, noise and all. A penalty "
        "gives up some of that fit for [a steadier curve]. Ridge shrinks weights, and lasso can "
        "zero them.",
        {"part": "penalty", "penalty": "lasso", "strength": 0.003},
        Look("fit", "weights", mark=CURVE),
    ),
]

CHALLENGES = [
    Challenge(
        "bottom-in-eight",
        "Get gradient descent to within 2% of the lowest error in eight steps.",
        {"part": "descent", "step": 8, "rate": 0.01},
        ["rate"],
        lambda n: n["error"] <= 1.02 * n["best_error"],
        hint="Short steps are slow, and long ones jump from side to side of the valley.",
        done="The valley is steeper one way than the other. The step size must be small enough for "
        "the steep way, and large enough for the gentle one.",
        look=Look(hide=[the(Line, "fit", color=INK), the(Key, text="its line")]),
    )
]
