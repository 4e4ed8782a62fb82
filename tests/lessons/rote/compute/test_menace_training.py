from collections import Counter
from random import Random

import pytest

from mlviz.learners.rote.menace import Menace
from mlviz.learners.rote.tictactoe import START, after, free, outcome
from mlviz.lessons.rote.compute.menace_training import odds, trained


def played(menace, games=4000):
    rng, results = Random(99), Counter()
    for _ in range(games):
        board = START
        while not outcome(board):
            own_turn = board.count("X") == board.count("O")
            board = after(board, menace.move(board, rng) if own_turn else rng.choice(free(board)))
        results[outcome(board)] += 1 / games
    return dict(results)


@pytest.mark.parametrize("seed", [0, 1])
def test_after_10000_games_it_loses_less_than_half_as_often(seed):
    assert played(trained(10_000, seed))["loss"] < played(Menace())["loss"] / 2


def test_untrained_odds_are_those_of_two_random_players():
    assert odds(Menace()) == pytest.approx({"win": 737 / 1260, "draw": 8 / 63, "loss": 121 / 420})


def test_the_exact_odds_agree_with_games_played_out():
    assert odds(trained(2000, 0)) == pytest.approx(played(trained(2000, 0)), abs=0.02)


@pytest.mark.parametrize("games", [0, 137, 200])
def test_a_snapshot_is_that_many_games_from_the_seed(games):
    menace, rng = Menace(), Random(1)
    for _ in range(games):
        menace.practice(rng)
    assert trained(games, 1).boxes == menace.boxes
    assert trained(games, 1).opened[START] == games
