import pytest

from mlviz.data import class_sets


@pytest.fixture(autouse=True)
def no_class_sets_stay():
    yield
    class_sets.adopt({})
