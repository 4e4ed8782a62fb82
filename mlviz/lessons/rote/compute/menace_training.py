"""Trains MENACE against a random player, and measures what it has and has not learned."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from random import Random

from mlviz.caching import kept
from mlviz.learners.rote.menace import Menace, positions
from mlviz.learners.rote.tictactoe import (
    START,
    Board,
    after,
    free,
    outcome,
    standard,
    winning_squares,
)

STOPS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)


@kept(8)
def _snapshots(seed: int, stops: Sequence[int]) -> dict[int, Menace]:
    menace, rng, snapshots = Menace(), Random(seed), {}
    for games in range(max(stops) + 1):
        if games in stops:
            snapshots[games] = menace.copy()
        menace.practice(rng)
    return snapshots


def trained(games: int, seed: int) -> Menace:
    """MENACE after the seed's first `games` games. It is shared: copy it to train it further."""
    # One run serves every stop, so that stepping through them is immediate.
    return _snapshots(seed, STOPS if games in STOPS else (games,))[games]


@cache
def _next_positions(position: Board, square: int) -> dict[str, float]:
    """Where a move leads once a random player has answered: {position or outcome: chance}."""
    moved = after(position, square)
    boards = [moved] if outcome(moved) else [after(moved, reply) for reply in free(moved)]
    boards = [after(b, free(b)[0]) if len(free(b)) == 1 and not outcome(b) else b for b in boards]
    ends = Counter(outcome(board) or standard(board)[0] for board in boards)
    return {end: count / len(boards) for end, count in ends.items()}


def odds(menace: Menace) -> dict[str, float]:
    """The exact chances of a win, a draw and a loss against a random player."""
    reached = dict.fromkeys([*menace.boxes, "win", "draw", "loss"], 0.0) | {START: 1.0}
    for position in chain.from_iterable(positions()):
        box = menace.boxes[position]
        per_bead = reached[position] / sum(box)
        for square in free(position):
            for end, chance in _next_positions(position, square).items():
                reached[end] += per_bead * box[square] * chance
    return {result: reached[result] for result in ("win", "draw", "loss")}


@kept(1)
def winnable() -> tuple[Board, ...]:
    """The positions where one move would complete a line."""
    return tuple(p for p in chain.from_iterable(positions()) if winning_squares(p))


def blind_spots(menace: Menace) -> list[Board]:
    """Of the positions with a win for the taking, those that training opened least often."""
    fewest = min(menace.opened[position] for position in winnable())
    return [position for position in winnable() if menace.opened[position] == fewest]
