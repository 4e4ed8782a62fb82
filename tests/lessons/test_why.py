"""Each number in a `why.md` is filled in from the code, or quoted by a claim that tests it."""

import re

import pytest

from mlviz.catalog import LESSONS
from mlviz.frame.lesson import PLACEHOLDER, folder_of

# Digits that state no quantity: names, sources, and the numbers of a list's items.
NAMES = re.compile(
    r"\b\d+-NN|\b[A-Za-z]+\d[\d.]*|^\d\. |\b(19|20)\d\d\b"
    r"|\b(CS|Figure|Table|Algorithm|[Ss]ections?)\s\d+",
    re.M,
)
FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$")
# Zero and one are words of logic here, and a formula's single digits are its notation.
IN_PROSE = re.compile(r"(?![01](?![\d%]|[.,]\d))\d+(?:[.,]\d+)*%?")
IN_FORMULA = re.compile(r"\d[\d.,]*\d")


def unheld(text, quotes):
    text = " ".join(NAMES.sub("name", text).split())
    held = [found.span() for found in PLACEHOLDER.finditer(text)]
    for quote in (" ".join(NAMES.sub("name", quote).split()) for quote in quotes):
        assert text.count(quote) == 1, f"“{quote}” must stand in why.md exactly once"
        held.append((text.index(quote), text.index(quote) + len(quote)))
    prose = FORMULA.sub(lambda formula: " " * len(formula[0]), text)
    found = [*IN_PROSE.finditer(prose)]
    found += [n for f in FORMULA.finditer(text) for n in IN_FORMULA.finditer(text, *f.span())]
    return [n[0] for n in found if not any(a <= n.start() and n.end() <= b for a, b in held)]


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_each_number_in_why_is_computed_or_held_by_a_claim(lesson):
    written = (folder_of(lesson.slug) / "why.md").read_text(encoding="utf-8")
    assert unheld(written, [quote for claim in lesson.claims for quote in claim.quotes]) == []
    assert set(PLACEHOLDER.findall(written)) == set(lesson.why_values)
    assert not PLACEHOLDER.search(lesson.why)


def test_a_number_that_nothing_holds_is_found():
    text = "1-NN (1967) gets 1% of 1,200 at k = 1,\nor $2^8 = 256$ in {{folds}} folds, or 0.5."
    assert unheld(text, []) == ["1%", "1,200", "0.5", "256"]
    assert unheld(text, ["gets 1% of 1,200", "k = 1, or $2^8 = 256$"]) == ["0.5"]
    with pytest.raises(AssertionError, match="exactly once"):
        unheld(text, ["gets 2%"])
