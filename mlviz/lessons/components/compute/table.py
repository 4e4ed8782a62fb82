"""The paper's Table 1, and some known learners' places in it."""

from itertools import takewhile
from typing import NamedTuple

from mlviz.lessons.components.compute.mixes import EVALUATIONS, OPTIMIZERS, Mix


class Entry(NamedTuple):
    name: str
    meaning: str
    depth: int = 0
    # The representation that stands for it in a mix.
    runs_as: str = ""


REPRESENTATION = {
    "instances": Entry("Instances", "stored examples, with which a new one is compared"),
    "knn": Entry("k-nearest neighbor", "the k most similar examples vote", 1),
    "svm": Entry(
        "Support vector machines",
        "a weighted vote of some examples. In its simplest form, that vote is a hyperplane",
        1,
        "hyperplane",
    ),
    "hyperplane": Entry("Hyperplanes", "a flat frontier, set by weights", 0, "hyperplane"),
    "naive-bayes": Entry("Naive Bayes", "each feature's evidence, added up in logarithms", 1),
    "logistic": Entry("Logistic regression", "a weighted sum, read as log odds", 1, "hyperplane"),
    "tree": Entry("Decision trees", "one question after another, until a class is named"),
    "rules": Entry("Sets of rules", "if-then statements that name a class", 0, "rules"),
    "propositional": Entry("Propositional rules", "conditions on one example", 1, "rules"),
    "logic": Entry("Logic programs", "rules with variables, which relate objects", 1),
    "network": Entry("Neural networks", "weighted sums, bent and summed again", 0, "network"),
    "graphical": Entry("Graphical models", "a graph of what depends on what"),
    "bayes-net": Entry("Bayesian networks", "how each variable depends on a few others", 1),
    "crf": Entry("Conditional random fields", "probabilities for many linked labels", 1),
}
EVALUATION = {
    id: Entry(EVALUATIONS[id], meaning)
    for id, meaning in {
        "accuracy": "the share of examples labeled correctly; the rest is the error rate",
        "precision-recall": "the share of its picks that belong, and the share of members picked",
        "squared-error": "the square of the gap between each output and its target",
        "likelihood": "how probable the classifier finds the training examples' classes",
        "posterior": "the likelihood, times how plausible the classifier was beforehand",
        "information-gain": "how much a question reduces the uncertainty about the class",
        "kl-divergence": "how far the predicted probabilities are from the target ones",
        "cost": "the price of the mistakes, when some kinds cost more; its opposite is utility",
        "margin": "the width of a strip around the frontier, with a charge for examples inside it",
    }.items()
}
OPTIMIZATION = {
    id: Entry(OPTIMIZERS.get(id, id.capitalize()), meaning, depth)
    for id, depth, meaning in [
        ("combinatorial", 0, "a search through separate candidates"),
        ("greedy", 1, "take the best next step, and never go back"),
        ("beam", 1, "follow the few best candidates at once"),
        ("branch-and-bound", 1, "follow all candidates but those that provably cannot win"),
        ("continuous", 0, "a search through numbers that can vary smoothly"),
        ("unconstrained", 1, "a search in which the weights may take any values"),
        ("gradient-descent", 2, "step straight downhill, again and again"),
        ("conjugate-gradient", 2, "go downhill without undoing the earlier steps"),
        ("quasi-newton", 2, "learn how the slope curves, and jump toward the bottom"),
        ("constrained", 1, "a search in which the weights must obey inequalities"),
        ("linear-programming", 2, "minimize a weighted sum, under linear inequalities"),
        ("quadratic-programming", 2, "minimize a sum with squares, under linear inequalities"),
    ]
}
COLUMNS = {"representation": REPRESENTATION, "evaluation": EVALUATION, "optimizer": OPTIMIZATION}
ENTRIES = REPRESENTATION | EVALUATION | OPTIMIZATION


class KnownLearner(NamedTuple):
    name: str
    parts: tuple[str, str, str]
    story: str

    @property
    def mix(self) -> Mix | None:
        runs_as = ENTRIES[self.parts[0]].runs_as
        return Mix(runs_as, *self.parts[1:]) if runs_as else None


KNOWN = {
    "knn": KnownLearner(
        "k-NN, features chosen",
        ("knn", "accuracy", "greedy"),
        "k-NN with forward selection stores the examples, and greedily adds the feature that "
        "most raises its accuracy",
    ),
    "svm": KnownLearner(
        "SVM",
        ("svm", "margin", "quadratic-programming"),
        "An SVM weighs some of its examples, by quadratic programming, to leave a wide margin. "
        "In its simplest form, their vote is a hyperplane",
    ),
    "adaline": KnownLearner(
        "Adaline",
        ("hyperplane", "squared-error", "gradient-descent"),
        "Adaline, an early artificial neuron, nudges a flat frontier downhill on its squared error",
    ),
    "robust-lp": KnownLearner(
        "Robust LP",
        ("hyperplane", "cost", "linear-programming"),
        "Robust linear programming puts a price on each class's mistakes, and solves for the "
        "cheapest flat frontier",
    ),
    "naive-bayes": KnownLearner(
        "Naive Bayes",
        ("naive-bayes", "likelihood", "continuous"),
        "Naive Bayes picks the numbers that make the examples likeliest. Counting gives them at "
        "once, so it needs no search",
    ),
    "logistic": KnownLearner(
        "Logistic regression",
        ("logistic", "likelihood", "quasi-newton"),
        "Logistic regression draws a flat frontier, scores its likelihood, and improves it by "
        "quasi-Newton steps",
    ),
    "ridge": KnownLearner(
        "Ridge logistic",
        ("logistic", "posterior", "conjugate-gradient"),
        "Ridge logistic regression also believes beforehand that weights are small. Conjugate "
        "gradient is one way to fit it",
    ),
    "tree": KnownLearner(
        "ID3 decision tree",
        ("tree", "information-gain", "greedy"),
        "ID3 grows a tree greedily, always asking the question with the most information gain",
    ),
    "cn2": KnownLearner(
        "CN2 rules",
        ("propositional", "information-gain", "beam"),
        "CN2 finds each rule by beam search, scored by entropy, a close kin of information gain",
    ),
    "opus": KnownLearner(
        "OPUS rules",
        ("propositional", "accuracy", "branch-and-bound"),
        "OPUS finds the best rule by an estimate of its accuracy, skipping those that cannot win",
    ),
    "foil": KnownLearner(
        "FOIL",
        ("logic", "information-gain", "greedy"),
        "FOIL writes a logic program, greedily adding the condition that gains most information",
    ),
    "neural-net": KnownLearner(
        "Backpropagation",
        ("network", "squared-error", "gradient-descent"),
        "Backpropagation trains a neural network by gradient descent on its squared error",
    ),
    "k2": KnownLearner(
        "K2",
        ("bayes-net", "posterior", "greedy"),
        "K2 builds a Bayesian network, greedily adding the link that makes it most probable",
    ),
    "crf": KnownLearner(
        "CRF tagger",
        ("crf", "likelihood", "quasi-newton"),
        "A CRF tagger labels a whole sentence at once, and raises its likelihood by quasi-Newton "
        "steps",
    ),
}


def family(id: str) -> list[str]:
    """An entry, and those indented under it."""
    ids = list(ENTRIES)
    later = ids[ids.index(id) + 1 :]
    return [id, *takewhile(lambda other: ENTRIES[other].depth > ENTRIES[id].depth, later)]
