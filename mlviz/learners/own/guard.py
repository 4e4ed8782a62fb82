"""A user's learner as a well-behaved estimator. What goes wrong in it becomes a LearnerFault."""

import random
import reprlib
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if

from mlviz.errors import InputError
from mlviz.learners.columns import Matrix
from mlviz.learners.own import source
from mlviz.learners.own.patience import Overdue, one_call
from mlviz.learners.own.roster import Entry
from mlviz.wording import counted

# Queries go in batches of about a second, so that a slow learner is not taken for a stuck one.
FIRST_BATCH, BATCH_SECONDS = 32, 1.0


class LearnerFault(InputError):
    pass


class TooSlow(LearnerFault):
    pass


@contextmanager
def _seeded() -> Iterator[None]:
    """The same link gives the same picture, even from code that draws on the global generators."""
    theirs = np.random.mtrand._rand
    states = random.getstate(), theirs.get_state()
    random.seed(0)
    theirs.seed(0)
    try:
        yield
    finally:
        random.setstate(states[0])
        theirs.set_state(states[1])


def _has(method: str) -> Callable[[Any], bool]:
    return lambda self: hasattr(self.model_ if hasattr(self, "model_") else self.fresh(), method)


@dataclass(eq=False, repr=False)
class OwnLearner(ClassifierMixin, BaseEstimator):
    entry: Entry
    params: Mapping[str, Any] | None = None

    def fresh(self) -> Any:
        given, params = source.unpacked(self.entry.packed), self.params or {}
        if isinstance(given, type):
            return given(**params)
        if not params:
            return given
        if hasattr(given, "set_params"):
            return given.set_params(**params)
        if unknown := params.keys() - vars(given).keys():
            raise TypeError(f"it has no attribute {min(unknown)!r}")
        vars(given).update(params)
        return given

    def fit(self, X: Any, y: Any) -> Self:
        if self.entry.fault:
            raise LearnerFault(self.entry.fault)
        # Copies, since the caller's arrays are shared with the other learners.
        examples, labels = np.array(X, dtype=float), np.array(y)
        self.classes_, self.n_features_in_ = np.unique(labels), examples.shape[1]
        self.model_ = self._call("__init__", self.fresh)
        self._call("fit", lambda: self.model_.fit(examples, labels))
        # The CPU seconds that one query took, in the largest batch so far.
        self.pace_, self.timed_ = 0.0, 0
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        return self._in_batches("predict", X, self._labels) if len(X) else self.classes_[:0]

    @available_if(_has("predict_proba"))
    def predict_proba(self, X: Any) -> Matrix:
        return self._in_batches("predict_proba", X, partial(self._figures, "predict_proba"))

    @available_if(_has("decision_function"))
    def decision_function(self, X: Any) -> Matrix:
        return self._in_batches("decision_function", X, partial(self._figures, "decision_function"))

    def _call(self, method: str, call: Callable[[], Any]) -> Any:
        try:
            # Our own fits skip scikit-learn's checks, which are a help to a student.
            checks = config_context(assume_finite=False, skip_parameter_validation=False)
            with checks, _seeded(), one_call():
                return call()
        except Overdue as error:
            where = source.place_of(error) or self._place_of(method)
            raise TooSlow(
                f"{self.entry.name} was stopped at {where}: {method} {error}. "
                "Look for an endless loop."
            ) from None
        except (Exception, SystemExit) as error:
            where = source.place_of(error) or self._place_of(method)
            raise LearnerFault(
                f"{self.entry.name} failed in {method}, at {where}. {source.in_words(error)}."
            ) from None

    def _place_of(self, method: str) -> str:
        code = getattr(getattr(getattr(self, "model_", None), method, None), "__code__", None)
        if code and source.is_users(code.co_filename):
            return source.place(code.co_filename, code.co_firstlineno)
        return self.entry.place

    def _wrong(self, method: str, what: str) -> LearnerFault:
        where = self._place_of(method)
        return LearnerFault(f"{self.entry.name} went wrong in {method}, at {where}. {what}")

    def _in_batches(self, method: str, X: Any, checked: Callable[[Any, int], Any]) -> Any:
        queries, answers, done = np.array(X, dtype=float), [], 0
        while done < len(queries):
            size = 1 + int(BATCH_SECONDS / max(self.pace_, 1e-7)) if self.timed_ else FIRST_BATCH
            batch, started = queries[done : done + size], time.thread_time()
            answer = self._call(method, partial(getattr(self.model_, method), batch))
            if len(batch) >= self.timed_:
                self.pace_, self.timed_ = (time.thread_time() - started) / len(batch), len(batch)
            answers.append(checked(answer, len(batch)))
            done += len(batch)
        return np.concatenate(answers)

    def _shaped(self, method: str, answer: Any, shape: tuple[int, ...], each: str) -> NDArray[Any]:
        try:
            found = np.asarray(answer)
        except (ValueError, TypeError, RuntimeError):
            got = "rows of unequal length"
        else:
            if found.shape == shape:
                return found
            got = f"the shape {found.shape}" if found.ndim else reprlib.repr(answer)
        raise self._wrong(
            method,
            f"For {counted(shape[0], 'example')} it returned {got}. "
            f"Return {each} for each, in the shape {shape}.",
        )

    def _labels(self, answer: Any, count: int) -> NDArray[Any]:
        found, known = self._shaped("predict", answer, (count,), "one class"), self.classes_
        # As in Python, 1.0 and True are the class 1.
        matches = np.array([found == label for label in known.tolist()])
        if not (is_known := matches.any(axis=0)).all():
            raise self._wrong(
                "predict",
                f"It returned {reprlib.repr(found.tolist()[is_known.argmin()])}, which is not "
                f"among the classes that fit was given: {reprlib.repr(known.tolist())[1:-1]}.",
            )
        return known[matches.argmax(axis=0)]

    def _figures(self, method: str, answer: Any, count: int) -> Matrix:
        classes, is_score = len(self.classes_), method == "decision_function"
        if is_score and classes == 2:
            found = self._shaped(method, answer, (count,), "one score")
        else:
            found = self._shaped(method, answer, (count, classes), "one number a class")
        if found.dtype.kind not in "biuf" or np.isnan(found).any():
            raise self._wrong(method, "It returned something that is not a number.")
        if not is_score and (found.min() < -1e-6 or np.abs(found.sum(axis=1) - 1).max() > 1e-3):
            raise self._wrong(method, "Each row must have shares from 0 to 1 that add up to 1.")
        return found.astype(float)

    def __getstate__(self) -> dict[str, Any]:
        """A fitted one moves between workers."""
        state = dict(super().__getstate__())
        if "model_" in state:
            try:
                state["model_"] = source.packed(self.model_)
            except Exception as error:
                why = (
                    f"What it keeps cannot be copied to another process. {source.in_words(error)}."
                )
                raise self._wrong("fit", why) from None
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "model_" in state:
            self.model_ = source.unpacked(state["model_"])
