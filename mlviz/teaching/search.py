"""Finds lessons, their parts and terms, also by the names that other books give them."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from mlviz.catalog import LESSONS
from mlviz.frame.lesson import Lesson
from mlviz.frame.markup import GLOSSARY
from mlviz.links import read_link
from mlviz.settings import Choice

TOPICS: dict[str, Any] = tomllib.loads(
    Path(__file__).with_name("topics.toml").read_text(encoding="utf-8")
)
MOST_FOUND, LONGEST_QUERY = 8, 100
# Words that tell nothing, as in "what is a fold".
FILLER = {"a", "an", "the", "of", "is", "are", "what", "how", "to", "do", "in", "and", "vs"}


@dataclass(frozen=True)
class Way:
    """A link to a view."""

    slug: str
    label: str
    query: Mapping[str, str]


@dataclass(frozen=True)
class Entry:
    name: str
    about: str
    ways: Sequence[Way]
    also: Sequence[str] = ()
    # More words to find it by, which count for less.
    text: str = ""


def search(query: str, slugs: Collection[str]) -> list[Entry]:
    """The best first, with ways into these lessons only."""
    asked = _words(query[:LONGEST_QUERY])
    found = _ranked(asked) or _ranked(tuple(map(_respelled, asked)))
    offered = (replace(e, ways=[way for way in e.ways if way.slug in slugs]) for e in found)
    return [entry for entry in offered if entry.ways or entry.name in TERMS][:MOST_FOUND]


def _words(text: str) -> tuple[str, ...]:
    """Without case, accents, plurals or British spellings."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
    plain = re.sub(r"(?<=\w{3})is(?=e|ation|ing)", "iz", plain).replace("bour", "bor")
    words = (word for word in re.findall(r"\w+", plain) if word not in FILLER)
    return tuple(re.sub(r"(?<=\w{2})(?:ies|y|(?<![sai])s)$", "", word) for word in words)


def _ranked(asked: tuple[str, ...]) -> list[Entry]:
    def has_all(words: Collection[str]) -> bool:
        return all(any(word.startswith(start) for word in words) for start in asked)

    def rank(names: list[tuple[str, ...]], text: frozenset[str]) -> int:
        return [asked in names, any(map(has_all, names)), has_all(text), True].index(True)

    ranks = [(rank(names, text), entry) for entry, names, text in _index()] if asked else []
    return [entry for place, entry in sorted(ranks, key=lambda pair: pair[0]) if place < 3]


def _respelled(word: str) -> str:
    known = sorted({each for _, names, _ in _index() for name in names for each in name})
    return next(iter(get_close_matches(word, known, 1, 0.8)), word)


@cache
def _index() -> list[tuple[Entry, list[tuple[str, ...]], frozenset[str]]]:
    entries = [*_topics(), *(entry for lesson in LESSONS.values() for entry in _of_lesson(lesson))]
    return [
        (e, [_words(name) for name in (e.name, *e.also)], frozenset(_words(f"{e.about} {e.text}")))
        for e in entries
    ]


# The glossary's definitions, and its other spellings, by each term's first.
TERMS = {entry.split(" / ")[0]: entry for entry in GLOSSARY}


def other_names(term: str) -> list[str]:
    return TOPICS.get(term, {}).get("also", [])


def _topics() -> Iterator[Entry]:
    for name in dict.fromkeys([*TOPICS, *TERMS]):
        spellings = TERMS.get(name, name)
        ways = [_way(link) for link in TOPICS.get(name, {}).get("taught", [])]
        ways = ways or [_way(slug) for slug in _mentioning(name)]
        about = GLOSSARY.get(spellings, "")
        yield Entry(name, about, ways, other_names(name), spellings)


def _mentioning(term: str) -> list[str]:
    counts = {slug: why.count(term.lower()) for slug, why in _whys().items()}
    return [slug for slug in sorted(counts, key=lambda slug: -counts[slug])[:2] if counts[slug]]


@cache
def _whys() -> dict[str, str]:
    return {slug: lesson.why.lower() for slug, lesson in LESSONS.items()}


def _parts(lesson: Lesson) -> Mapping[str, str]:
    part = lesson.settings.declared().get("part")
    return part.kind.options if part and isinstance(part.kind, Choice) else {}


def _way(link: str) -> Way:
    slug, query = read_link(link)
    lesson = LESSONS[slug]
    part = f": {_parts(lesson)[query['part']]}" if "part" in query else ""
    return Way(slug, lesson.name + part, query or {"tour": "1"})


def _of_lesson(lesson: Lesson) -> Iterator[Entry]:
    told = " ".join(step.opening(lesson.settings) for step in lesson.tour)
    text = f"{lesson.slug} {told} {lesson.why}"
    yield Entry(lesson.name, lesson.title, [_way(lesson.slug)], text=text)
    for id, name in _parts(lesson).items():
        yield Entry(
            name, f"A part of “{lesson.name}”.", [_way(f"{lesson.slug}?part={id}")], text=id
        )
