import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlviz.workers.gate import Busy, Gate


def until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def never_waits(ahead):
    raise TimeoutError


def test_lower_ranks_go_first_and_equal_ones_in_their_order():
    gate, entered, heard = Gate(1, 10), [], {}
    gate.enter(0, never_waits)

    def come(name, rank):
        gate.enter(rank, lambda ahead: heard.update({name: ahead}))
        entered.append(name)
        gate.leave()

    with ThreadPoolExecutor(4) as threads:
        for name, rank in ("drag", 2), ("page", 1), ("click", 0), ("later click", 0):
            threads.submit(come, name, rank)
            until(lambda name=name: name in heard)
        until(lambda: heard == {"click": 0, "later click": 1, "page": 2, "drag": 3})
        gate.leave()
    assert entered == ["click", "later click", "page", "drag"]


def test_reserved_places_are_for_the_first_rank_alone():
    gate = Gate(2, 10, reserved=1)
    gate.enter(1, never_waits)
    with pytest.raises(TimeoutError):
        gate.enter(1, never_waits)
    gate.enter(0, never_waits)
    assert not gate.enter_at_once()


def test_past_the_longest_line_one_is_told_so_and_whoever_gives_up_makes_room():
    gate = Gate(0, 1)

    def another_comes(ahead):
        gate.enter(0, never_waits)

    with pytest.raises(Busy, match="already waiting"):
        gate.enter(0, another_comes)
    gate.leave()
    assert gate.enter_at_once()


def test_a_place_that_comes_just_as_one_gives_up_is_not_lost():
    gate = Gate(0, 1)
    with pytest.raises(TimeoutError):
        gate.enter(0, lambda ahead: never_waits(gate.leave()))
    assert gate.enter_at_once()
