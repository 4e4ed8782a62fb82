"""The settings of both parts, and the game as a link holds it."""

from collections.abc import Iterable
from dataclasses import dataclass

from mlviz.errors import InputError
from mlviz.learners.rote.tictactoe import START, Squares, after, free, outcome
from mlviz.lessons.rote.compute.lookup import SIZES
from mlviz.lessons.rote.compute.menace_training import STOPS
from mlviz.settings import BaseSettings, choice, during, text, whole

PARTS = {"menace": "Play the matchboxes", "lookup": "Lookup table against 1-NN"}
ROUNDS = 1000


def game_text(moves: Iterable[int]) -> str:
    return "".join(str(square + 1) for square in moves)


def read_game(game: str) -> Squares:
    """The squares taken in turn, from MENACE's first move to your last.

    Its earlier moves are written down too, so that more training never rewrites a game.
    """
    moves, board = tuple("123456789".index(digit) for digit in game), START
    for square in moves:
        if outcome(board):
            raise InputError("That game is over. Press “New game” to play again.")
        if square not in free(board):
            raise InputError("That square is taken. Choose a free one.")
        board = after(board, square)
    if len(moves) % 2:
        raise ValueError
    return moves


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("menace", PARTS, "Part")
    games: int = whole(500, 0, STOPS[-1], "Training games", STOPS)
    game: str = text(
        "The game so far",
        "squares from 1 to 9, MENACE's and yours in turn and yours last, such as 5193",
        read_game,
        view_only=True,
    )
    # Each round shakes the boxes anew, so that a new game need not repeat the last.
    round: int = whole(0, 0, ROUNDS - 1, "Round", view_only=True)
    size: int = whole(16, SIZES[0], SIZES[-1], "Values of each feature", SIZES)
    n: int = whole(60, 1, 1000, "Examples", (10, 20, 60, 200, 500, 1000), when=during("lookup"))
