"""MENACE, Donald Michie's tic-tac-toe learner: a matchbox of beads for each position.

It plays X. To move, it draws a bead from the position's box; after the game, the moves that it
made gain or lose beads. No box ever learns from another.

Michie's machine had one color of bead for moves that mirror each other, and resigned at an empty
box. Here every free square has its own beads, and an empty box is filled afresh.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Self

from mlviz.learners.rote.tictactoe import START, Board, after, free, outcome, standard

# Beads for each free square of a new box, on MENACE's first to fourth move. Its fifth is forced.
FIRST_BEADS = (4, 3, 2, 1)
REWARDS = {"win": 3, "draw": 1, "loss": -1}


@cache
def positions() -> tuple[tuple[Board, ...], ...]:
    """The positions that need a box, for each of MENACE's moves. Turns and flips share one."""
    stages: list[tuple[Board, ...]] = [(START,)]
    while len(stages) < len(FIRST_BEADS):
        moved = [after(board, square) for board in stages[-1] for square in free(board)]
        answered = {after(b, square) for b in moved if not outcome(b) for square in free(b)}
        stages.append(tuple(sorted({standard(b)[0] for b in answered if not outcome(b)})))
    return tuple(stages)


def new_box(position: Board) -> list[int]:
    return [FIRST_BEADS[position.count("X")] if mark == "." else 0 for mark in position]


class Menace:
    def __init__(self) -> None:
        # By position: the beads for each square, and the number of games that opened the box.
        self.boxes = {position: new_box(position) for stage in positions() for position in stage}
        self.opened = dict.fromkeys(self.boxes, 0)

    def beads(self, board: Board) -> dict[int, int]:
        """The beads for each free square, turned to match `board`."""
        position, squares = standard(board)
        return {squares[slot]: self.boxes[position][slot] for slot in free(position)}

    def move(self, board: Board, rng: Random) -> int:
        """Draws a bead, and returns its square."""
        if len(free(board)) == 1:
            return free(board)[0]
        position, squares = standard(board)
        return rng.choices(squares, weights=self.boxes[position])[0]

    def learn(self, moves: Sequence[tuple[Board, int]], result: str) -> None:
        """Rewards or punishes each of its moves in one game, given as (board, square taken)."""
        for board, square in moves[: len(FIRST_BEADS)]:
            position, squares = standard(board)
            self.opened[position] += 1
            self.boxes[position][squares.index(square)] += REWARDS[result]
            if not any(self.boxes[position]):
                self.boxes[position] = new_box(position)

    def practice(self, rng: Random) -> str:
        """Plays one game against a player who moves at random, and learns from it."""
        board, moves = START, []
        while not (result := outcome(board)):
            square = self.move(board, rng)
            moves.append((board, square))
            board = after(board, square)
            if not outcome(board):
                board = after(board, rng.choice(free(board)))
        self.learn(moves, result)
        return result

    def copy(self) -> Self:
        twin = type(self)()
        twin.boxes = {position: list(box) for position, box in self.boxes.items()}
        twin.opened = dict(self.opened)
        return twin
