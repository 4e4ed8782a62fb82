import pytest

from mlviz.data.bundled import bundled
from mlviz.experiments.cross_validation import score_fold
from mlviz.experiments.tables import Coded
from mlviz.lessons.testbeds import compute as testbeds


@pytest.mark.parametrize("name", testbeds.STORED_SETS)
def test_a_sample_of_the_stored_folds_recomputes_exactly(name):
    data = bundled(name)
    for place, id in enumerate(testbeds.LEARNERS):
        score, (repeat, fold) = testbeds.stored_scores()[name][id], (place % 5, place + 3)
        assert score.tested.sum(axis=1).tolist() == [len(data.y)] * testbeds.STORED_REPEATS
        # The net is slow, so one set stands for all.
        if id != "neural-net" or name == "heart":
            stored = score.right[repeat, fold], score.tested[repeat, fold]
            assert score_fold(Coded.of(data), id, testbeds.STORED_SEED, repeat, fold)[:2] == stored
