import gc
import os

import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

from mlviz.learners.own import roster
from tests.paths import SAMPLES

# The tests already fill the cores, and a worker takes seconds to start: one for each pool will do.
os.environ["LOKY_MAX_CPU_COUNT"] = "1"
# Most servers here live for one test, which opens a lesson or two.
os.environ["MLVIZ_AHEAD"] = "0"


def pytest_configure(config):
    threadpool_limits(1)
    # Linux shares out the cores by session. In one session, a test that waits for a lowered
    # worker would get nothing while the others keep the cores busy.
    if hasattr(config, "workerinput"):
        os.setsid()
    config.addinivalue_line("filterwarnings", "ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    # The libraries live for good, so the collector need not walk them again and again.
    gc.freeze()


@pytest.fixture
def case():
    """One of the small inputs on which the obvious call fails, as (X, y)."""

    def read(name):
        frame = pd.read_csv(SAMPLES / "cases" / f"{name}.csv", keep_default_na=False)
        return frame.iloc[:, :-1].to_numpy(float), frame.iloc[:, -1].to_numpy()

    return read


@pytest.fixture
def no_own_learners():
    """None is registered before the test, and none stays after it."""
    roster.adopt(roster.Roster())
    yield
    roster.adopt(roster.Roster())
