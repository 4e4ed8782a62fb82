"""How many examples the union bound demands. A space's size is only ever held as its logarithm."""

import math
from decimal import Context, Decimal, localcontext

# Floats would round the largest tree bounds to the wrong whole number, and overflow at 2^1024.
PRECISE = Context(prec=40)


def ln(count: float) -> Decimal:
    return Decimal(str(count)).ln(PRECISE)


def ln_conjunctions(features: int) -> Decimal:
    """Each feature is required, forbidden or left free. One more conjunction is never true."""
    with localcontext(PRECISE):
        return features * ln(3) + (1 + Decimal(3) ** -features).ln()


def ln_trees(features: int, depth: int) -> Decimal:
    """H(0) = 2 leaves, and H(k + 1) = features * H(k)^2: a test over two subtrees."""
    with localcontext(PRECISE):
        return 2**depth * ln(2) + (2**depth - 1) * ln(features)


def ln_functions(features: int) -> Decimal:
    """Either class, for each of the 2^features possible examples."""
    with localcontext(PRECISE):
        return Decimal(2) ** features * ln(2)


def _demand(ln_size: Decimal, epsilon: float, delta: float) -> Decimal:
    with localcontext(PRECISE):
        return (ln_size - ln(delta)) / Decimal(str(epsilon))


def examples_needed(ln_size: Decimal, epsilon: float, delta: float) -> int:
    """(ln |H| + ln(1 / delta)) / epsilon, rounded up."""
    return math.ceil(_demand(ln_size, epsilon, delta))


def log10_examples_needed(ln_size: Decimal, epsilon: float, delta: float) -> float:
    """The same, for spaces whose demand is too long to write out."""
    return float(_demand(ln_size, epsilon, delta).to_integral_value("ROUND_CEILING").log10(PRECISE))


def sharper_examples_needed(ln_size: Decimal, epsilon: float, delta: float) -> int:
    """The least n with |H| (1 - epsilon)^n <= delta. It never exceeds the simple form."""
    with localcontext(PRECISE):
        return math.ceil((ln(delta) - ln_size) / (1 - Decimal(str(epsilon))).ln())


def log10_examples_to_cover(features: int, unseen: float) -> float:
    """The n at which (1 - 2^-features)^n, the share of possible examples not seen, is `unseen`."""
    # Past 60 features ln(1 - 2^-features) just halves with each one more, and would underflow.
    direct = min(features, 60)
    examples = max(math.log(unseen) / math.log1p(-(0.5**direct)), 1)
    return math.log10(examples) + (features - direct) * math.log10(2) * (unseen < 1)
