"""MENACE's pictures: the board, the inside of one matchbox, and the shelf of all of them."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Dots, Key, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER, SAMPLE, TRAINING
from mlviz.figures.tiles import disc, in_rows, squares
from mlviz.learners.rote.menace import positions
from mlviz.learners.rote.tictactoe import Board, full_line

SQUARE_NAMES = ("top left", "top", "top right", "left", "center", "right")
SQUARE_NAMES += ("bottom left", "bottom", "bottom right")  # type: ignore[assignment]
BOARD = Box(0, 0, 3, 3)
CENTERS = in_rows(9, 3, top=3)
SQUARES = squares(CENTERS, 0.96)
CROSS = 0.27 * np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])
NOUGHT = shapely.get_coordinates(disc(0.3))[None]
# Where beads lie in a square, filled from the bottom.
SLOTS = 0.16 * np.array([(column - 2, row - 2.1) for row in range(4) for column in range(5)])

SHELF_WIDTH = 19
# A box is shaded by the largest of these numbers of games that it has reached.
SHADES = {1: 0.35, 10: 0.65, 100: 1.0}
LEGEND = (
    Key("bead", SAMPLE, "circle"),
    Key("box opened in training (greener: more often)", TRAINING, "square"),
    Key("never opened", MUTED, "x"),
)


def _pieces(board: Board, shown: Sequence[int], color: str, width: float) -> Line:
    """The marks on those squares, as one line."""
    shapes = {"X": CROSS, "O": NOUGHT, ".": ()}
    strokes = [stroke + CENTERS[s] for s in shown for stroke in shapes[board[s]]]
    return Line(shapely.MultiLineString(strokes), color, width)


def board_panel(
    board: Board, latest: int, missed: Sequence[int], caption: str, picks: Sequence[Pick]
) -> Panel:
    """`latest` is the square of MENACE's last draw, and `missed` are those that would have won."""
    marks: list[Mark] = []
    for square, name in enumerate(SQUARE_NAMES):
        holds = "free" if board[square] == "." else board[square]
        marks.append(
            Area(SQUARES[square], MUTED, 0.14, pick=picks[square], name=f"{name}: {holds}")
        )
    others = [square for square in range(9) if square != latest]
    marks += [_pieces(board, others, INK, 7), _pieces(board, [latest], FOCUS, 7)]
    marks += [Label(CENTERS[s, 0], CENTERS[s, 1], "missed win", FOCUS, 22) for s in missed]
    if line := full_line(board):
        start, end = CENTERS[[line[0], line[2]]]
        reach = 0.2 * (end - start)
        marks.append(Line([start - reach, end + reach], INK, 14, opacity=0.3))
    return Panel("board", "The game", BOARD, marks, caption=caption)


def matchbox_panel(board: Board, beads: Mapping[int, int], drawn: int) -> Panel:
    """`beads` are by free square, and `drawn` is the square that MENACE took."""
    per_dot = math.ceil(max(beads.values()) / len(SLOTS))
    marks: list[Mark] = [
        Area(SQUARES, PAPER, 0, MUTED),
        Area(SQUARES[drawn], FOCUS, 0.08, FOCUS, 3),
        _pieces(board, range(9), MUTED, 5),
    ]
    for square, count in beads.items():
        x, y = CENTERS[square]
        marks += [
            Dots(CENTERS[square] + SLOTS[: round(count / per_dot)], SAMPLE, size=12),
            Label(x, y + 0.33, f"{count:,}", INK if count else MUTED, 24, bold=bool(count)),
        ]
    caption = f"a dot is about {per_dot:,} beads" if per_dot > 1 else "a dot is a bead"
    return Panel("matchbox", "The box it drew from", BOARD, marks, caption=caption)


def shelf_panel(opened: Mapping[Board, int], present: Board, picks: Mapping[Board, Pick]) -> Panel:
    marks: list[Mark] = []
    spots: dict[Board, tuple[float, float]] = {}
    top = 0.0
    for move, same_move in enumerate(positions()):
        # The first two moves have few enough boxes to share a row.
        left = SHELF_WIDTH - len(same_move) if move == 1 else 0
        marks.append(Label(left + 0.1, top - 0.6, f"move {move + 1}", INK, 16, "start"))
        for place, position in enumerate(same_move):
            row, column = divmod(place, SHELF_WIDTH)
            spots[position] = left + column + 0.5, top - row - 1.7
        if move:
            top -= math.ceil(len(same_move) / SHELF_WIDTH) + 1.3
    groups: dict[int, list[Board]] = {least: [] for least in (0, *SHADES)}
    for position, games in opened.items():
        groups[max(least for least in groups if least <= games)].append(position)
    for least, group in groups.items():
        look = (TRAINING, "square", 13) if least else (MUTED, "x", 8)
        points, own = [spots[p] for p in group], [picks[p] for p in group]
        marks.append(Dots(points, *look, opacity=SHADES.get(least, 1), picks=own))
    marks.append(Area(squares(spots[present], 1.1), FOCUS, 0, FOCUS, 3))
    box = Box(-0.3, top - 0.2, SHELF_WIDTH + 0.3, 0)
    caption = f"{len(groups[0])} never opened"
    return Panel("shelf", f"All {len(opened)} boxes", box, marks, caption=caption)
