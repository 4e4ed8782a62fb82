"""A lesson is one folder, and what lies outside is shared. pyproject.toml guards the layers."""

from itertools import pairwise, permutations

import grimp
import pytest

from mlviz.catalog import SLUGS
from mlviz.frame.lesson import folder_of
from tests.paths import ROOT


def within(graph, *packages):
    return {m for m in graph.modules if f"{m}.".startswith(tuple(f"{p}." for p in packages))}


def reached(graph, modules):
    return set(modules).union(*map(graph.find_upstream_modules, modules))


def lessons_in(graph):
    return sorted(graph.find_children("mlviz.lessons"))


def unshared(graph):
    """The catalog imports lessons by name, so no path in the graph leads through it."""
    by_frame = reached(graph, {"mlviz"} | within(graph, "mlviz.cli", "mlviz.ui"))
    by_lesson = {lesson: reached(graph, within(graph, lesson)) for lesson in lessons_in(graph)}
    return [
        f"{module} serves only {users}"
        for module in sorted(within(graph, "mlviz.figures", "mlviz.experiments") - by_frame)
        if not graph.find_children(module)
        and len(users := [name for name, used in by_lesson.items() if module in used]) < 2
    ]


def crossings(graph):
    return [
        f"{one} imports {other}"
        for one, other in permutations(lessons_in(graph), 2)
        if graph.direct_import_exists(importer=one, imported=other, as_packages=True)
    ]


def computing_that_draws(graph):
    """Of its own lesson, computing may import only more computing, and the settings."""
    faults = []
    for lesson in lessons_in(graph):
        parts = within(graph, lesson) - within(graph, f"{lesson}.compute", f"{lesson}.settings")
        drawing = parts | within(graph, "mlviz.figures", "plotly")
        for module in sorted(within(graph, f"{lesson}.compute")):
            chains = [
                graph.find_shortest_chain(module, m) for m in reached(graph, [module]) & drawing
            ]
            faults += [" -> ".join(min(sorted(chains), key=len))] if chains else []
    return faults


def unlisted(lessons_folder, slugs):
    """By the files, since the graph does not see a folder that lacks its __init__.py."""
    found = {path.relative_to(lessons_folder).parts[0] for path in lessons_folder.rglob("*.py")}
    return found - {"__init__.py", *(folder_of(slug).name for slug in slugs)}


RULES = [unshared, crossings, computing_that_draws]


@pytest.fixture(scope="module")
def source():
    return grimp.build_graph("mlviz", include_external_packages=True, cache_dir=None)


@pytest.mark.parametrize("rule", RULES)
def test_the_source_keeps_the_rule(source, rule):
    assert rule(source) == []


def test_the_rules_see_every_module(source):
    files = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("mlviz/**/*.py"))
    assert {".".join(f.parts).removesuffix(".__init__") for f in files} <= source.modules


def test_every_lesson_is_in_the_catalog():
    assert unlisted(ROOT / "mlviz/lessons", SLUGS) == set()


def test_a_lesson_left_out_of_the_catalog_is_found():
    assert unlisted(ROOT / "mlviz/lessons", set(SLUGS) - {"kd-tree"}) == {"kd_tree"}


SOUND = """
    lessons.a > lessons.a.part > lessons.a.draw > figures.bars > figures.theme > plotly
    lessons.a.part > lessons.a.compute.fits > lessons.a.settings
    lessons.a.compute.fits > experiments.splits
    lessons.b > frame.lesson > figures.bars
    lessons.b > lessons.b.compute > experiments.splits
    ui.canvas > figures.scene_json
    mlviz > experiments.public
"""


def graph_of(chains):
    graph = grimp.ImportGraph()
    for package in "mlviz.lessons", "mlviz.lessons.a.compute", "mlviz.figures":
        graph.add_module(package)
    for chain in chains.strip().splitlines():
        names = [n if n in ("mlviz", "plotly") else f"mlviz.{n}" for n in chain.split()[::2]]
        for importer, imported in pairwise(names):
            graph.add_import(importer=importer, imported=imported)
    return graph


@pytest.mark.parametrize(
    ("chain", "broken"),
    [
        ("", None),
        ("lessons.a.draw > figures.darts", unshared),
        ("lessons.b.compute > geometry.cells > experiments.refits", unshared),
        ("figures.unused > plotly", unshared),
        ("lessons.b > lessons.a", crossings),
        ("lessons.b.compute > lessons.a.compute.fits", crossings),
        ("lessons.a.compute.fits > lessons.a.draw", computing_that_draws),
        ("lessons.a.compute.fits > lessons.a.words", computing_that_draws),
        ("lessons.a.settings > figures.theme", computing_that_draws),
        ("lessons.b.compute > plotly", computing_that_draws),
        ("lessons.b.compute > frame.lesson", computing_that_draws),
    ],
)
def test_one_wrong_import_breaks_its_rule_and_no_other(chain, broken):
    graph = graph_of(SOUND + chain)
    assert [rule for rule in RULES if rule(graph)] == ([broken] if broken else [])
