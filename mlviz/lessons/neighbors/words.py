"""What the page says of a vote, and the sentences that several parts share."""

import math

from mlviz.frame.view import Numbers
from mlviz.wording import as_shown, counted, listed, named, percent

# A finding of fewer letters has room for a second sentence.
SHORT_FINDING = 70
# From this share on, the rivals' weights may show as 0.
NEARLY_ALL = 0.999
TIE_RULES = {
    "nearest": "of those, it has the nearest example",
    "commoner": "as near as its rival, it is the commoner class",
    "name": "as near and common as its rival, it is listed first",
}


def tie_rule_sentence(numbers: Numbers) -> str:
    return f"The tie rule picks {named(numbers['answer'])}: {TIE_RULES[numbers['decided_by']]}."


def nearest_sentence(numbers: Numbers) -> str:
    nearest, answer = numbers["nearest"], numbers["answer"]
    if len(nearest) == 1:
        return f"Example {nearest[0]} is nearest, so 1-NN says {answer}."
    tie = f"Examples {listed(map(str, nearest))} tie, so each votes"
    if numbers["decided_by"] in TIE_RULES:
        return f"{tie}. {tie_rule_sentence(numbers)}"
    return f"{tie}, and 1-NN says {answer}."


def all_of(count: int, noun: str) -> str:
    return f"both {noun}s" if count == 2 else f"all {counted(count, noun)}"


def vote_finding(kernel: str, numbers: Numbers) -> str:
    outcome, voters = _outcome(kernel, numbers), numbers["voters"]
    # Under 1 / distance, an example at distance 0 silences the others, tied or not.
    silenced = kernel == "inverse" and numbers["distances"][0] == 0 < numbers["distances"][-1]
    if voters > numbers["k"] and not silenced:
        return f"{outcome} A tie in distance lets {voters} vote, not {numbers['k']}."
    return outcome + _ball_shape(numbers) if len(outcome) < SHORT_FINDING else outcome


def _outcome(kernel: str, numbers: Numbers) -> str:
    answer, voters, counts, shares = (numbers[n] for n in ("answer", "voters", "counts", "shares"))
    own, rival = counts[answer], max(counts, key=counts.get)
    winner = named(answer)
    if numbers["decided_by"] in TIE_RULES:
        tied = (name for name, share in shares.items() if math.isclose(share, shares[answer]))
        level = [named(name) for name in tied]
        each = counted(own, "vote") if kernel == "uniform" else percent(shares[answer])
        return f"{listed(level)} tie at {each} each. {tie_rule_sentence(numbers)}"
    if kernel == "inverse" and numbers["distances"][0] == 0:
        return _at_distance_zero(numbers)
    if voters == 1:
        return f"The nearest example alone decides: the answer is {named(answer)}."
    noun = "vote" if kernel == "uniform" else "neighbor"
    backers = all_of(voters, noun) if own == voters else f"{own} of the {voters} {noun}s"
    if kernel == "uniform":
        return f"{winner} wins with {backers}."
    second = max((share for name, share in shares.items() if name != answer), default=0)
    wins = "wins by a hair" if as_shown(shares[answer]) == as_shown(second) else "wins"
    nearly_all = own < voters and as_shown(shares[answer]) >= NEARLY_ALL
    wins += f" with {'nearly all' if nearly_all else percent(shares[answer])} of the vote"
    if counts[rival] > own:
        return (
            f"{winner} has {counted(own, 'neighbor')} to {named(rival)}'s {counts[rival]}, "
            f"yet {wins}: nearer ones count for more."
        )
    return f"{winner} {wins}, from {backers}."


def _at_distance_zero(numbers: Numbers) -> str:
    count, answer = numbers["distances"].count(0), numbers["answer"]
    if count == 1:
        return f"One example is at distance 0, so it takes the whole vote: {named(answer)} wins."
    return (
        f"The {count:,} examples at distance 0 share the whole vote: "
        f"{named(answer)} wins with {numbers['totals'][answer]:,.0f} of them."
    )


def _ball_shape(numbers: Numbers) -> str:
    across, up = numbers["reach"]
    if not numbers["distances"][-1]:
        return ""
    if across is None or up is None:
        return " With one feature ignored, the ball is a stripe."
    ratio = float(f"{max(across, up) / min(across, up):.3g}")
    if ratio == 1:
        return ""
    heavy, shape = ("across", "tall as it is wide") if across < up else ("up", "wide as it is tall")
    return f" Gaps {heavy} count for more, so the ball is {ratio:,.10g} times as {shape}."
