"""Nothing is loaded before it is asked for. Each test needs an interpreter of its own."""

import re
import subprocess
import sys

import pytest

from tests.paths import ROOT

HEAVY = {"numpy", "pandas", "plotly", "scipy", "sklearn", "streamlit"}


def loaded_by(code):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    output = subprocess.check_output(
        [sys.executable, "-c", f"{report}\n{code}"], cwd=ROOT, text=True
    )
    return set(output.splitlines()[-1].split())


def lessons_among(modules):
    return {module.split(".")[2] for module in modules if module.startswith("mlviz.lessons.")}


@pytest.mark.parametrize(
    "code", ["import mlviz", "sys.argv = ['mlviz', '--help']; import mlviz.__main__"]
)
def test_help_and_a_bare_import_load_no_library_and_no_lesson(code):
    modules = loaded_by(code)
    assert "mlviz" in modules
    assert (modules & HEAVY, lessons_among(modules)) == (set(), set())


def test_a_lesson_loads_no_other_and_no_streamlit():
    modules = loaded_by("import mlviz; mlviz.lesson('voronoi').figures")
    assert lessons_among(modules) == {"voronoi"}
    assert "streamlit" not in modules


def test_every_name_in_the_reference_works_after_a_bare_import():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    functions = set(re.findall(r"`mlviz\.(\w+)[(`]", reference))
    learners = re.search(r"`mlviz\.learners\.\{(.+?)\}`", reference)[1].split(", ")
    assert {"lesson", "Dataset", "KNN"} <= {*functions, *learners}
    # The learners come first, as any other name would load their package on its way.
    lines = ["import mlviz", *(f"mlviz.learners.{name}().get_params()" for name in learners)]
    lines += ["from mlviz import *"]
    lines += [f"assert callable({name}) and {name} is mlviz.{name}" for name in functions]
    lines += [f"assert {functions} <= set(dir(mlviz)) and not hasattr(mlviz, 'nothing')"]
    assert lessons_among(loaded_by("\n".join(lines))) == set()
