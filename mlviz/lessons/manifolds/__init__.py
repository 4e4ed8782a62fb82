"""Why does k-NN work on images at all?"""

from bisect import bisect

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.manifolds import dimension, images, roll
from mlviz.lessons.manifolds.compute.images import DARKEST, PIXELS
from mlviz.lessons.manifolds.settings import Settings
from mlviz.lessons.manifolds.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "images": Part(images.run, images.show_galleries),
        "distances": Part(images.run, images.show_distances),
        "dimension": Part(dimension.run, dimension.show),
        "roll": Part(roll.run, roll.show),
    }
)

DIMENSION = {"part": "dimension"}
ROLL = {"part": "roll"}
MANY_LINKS = ROLL | {"k": 25}

LESSON = Lesson(
    slug="manifolds",
    name="Manifolds",
    title="Why does k-NN work on images at all?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(lecture=["part"]),
    presets=[
        Preset("See who is near a zero", {"part": "distances", "example": 0}),
        Preset("Keep five numbers", DIMENSION | {"components": 5}),
        Preset("Unroll the sheet", ROLL | {"unroll": 1}),
        Preset("Link too many neighbors", MANY_LINKS),
    ],
    claims=[
        Claim(
            "1-NN gets 98.8% of the digits right, and under 40% of the random images.",
            lambda n: round(n["accuracy"]["digits"], 3) == 0.988 and n["accuracy"]["random"] < 0.4,
            quotes=["1-NN gets under 40% right", "1-NN gets 98.8%"],
        ),
        Claim(
            "With the digits' classes set by the random images' rule, 1-NN still gets over 90%.",
            lambda n: n["digit_accuracy_by_rule"] > 0.9,
            quotes=["it still gets over 90%"],
        ),
        Claim(
            "The digit's nearest neighbor is under a third as far as a typical one; "
            "the random image's is about three quarters.",
            lambda n: (
                n["nearest_distance"]["digits"] < n["median_distance"]["digits"] / 3
                and 2 / 3 < n["nearest_distance"]["random"] / n["median_distance"]["random"] < 5 / 6
            ),
            quotes=["about three quarters as far away"],
        ),
        Claim(
            "21 components hold 90% of the digits' variance; random images need over 50.",
            lambda n: (
                n["components_for_90"]["digits"] == 21 < 50 < n["components_for_90"]["random"]
            ),
            DIMENSION,
            ["21 hold 90% of the variation", "Random images need over 50"],
        ),
        Claim(
            "On 21 components, 1-NN loses under half a point.",
            lambda n: n["digit_accuracy"] > n["digit_accuracy_on_pixels"] - 0.005,
            DIMENSION,
            ["about as well on those 21 as on all the pixels"],
        ),
        Claim(
            "Isomap recovers the sheet's distances to within 15%; two components miss by over 40%.",
            lambda n: n["distance_error"]["isomap"] < 0.15 and n["distance_error"]["pca"] > 0.4,
            ROLL,
        ),
        Claim(
            "With k = 25, links jump between layers and spoil the map.",
            lambda n: n["shortcuts"] > 0 and n["distance_error"]["isomap"] > 0.25,
            MANY_LINKS,
        ),
        Claim("With k = 2, the links fall apart.", lambda n: n["pieces"] > 1, ROLL | {"k": 2}),
    ],
    questions=[
        Question(
            "ten-components",
            "Keep just 10 numbers for each digit, in place of 64. How many does 1-NN get right?",
            ["Under 70%", "From 70% to 95%", "Over 95%"],
            DIMENSION | {"components": 10},
            lambda n: bisect([0.7, 0.95], n["digit_accuracy"]),
            expected="Over 95%",
            because="Digits vary in only a few ways. The rebuilt ones are blurred but still "
            "readable, and 1-NN gets {digit_accuracy:.1%} of them right.",
        ),
        Question(
            "too-many-links",
            "Isomap unrolls a sheet by linking each example to 7 neighbors. What if it links 25?",
            ["The map stays true to the sheet", "The map is spoiled"],
            MANY_LINKS,
            lambda n: int(n["distance_error"]["isomap"] > 0.15),
            expected="The map is spoiled",
            because="The 25 nearest include examples on the next layer of the roll. Those "
            "shortcuts, {shortcuts} of them, pull distant parts of the sheet together.",
        ),
    ],
    builds_on=["curse", "neighbors"],
    why_values={"pixels": PIXELS, "shades": DARKEST + 1},
    tour=TOUR,
    challenges=CHALLENGES,
)
