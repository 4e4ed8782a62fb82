"""A link that worked in a release keeps working, and keeps its numbers.

`samples/released/` holds some links with the numbers that they gave, and each lesson's settings.
New numbers, settings and options are welcome. A recorded value changes only when it was wrong, and
the commit that corrects it says why.

To add links, and the settings of any lesson that has none recorded yet:

    python -m tests.test_released_links 'voronoi?k=3' 'curse?d=5'
"""

import json
import sys
from urllib.parse import parse_qsl

import pytest

import mlviz
from mlviz.catalog import LESSONS
from mlviz.settings import Choice, Flag, Number, Several
from tests.paths import SAMPLES

LINKS, SETTINGS = SAMPLES / "released/links.jsonl", SAMPLES / "released/settings.jsonl"


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def plain(value):
    return json.loads(json.dumps(value))


def numbers_at(link):
    slug, _, query = link.partition("?")
    return plain(mlviz.lesson(slug, **dict(parse_qsl(query, keep_blank_values=True))).numbers)


def changes(then, now, path=""):
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from changes(value, now.get(key, "nothing"), f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from changes(*pair, f"{path}/{place}")
    # Another processor rounds differently, and an optimizer's last digits follow.
    elif now != (pytest.approx(then, rel=1e-4, abs=1e-9) if isinstance(then, float) else then):
        yield f"{path} was {then}, and is {now}"


@pytest.mark.parametrize(
    ("link", "numbers"), [pytest.param(*row, id=row[0][:60]) for row in rows(LINKS)]
)
def test_a_released_link_gives_the_numbers_that_it_gave(link, numbers):
    assert list(changes(numbers, numbers_at(link))) == []


@pytest.mark.parametrize("slug", dict.fromkeys(row[0] for row in rows(SETTINGS)))
def test_a_released_setting_keeps_its_default_and_takes_all_that_it_took(slug):
    settings = LESSONS[slug].settings
    for _, name, default, taken in (row for row in rows(SETTINGS) if row[0] == slug):
        assert plain(settings.declared()[name].default) == default, name
        assert plain([settings.read(name, value) for value in taken]) == taken, name


def test_only_new_numbers_and_rounding_go_unremarked():
    then = {"best": "tree", "errors": [0.25, 0.5], "kept": 100_000}
    assert not list(changes(then, then | {"errors": [0.25 + 1e-12, 0.5], "new": 1}))
    for change in [
        {"best": "svm"},
        {"errors": [0.251, 0.5]},
        {"errors": [0.25]},
        {"kept": 100_001},
    ]:
        assert list(changes(then, then | change))
    assert list(changes({"best": None}, {}))


def extremes(kind):
    """Values that span what a setting takes. The recorded links cover the forms of text."""
    if isinstance(kind, Number):
        return [kind.low, kind.high] + ([] if kind.whole else [kind.low + 0.123 * kind.step])
    if isinstance(kind, Choice):
        return list(kind.options)
    if isinstance(kind, Several):
        ids, most = list(kind.options), kind.most
        return [
            ids[: kind.least],
            *((ids * 2)[n : n + min(most, len(ids))] for n in range(0, len(ids), most)),
        ]
    return [False, True] if isinstance(kind, Flag) else [""]


def append(path, row):
    short = json.loads(json.dumps(row), parse_float=lambda text: float(f"{float(text):.7g}"))
    with path.open("a", encoding="utf-8") as file:
        print(json.dumps(short, separators=(",", ":"), ensure_ascii=False), file=file)


if __name__ == "__main__":
    for link in sys.argv[1:]:
        append(LINKS, [link, numbers_at(link)])
    recorded = {(row[0], row[1]) for row in rows(SETTINGS)}
    for slug in LESSONS:
        for name, setting in LESSONS[slug].settings.declared().items():
            if (slug, name) not in recorded:
                append(SETTINGS, [slug, name, setting.default, extremes(setting.kind)])
