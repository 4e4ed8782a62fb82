from collections import Counter

from mlviz.lessons.multiple_testing.compute import flip_market
from mlviz.lessons.multiple_testing.draw import shared_steps


def test_shared_steps_count_every_step_of_every_fund():
    leads = flip_market(60, 7, seed=0).leads
    taken = Counter((t, fund[t], t + 1, fund[t + 1]) for fund in leads.T for t in range(7))
    steps, counts = shared_steps(leads)
    assert dict(zip(map(tuple, steps.reshape(-1, 4)), counts, strict=True)) == taken
