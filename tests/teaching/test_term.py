import re

import pytest

from mlviz.catalog import SLUGS
from mlviz.cli import main
from tests.paths import ROOT

TERM = ROOT / "examples/term/course.toml"


def test_the_term_teaches_every_lesson():
    lectures = TERM.read_text(encoding="utf-8").partition("[[homework]]")[0]
    assert set(re.findall(r'^(?:tour|lesson) = "(.+)"', lectures, re.M)) == set(SLUGS)


@pytest.mark.slow
def test_the_term_has_no_fault():
    assert main(["check", "--course", str(TERM)]) == 0
