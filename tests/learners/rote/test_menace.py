from collections import Counter
from random import Random

import numpy as np
import pytest

from mlviz.learners.rote.menace import Menace, positions
from mlviz.learners.rote.tictactoe import START, after, board_of, free, moves_to, outcome


def test_the_rules_give_the_known_numbers_of_games():
    boards, endings = Counter([START]), Counter()
    while boards:
        earlier, boards = boards, Counter()
        for board, ways in earlier.items():
            if outcome(board):
                endings[outcome(board)] += ways
            else:
                boards.update({after(board, square): ways for square in free(board)})
    assert endings == {"win": 131_184, "loss": 77_904, "draw": 46_080}


def test_there_are_michies_304_boxes_and_play_can_reach_each():
    assert [len(stage) for stage in positions()] == [1, 12, 108, 183]
    assert all(board_of(moves_to(position)) == position for position in Menace().boxes)


@pytest.mark.parametrize(("result", "beads"), [("win", 6), ("draw", 4), ("loss", 2)])
def test_a_result_changes_one_move_in_every_turn_and_flip_and_no_other_box(result, beads):
    menace, board = Menace(), "XO......."
    menace.learn([(board, 5)], result)
    grid = np.arange(9).reshape(3, 3)
    for view in [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]:
        order = view.ravel().tolist()
        expected = {at: beads if s == 5 else 3 for at, s in enumerate(order) if s > 1}
        assert menace.beads("".join(board[square] for square in order)) == expected
    fresh = Menace().boxes
    assert sum(box != fresh[position] for position, box in menace.boxes.items()) == 1


def test_a_move_without_beads_is_never_drawn_and_an_empty_box_is_refilled():
    menace, board, rng = Menace(), "XOXOXO...", Random(0)
    for square in (6, 7):
        menace.learn([(board, square)], "loss")
    assert {menace.move(board, rng) for _ in range(30)} == {8}
    menace.learn([(board, 8)], "loss")
    assert menace.beads(board) == {6: 1, 7: 1, 8: 1}
