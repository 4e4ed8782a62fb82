import os
from pathlib import Path

import pytest

from mlviz.experiments.pool import WORKERS, gather, listening


def test_values_come_back_in_order_from_other_processes():
    assert gather(pow, [(n, 2) for n in range(20)]) == [n * n for n in range(20)]
    assert os.getpid() not in gather(os.getpid, [()] * 4)


def test_partial_results_are_prefixes_of_the_whole():
    seen = []
    with listening(lambda done, so_far: so_far and seen.append((done, so_far()))):
        gather(abs, [(n,) for n in range(20)], partial=list)
    assert seen
    assert all(values == list(range(round(20 * done))) for done, values in seen)


def test_abandoned_work_is_not_started(tmp_path):
    def leave(done, so_far):
        raise TimeoutError

    with pytest.raises(TimeoutError), listening(leave):
        gather(Path.touch, [(tmp_path / str(n),) for n in range(50)])
    gather(int, [()] * 10)
    assert len(list(tmp_path.iterdir())) <= WORKERS
