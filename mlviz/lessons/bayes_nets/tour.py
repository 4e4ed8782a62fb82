"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Button, Label, Line
from mlviz.figures.theme import FOCUS, SAMPLE
from mlviz.frame.lesson import Question
from mlviz.frame.look import Look, the
from mlviz.frame.step import Challenge, Step

ODDS = the(Label, "factors", text="^×")

TOUR = [
    Step(
        "Does this patient have flu? Naive Bayes starts with the odds among all patients. Each "
        "symptom then [multiplies them] by how much commoner it is with flu than without.",
        {"factors": 0},
        Look(mark=ODDS),
        free=["factors"],
        do="Step through all five symptoms.",
        goal=lambda n: n["factors"] == 5,
        done="It says {probabilities.-1:%}. But of the new patients with just these symptoms, only "
        "{share_of_alike:%} have flu.",
    ),
    Step(
        "Chills and sweats mostly come with a fever, so [these three factors] are nearly one fact, "
        "counted three times. That is what is naive: it takes each feature for fresh evidence.",
        {},
        Look("factors", mark=the(Label, text="^(Fever|Chills|Sweats)")),
        ask=Question(
            "ten-copies",
            "Go further, and give it ten exact copies of Fever. What will happen?",
            ["Nothing", "It gets surer, with much the same answers", "Its accuracy collapses"],
            {"part": "copies", "copies": 10},
            lambda n: (
                2
                if n["accuracy"] < n["accuracies"][0] - 0.1
                else int(n["confidence"] > n["confidences"][0])
            ),
            expected="It gets surer, with much the same answers",
            because="It is now [{confidence:%} sure] on average, but right {accuracy:%} of the "
            "time. Overcounting pushes most probabilities further the way that they already "
            "leaned.",
        ),
        then=Look("copies", mark=the(Line, color=SAMPLE)),
    ),
    Step(
        "A Bayesian network says what depends on what. With an arrow from [Fever] to [Chills], "
        "chills count only for what they add to the fever. The bars show its surprise, which is "
        "high when it gives the right class a low probability.",
        {"part": "arrows"},
        Look(mark=the(Area, "graph", name="Fever|Chills")),
        free=["arrows", "tail"],
        no_control=["tail"],
        do="Click Fever and then Chills. Or press “Chow and Liu's tree”, which picks arrows for "
        "you.",
        goal=lambda n: n["surprise"]["yours"] < 0.95 * n["surprise"]["naive"],
        done="The test examples now surprise it less: {surprise.yours:.3f} bits, not "
        "{surprise.naive:.3f}.",
    ),
    Step(
        "A network can answer any question about its variables. Here [sneezing] has been observed, "
        "so both of its causes have become more likely.",
        {"part": "beliefs", "sneezing": "yes"},
        Look(mark=the(Area, name="Sneezing")),
        free=["allergy"],
        no_control=["allergy"],
        do="Click Allergy to observe that too, and watch Flu.",
        goal=lambda n: n["allergy"] == "yes",
        done="Flu falls from {without_rival.flu:%} to {beliefs.flu:%}: the allergy explains the "
        "sneezing away.",
    ),
    Step(
        "Naive Bayes assumes that, within a class, features are independent. Where they are not, "
        "it is often still right, but too sure. [Arrows] put the missing dependences back.",
        {"part": "arrows", "arrows": "1-3,1-4,2-5"},
        Look(mark=the(Area, "graph", color=FOCUS)),
    ),
]

CHALLENGES = [
    Challenge(
        "three-arrows",
        "Chow and Liu's tree has four arrows. Come within 0.01 bits of it with at most three.",
        {"part": "arrows"},
        ["arrows", "tail"],
        lambda n: n["arrow_count"] <= 3 and n["surprise"]["yours"] <= n["surprise"]["tree"] + 0.01,
        hint="Which symptoms come with a fever, and which with a cough?",
        done="A tree must join every feature, so one of its arrows was idle. Yours: "
        "{surprise.yours:.3f} bits.",
        look=Look(hide=the(Button, text="Chow")),
        no_control=["tail"],
    )
]
