"""The lesson that opens up each entry of Table 1, and each known learner."""

from mlviz.frame.view import Onward

NEIGHBORS = Onward("Who gets a vote?", "neighbors")
TREE = Onward("How does a tree choose its questions?", "grow-a-tree")
SVM = Onward("Which of all the separating lines?", "svm")
NETWORK = Onward("What does a hidden unit do?", "neural-nets")
ARROWS = Onward("Add arrows to naive Bayes", "bayes-nets?part=arrows")
LOGIC = Onward("What if the examples are related?", "logic-programs")
ERRORS = Onward("Is accuracy the right score?", "errors")
DESCENT = Onward("Walk a line downhill", "regression?part=descent")

ONWARD = {
    "instances": NEIGHBORS,
    "knn": NEIGHBORS,
    "svm": SVM,
    "hyperplane": Onward("Watch a perceptron find one", "neural-nets?part=perceptron"),
    "naive-bayes": Onward("What is naive about naive Bayes?", "bayes-nets"),
    "tree": TREE,
    "logic": LOGIC,
    "foil": LOGIC,
    "network": NETWORK,
    "neural-net": Onward("Follow an error backward", "neural-nets?part=backprop"),
    "graphical": Onward("Watch beliefs move in one", "bayes-nets?part=beliefs"),
    "bayes-net": ARROWS,
    "k2": ARROWS,
    "crf": Onward("What if the examples are not independent?", "sequences"),
    "accuracy": ERRORS,
    "precision-recall": ERRORS,
    "cost": Onward("Put a price on mistakes", "errors?part=costs"),
    "squared-error": Onward("Which line fits best?", "regression"),
    "adaline": DESCENT,
    "gradient-descent": DESCENT,
    "ridge": Onward("Rein in the weights", "regression?part=penalty"),
    "information-gain": TREE,
    "margin": SVM,
    "quadratic-programming": SVM,
}
