"""The tour, and the challenge."""

from mlviz.figures.scene import Button, Dots, Label, Line
from mlviz.figures.theme import BIAS, FOCUS, VARIANCE
from mlviz.frame.lesson import Question
from mlviz.frame.look import TITLE, Look, the
from mlviz.frame.step import Challenge, Step

NERVOUS = ("board-1-nn", "fits-1-nn")
STIFF = ("board-250-nn", "fits-250-nn")
BOARDS = ("board-250-nn", "board-3-nn", "board-15-nn", "board-1-nn")
NO_TITLES = the(TITLE)
FITS = the(Line, color=VARIANCE, width=1.2)
SPREAD = the(Line, color=VARIANCE, width=2)
OFFSET = the(Line, color=BIAS, width=3)
FIRST = {"thrown": 1, "dart": 1}

TOUR = [
    Step(
        "A learner has to guess [the dashed curve], which is the truth. It never "
        "sees that curve. It sees only the dots: examples that were measured with "
        "some noise.",
        FIRST,
        Look(
            "fits-1-nn", mark=the(Line, dash="dash"), hide=[NO_TITLES, FITS, the(Line, color=FOCUS)]
        ),
    ),
    Step(
        "This learner copies the nearest example, and the jagged pink curve is its "
        "guess, or fit. We show that whole fit as [one dart]. A perfect fit would "
        "hit the bullseye.",
        FIRST,
        Look(*NERVOUS, mark=the(Dots, color=FOCUS), hide=[NO_TITLES, the(Button, text="all")]),
        free=["thrown", "dart"],
        holds=lambda n: n["dart"] > 0,
        do="Press Throw one until there are five darts. Each throw draws fresh examples.",
        goal=lambda n: n["thrown"] >= 5,
        done="The same learner, on other examples, lands somewhere else.",
    ),
    Step(
        "These {thrown} darts are centered on the bullseye, but scattered: the fit "
        "changes with the luck of the examples. That is variance, and [the blue "
        "circle] shows how much.",
        {},
        Look(*NERVOUS, mark=SPREAD, hide=NO_TITLES),
        reads="Its radius is {boards.1-nn.sd:.2f}.",
        holds=lambda n: n["boards"]["1-nn"]["root_bias"] < 0.1 < n["boards"]["1-nn"]["sd"],
    ),
    Step(
        "Copying one noisy example makes [these darts] scatter. Another learner "
        "averages the 250 nearest of the 300 examples, so their noise should cancel.",
        {},
        Look("board-1-nn", mark=SPREAD, hide=NO_TITLES),
        ask=Question(
            "averaging-nearly-all",
            "Where will its darts land?",
            ["Together, on the bullseye", "Together, but off it", "All over"],
            {},
            lambda n: (
                2
                if n["boards"]["250-nn"]["sd"] > 0.25
                else int(n["boards"]["250-nn"]["root_bias"] > 0.25)
            ),
            expected="Together, but off it",
            because="Averaging so much flattens the wave, so every fit is wrong in the same way. "
            "That is bias: [the red line] from the bullseye to the darts' center, "
            "{boards.250-nn.root_bias:.2f} long.",
        ),
        then=Look(*STIFF, mark=OFFSET, hide=NO_TITLES),
    ),
    Step(
        "Now there are {n} examples, and k is how many are averaged. Each bar is the "
        "error at one k: gray for the noise, red for the bias squared, and blue for "
        "variance. [The bar picked] is the one for k = {k}.",
        {"part": "sweep", "k": 100},
        Look("split", mark=the(Label, text=r"^\d")),
        free=["k"],
        do="Move the slider, or click a bar, to find the k with the least error.",
        goal=lambda n: n["k"] == n["best"],
        done="At k = {k}, bias and variance are both small.",
    ),
    Step(
        "A learner can miss in two ways. Bias is being wrong in the same way every "
        "time, and variance is changing with the examples. [A board's title] tells "
        "which it suffers from, and curing one often feeds the other.",
        {},
        Look(*BOARDS, mark=the(TITLE)),
    ),
]

CHALLENGES = [
    Challenge(
        "hit-the-bullseye",
        "Get a polynomial's darts onto the bullseye: a bias under 0.05 and a spread "
        "(sd) under 0.07.",
        {"part": "sweep", "learner": "polynomial", "degree": 1, "n": 20},
        ["degree", "n"],
        lambda n: round(n["root_bias"], 3) < 0.05 and round(n["sd"], 3) < 0.07,
        hint="A higher degree lets the curve bend, which cures bias. More examples cure variance.",
        done="Degree {degree} can follow the wave, and {n} examples hold it steady.",
        look=Look("board", "fits"),
    )
]
