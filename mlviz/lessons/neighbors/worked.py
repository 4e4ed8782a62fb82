"""What the parts that are worked by hand share."""

from mlviz.frame.view import Numbers
from mlviz.lessons.neighbors.vote import TIE_RULES


def nearest_sentence(numbers: Numbers) -> str:
    *others, last = numbers["nearest"]
    answer = numbers["answer"]
    if not others:
        return f"Example {last} is nearest, so 1-NN says {answer}."
    tie = f"Examples {', '.join(map(str, others))} and {last} tie, so each votes"
    if numbers["decided_by"] in TIE_RULES:
        return f"{tie}. The tie rule picks {answer}: {TIE_RULES[numbers['decided_by']]}."
    return f"{tie}, and 1-NN says {answer}."
