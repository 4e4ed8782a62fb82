"""The rules of tic-tac-toe. A board is nine characters, row by row, and X moves first.

There are only 5,478 legal boards, so whatever is worked out about one is remembered.
"""

from collections.abc import Iterable
from functools import cache

Board = str
Squares = tuple[int, ...]

START = "........."
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
# The eight ways to turn and flip the board, each as the order in which it reads the squares.
_TURNS = ("012345678", "630741852", "876543210", "258147036")
_FLIPS = ("210543876", "036147258", "678345012", "852741630")
SYMMETRIES = tuple(tuple(map(int, order)) for order in _TURNS + _FLIPS)


@cache
def free(board: Board) -> Squares:
    return tuple(square for square, mark in enumerate(board) if mark == ".")


@cache
def after(board: Board, square: int) -> Board:
    """The board once the player whose turn it is has taken `square`."""
    mark = "X" if len(free(board)) % 2 else "O"
    return board[:square] + mark + board[square + 1 :]


def board_of(moves: Iterable[int]) -> Board:
    board = START
    for square in moves:
        board = after(board, square)
    return board


def full_line(board: Board) -> Squares:
    """Three squares in a row that one player holds, or none."""
    return next(((a, b, c) for a, b, c in LINES if "." != board[a] == board[b] == board[c]), ())


@cache
def outcome(board: Board) -> str | None:
    """How the game ended for X: "win", "loss" or "draw". None while it goes on."""
    if line := full_line(board):
        return "win" if board[line[0]] == "X" else "loss"
    return None if free(board) else "draw"


def winning_squares(board: Board) -> Squares:
    """Where the player whose turn it is would complete a line."""
    return tuple(square for square in free(board) if full_line(after(board, square)))


@cache
def standard(board: Board) -> tuple[Board, Squares]:
    """The one form that a board's turns and flips share, and where each of its squares is here."""
    return max(("".join(board[square] for square in order), order) for order in SYMMETRIES)


def moves_to(board: Board) -> Squares:
    """An order of play that leads to an unfinished board with X to move."""
    crosses, noughts = ([s for s in range(9) if board[s] == mark] for mark in "XO")
    return tuple(square for pair in zip(crosses, noughts, strict=True) for square in pair)
