import random
import threading

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.neighbors import KNeighborsClassifier

import mlviz
from mlviz.errors import InputError
from mlviz.learners.own import roster
from mlviz.learners.own.registering import read_learners
from tests.paths import ROOT
from tests.students import Left, PlainKNN

pytestmark = pytest.mark.usefixtures("no_own_learners")
X, Y = [[0.0], [1.0], [2.0], [9.0]], list("aabb")


class NeedsK(Left):
    def __init__(self, k):
        self.k = k


class Locked(Left):
    lock = threading.Lock()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("knn", Left), "kept for a built-in"),
        (("SVM", Left), "kept for a built-in"),
        (("tuned-svm", Left), "kept for a built-in"),
        (("my knn", Left), "letters, digits"),
        (("a,b", Left), "letters, digits"),
        ((Left, "mine"), "id comes first"),
        (("mine", len), "no method fit"),
        (("mine", Left, "n" * 41), "at most 40"),
        (("mine", NeedsK), "missing a required argument: 'k'. Register an instance"),
        (("mine", Locked), "cannot be copied"),
    ],
)
def test_what_cannot_be_registered_says_why(arguments, message):
    with pytest.raises(InputError, match=message):
        mlviz.register_learner(*arguments)
    assert not roster.current().entries


@pytest.mark.parametrize("given", [PlainKNN, PlainKNN(1), KNeighborsClassifier(1)])
def test_an_id_takes_parameters_as_a_built_in_does(given):
    mlviz.register_learner("Mine", given)
    knob = "n_neighbors" if hasattr(given, "n_neighbors") else "k"
    assert mlviz.make_learner("Mine").fit(X, Y).predict([[2]]).tolist() == ["b"]
    assert mlviz.make_learner("Mine", **{knob: 3}).fit(X, Y).predict([[2]]).tolist() == ["a"]
    with pytest.raises(InputError, match="cannot take those parameters"):
        mlviz.make_learner("Mine", depth=3)
    assert (
        mlviz.lesson(
            "frontiers", part="dimensions", panels=2, panel2="tree", panel3=" mine"
        ).settings.panel3
        == "Mine"
    )


def test_it_gets_the_array_that_a_stock_learner_gets():
    class Keeps(Left):
        def fit(self, X, y):
            self.X = X

    mlviz.register_learner("mine", Keeps)
    frame = pd.DataFrame({"size": [10, np.nan, 30], "color": ["red", "blue", "red"]})
    seen = mlviz.make_learner("mine").fit(frame, [0, 1, 0])[-1].model_.X
    assert np.array_equal(seen, [[0, 0, 1], [0.5, 1, 0], [1, 0, 1]])


def test_no_fit_sees_anothers_state_or_spoils_the_callers_arrays():
    class Hoards:
        seen = []  # noqa: RUF012

        def fit(self, X, y):
            self.seen.extend(y)
            X[:], y[:] = 0, 0

        def predict(self, X):
            return [int(len(self.seen) == 4)] * len(X)

    mlviz.register_learner("mine", Hoards)
    points, classes = np.array(X), np.array([0, 0, 1, 1])
    fits = [mlviz.make_learner("mine")[-1].fit(points, classes) for _ in range(3)]
    assert [fit.predict(points[:1])[0] for fit in fits] == [1, 1, 1]
    assert (points.tolist(), classes.tolist(), Hoards.seen) == (X, [0, 0, 1, 1], [])


def test_unseeded_code_repeats_itself_and_leaves_the_users_generators_alone():
    class Guesses(Left):
        def predict(self, X):
            return [random.choice(self.classes) for _ in X]

    rng = np.random.default_rng(0)
    points, classes, queries = rng.random((30, 2)), rng.integers(2, size=30), rng.random((30, 2))
    for learner in Guesses, ExtraTreesClassifier(2):
        mlviz.register_learner("mine", learner)
        state = random.getstate()
        first, again = (
            mlviz.make_learner("mine").fit(points, classes).predict(queries) for _ in "12"
        )
        assert np.array_equal(first, again) and random.getstate() == state


def test_the_starter_file_registers_two():
    read = read_learners(str(ROOT / "examples/my_learners.py"))
    assert [entry.name for entry in read.entries.values()] == ["My k-NN", "AdaBoost"]
    assert not roster.current().entries


def test_a_file_may_use_a_helper_beside_it_and_what_it_defines_further_down(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import mlviz, side\n"
        "class Mine:\n"
        "    def fit(self, X, y): pass\n"
        "    def predict(self, X): return [later()] * len(X)\n"
        "mlviz.register_learner('mine', Mine)\n"
        "def later(): return side.ANSWER\n"
    )
    for answer in "ab":
        (tmp_path / "side.py").write_text(f"ANSWER = {answer!r}")
        roster.adopt(read_learners(str(tmp_path / "mine.py")))
        assert mlviz.make_learner("mine").fit(X, Y).predict([[0]]).tolist() == [answer]
    assert roster.current().files == (str(tmp_path / "mine.py"), str(tmp_path / "side.py"))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\nclass A\n", "see line 2 of mine.py. SyntaxError: expected ':'."),
        ("\n\nimport nmupy", "see line 3 of mine.py. ModuleNotFoundError"),
        ("import mlviz\nmlviz.register_learner('knn', int)", 'line 2 of mine.py. The id "knn"'),
        ("raise SystemExit", "line 1 of mine.py. SystemExit."),
        ("x = 1", "mine.py registers no learner"),
        (None, "There is no file mine.py"),
    ],
)
def test_a_faulty_file_is_named_by_its_line(tmp_path, code, message):
    if code:
        (tmp_path / "mine.py").write_text(code)
    with pytest.raises(InputError, match=message) as refusal:
        read_learners(str(tmp_path / "mine.py"))
    assert str(tmp_path) not in str(refusal.value)


def test_an_instance_need_have_no_dictionary():
    class Slim:
        __slots__ = ("first",)

        def fit(self, X, y):
            self.first = y[0]

        def predict(self, X):
            return [self.first] * len(X)

    mlviz.register_learner("mine", Slim())
    assert mlviz.make_learner("mine").fit(X, Y).predict([[9]]).tolist() == ["a"]
