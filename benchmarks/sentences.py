"""Prints the distinct sentences that a lesson can say, to be read against their numbers.

    python -m benchmarks.sentences SLUG [--part PART] [--views FILE]

From each part and preset it moves one setting at a time: a slider to its ends and middle, a choice
through its options, a stepper through its steps. It also tries tiny drawings and random mixes.
Sentences that differ only in their figures are one sentence, shown with the links that say it.
"""

import argparse
import json
import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np

from mlviz.catalog import find
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.errors import InputError
from mlviz.experiments.pool import listening
from mlviz.figures.scene import Label, Scene
from mlviz.frame.lesson import Lesson
from mlviz.frame.sources import OWN, REAL
from mlviz.frame.view import View
from mlviz.learners.registry import silence_budget_warnings
from mlviz.settings import BaseSettings, Choice, Flag, Kind, Number, Several

FIGURE = re.compile(r"(?<![\w.])[−-]?\d+(?:[.,]\d+)*(?![\w-])")
# Each is rows of x, y and class: one example, a pair, a shared spot, a row, XOR, and a lone stray.
TINY = [
    [(0.5, 0.5, 0)],
    [(0.3, 0.4, 0), (0.7, 0.6, 1)],
    [(0.5, 0.5, 0), (0.5, 0.5, 1)],
    [(0.2, 0.5, 0), (0.5, 0.5, 1), (0.8, 0.5, 0)],
    [(0.3, 0.3, 0), (0.7, 0.7, 0), (0.3, 0.7, 1), (0.7, 0.3, 1)],
    [*((0.1 + 0.07 * i, 0.2 + 0.05 * (i % 4), 0) for i in range(11)), (0.5, 0.9, 1)],
]
MOST_STEPS = 400


def options(kind: Kind, settings: BaseSettings) -> list[Any]:
    if isinstance(kind, Number):
        stops = kind.positions()
        return [stops[0], stops[len(stops) // 2], stops[-1]]
    if isinstance(kind, Choice):
        return [id for id in kind.options if id != OWN]
    if isinstance(kind, Several):
        ids, few = list(kind.options), max(kind.least, 1)
        picks = [ids[: kind.least], ids[: kind.most], *(ids[i : i + few] for i in range(len(ids)))]
        return list(map(",".join, picks))
    if isinstance(kind, Flag):
        return [False, True]
    return list(kind.menu(settings))[:4] if kind.menu else []


def moves(start: BaseSettings, mixes: int) -> Iterator[dict[str, Any]]:
    live = {
        name: values
        for name, setting in start.declared().items()
        if name != "part" and setting.when(start) and (values := options(setting.kind, start))
    }
    yield {}
    yield from ({name: value} for name, values in live.items() for value in values)
    if getattr(start, "on_plane", "points" in start.declared()):
        for rows in map(np.array, TINY):
            drawn = encode_points(rows[:, :2], rows[:, 2].astype(np.intp))
            yield {"points": f"{drawn}.{ALL_ERASED}"}
    rng = random.Random(0)
    for _ in range(mixes):
        yield {name: rng.choice(values) for name, values in live.items() if rng.random() < 0.5}


def words(view: View) -> dict[str, list[str]]:
    said = {"setup": [view.setup], "finding": [view.finding], "note": list(view.notes)}
    scene = view.picture
    if not isinstance(scene, Scene):
        return said | {"picture": [chart.description for chart in scene]}
    labels = [m.text for panel in scene.panels for m in panel.marks if isinstance(m, Label)]
    captions = [text for p in scene.panels for text in (p.title, p.caption, p.note)]
    return said | {
        "step": [scene.stepper.caption] if scene.stepper else [],
        "picture": [scene.description, *captions, *(key.label for key in scene.legend), *labels],
    }


def sweep(lesson: Lesson, part: str, mixes: int, seconds: float) -> Iterator[dict[str, Any]]:
    run, seen, default = lru_cache(maxsize=8)(lesson.run), set(), lesson.settings()

    def visit(start: BaseSettings, move: dict[str, Any], stepping: bool) -> Iterator[Any]:
        deadline = time.monotonic() + seconds

        def give_up(*progress: Any) -> None:
            if time.monotonic() > deadline:
                raise TimeoutError

        try:
            settings = start.after(move)
            if settings in seen:
                return
            seen.add(settings)
            with listening(give_up):
                result = run(settings.for_run())
            view = lesson.view(settings, result)
        except (InputError, TimeoutError) as error:
            why = str(error) or f"Not read: it takes over {seconds:g} s."
            yield {"link": urlencode(start.link() | move), "words": {"refusal": [why]}}
            return
        yield {"link": urlencode(settings.link()), "words": words(view), "numbers": result.numbers}
        stepper = view.picture.stepper if isinstance(view.picture, Scene) else None
        if stepping and stepper:
            steps, every = list(stepper.values), not move
            stride = -(-len(steps) // (MOST_STEPS if every else 3)) or 1
            for step in [*steps[::stride], *steps[-1:]]:
                yield from visit(settings, {stepper.setting: step}, False)

    parts = options(default.declared()["part"].kind, default) if "part" in default.values() else []
    plain = [{"part": id} for id in parts] or [{}]
    special = [p.settings for p in lesson.presets] + [q.settings for q in lesson.questions]
    starts = [
        start
        for start in dict.fromkeys(default.having(values) for values in [*plain, *special])
        if part in ("", start.values().get("part"))
    ]
    for start in starts:
        yield from visit(start, {}, True)
    for start in starts:
        # The parts already cover every real set, and their mixes reach the rest.
        is_plain = set(start.link()) <= {"part"}
        for move in moves(start, mixes if is_plain else 0):
            if is_plain or not (move.get("data") in REAL or "points" in move):
                yield from visit(start, move, True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slug")
    parser.add_argument("--part", default="")
    parser.add_argument("--mixes", type=int, default=10, help="random mixes for each part")
    parser.add_argument("--seconds", type=float, default=60, help="the most to wait for a view")
    parser.add_argument("--views", type=Path, help="write each view's words and numbers here")
    args = parser.parse_args()
    silence_budget_warnings()
    views = list(sweep(find(args.slug), args.part, args.mixes, args.seconds))
    if args.views:
        args.views.write_text("\n".join(json.dumps(view, ensure_ascii=False) for view in views))
    said: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for view in views:
        for place, texts in view["words"].items():
            for text in filter(None, texts):
                said[place, FIGURE.sub("#", text)].setdefault(text, view["link"])
    for (place, _), links in sorted(said.items()):
        texts = sorted(links, key=lambda text: [f.zfill(9) for f in FIGURE.findall(text)])
        shown = texts[:1] if place == "picture" else [texts[0], texts[len(texts) // 2], texts[-1]]
        for text in dict.fromkeys(shown):
            print(f"{place}: {text}  <{links[text]}>")
    print(f"{len(views):,} views say {len(said):,} distinct things.", file=sys.stderr)


if __name__ == "__main__":
    main()
