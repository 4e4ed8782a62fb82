"""Where did everything go in high dimensions?"""

from bisect import bisect

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.curse import samples, volumes
from mlviz.lessons.curse.compute.closed_forms import ball_in_cube_log10
from mlviz.lessons.curse.compute.random_examples import EXAMPLES
from mlviz.lessons.curse.settings import SKIN, Settings
from mlviz.lessons.curse.tour import CHALLENGES, TOUR
from mlviz.wording import percent

PARTS = Parts(
    {
        "shell": Part(samples.run_shell, samples.show_shell),
        "orange": Part(volumes.run_orange, volumes.show_orange),
        "ball": Part(volumes.run_ball, volumes.show_ball),
        "faces": Part(samples.run_faces, samples.show_faces),
        "distances": Part(samples.run_distances, samples.show_distances),
        "grid": Part(volumes.run_grid, volumes.show_grid),
        "coverage": Part(volumes.run_coverage, volumes.show_coverage),
    }
)

THIN_SHELL = {"d": 1000}
ALL_SKIN = {"part": "orange", "d": 100}
ALL_ALIKE = {"part": "distances", "d": 1000}
TRILLION = {"part": "coverage", "d": 100}
IN_SQUARE, IN_CUBE = (percent(10 ** float(ball_in_cube_log10(d))) for d in (2, 3))

LESSON = Lesson(
    slug="curse",
    name="The curse of dimensionality",
    title="Where did everything go in high dimensions?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(lecture=["part"]),
    presets=[
        Preset("Start from a line", {"d": 1}),
        Preset("Peel an orange", ALL_SKIN),
        Preset("Everyone is far away", ALL_ALIKE),
        Preset("A trillion examples", TRILLION),
    ],
    claims=[
        Claim(
            "In 20 dimensions, no example of 1,000 comes within 1.5 of the Gaussian's center.",
            lambda n: n["closest_sample"] > 1.5,
            quotes=["By 20 dimensions the center is empty"],
        ),
        Claim(
            "In 1,000 dimensions the shell lies near √d, and its spread is still about 0.7.",
            lambda n: abs(n["shell_mean"] - 1000**0.5) < 0.1 and abs(n["shell_sd"] - 0.7) < 0.01,
            THIN_SHELL,
            ["give or take about 0.7"],
        ),
        Claim(
            "In 100 dimensions, the skin holds over 99% of the orange.",
            lambda n: n["skin_fraction"] > 0.99,
            ALL_SKIN,
            ["By 100 dimensions, over 99% is skin"],
        ),
        Claim(
            "In 20 dimensions, the ball fills less than a millionth of the cube.",
            lambda n: n["ball_in_cube_log10"] < -6,
            quotes=["under a millionth by 20 dimensions"],
        ),
        Claim(
            "In 20 dimensions, every example is closer to a face than to a neighbor.",
            lambda n: n["closer_to_face"] == 1,
            quotes=["By 20 dimensions, all"],
        ),
        Claim(
            "In 1,000 dimensions the nearest is over 85% as far as the farthest, and 1-NN scores "
            "under 60%.",
            lambda n: n["nearest_over_farthest"] > 0.85 and n["knn_accuracy"] < 0.6,
            ALL_ALIKE,
            [
                "in 1,000 dimensions the nearest example is over 85% as far as the farthest",
                "under 60%",
            ],
        ),
        Claim(
            "One flat frontier gets every test example right, even in 1,000 dimensions.",
            lambda n: n["flat_accuracy"] == 1,
            ALL_ALIKE,
            ["one flat frontier would score 100%"],
        ),
        Claim(
            "A trillion examples cover under a billionth of a billionth of 100 features' space.",
            lambda n: n["coverage_log10"]["trillion"] < -18,
            TRILLION,
            ["for a trillion and 100, less than a billionth of a billionth"],
        ),
    ],
    questions=[
        Question(
            "ball-in-ten",
            f"A ball fills {IN_SQUARE} of its square in 2 dimensions and {IN_CUBE} of its cube "
            "in 3. And in 10?",
            ["Less than 1%", "Between 1% and 10%", "More than 10%"],
            {"part": "ball", "d": 10},
            lambda n: bisect([-2, -1], n["ball_in_cube_log10"]),
            expected="Less than 1%",
            because="The ball touches only the middle of each face, and the cube's corners "
            "multiply with every dimension. The pink speck in the middle panel is the "
            "ball's whole share.",
        ),
        Question(
            "faces-in-six",
            f"Scatter {EXAMPLES:,} examples in a cube of just 6 dimensions. How many are closer to "
            "a face than to any other example?",
            ["Fewer than a third", "About half", "More than two thirds"],
            {"part": "faces", "d": 6},
            lambda n: bisect([1 / 3, 2 / 3], n["closer_to_face"]),
            expected="More than two thirds",
            because="An example is near a face if any one of its six features is near an end, "
            "but near a neighbor only if all six are alike. The pink diamonds, "
            "{closer_to_face:%} of the examples, are closer to a face.",
        ),
    ],
    why_values={"pulp": percent(1 - SKIN), "pulp_radius": f"{1 - SKIN:g}", "examples": EXAMPLES},
    builds_on=["neighbors"],
    tour=TOUR,
    challenges=CHALLENGES,
)
