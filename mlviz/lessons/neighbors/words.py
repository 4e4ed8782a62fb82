"""Sentences that several parts share."""

from mlviz.frame.view import Numbers
from mlviz.wording import listed

TIE_RULES = {
    "nearest": "it has the nearest example",
    "commoner": "it is as near, and the commoner class",
    "name": "it is as near and as common, and is listed first",
}


def tie_rule_sentence(numbers: Numbers) -> str:
    return f"The tie rule picks {numbers['answer']}: {TIE_RULES[numbers['decided_by']]}."


def nearest_sentence(numbers: Numbers) -> str:
    nearest, answer = numbers["nearest"], numbers["answer"]
    if len(nearest) == 1:
        return f"Example {nearest[0]} is nearest, so 1-NN says {answer}."
    tie = f"Examples {listed(map(str, nearest))} tie, so each votes"
    if numbers["decided_by"] in TIE_RULES:
        return f"{tie}. {tie_rule_sentence(numbers)}"
    return f"{tie}, and 1-NN says {answer}."
