"""`register_learner`, and the files that call it."""

import inspect
import re
import runpy
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

from mlviz.errors import InputError
from mlviz.learners.own import roster, source
from mlviz.learners.own.patience import Overdue, one_call
from mlviz.learners.own.roster import Entry, Roster
from mlviz.learners.registry import LEARNERS

# Lessons have learners of their own, and a later release must not take an id from a user.
RESERVED = ("tuned-svm", "contrarian")
ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")
LONGEST_NAME = 40

# While a file runs: what it has registered.
_given: dict[str, Any] | None = None


def register_learner(id: str, estimator: Any, name: str | None = None) -> None:
    """Makes `id` work wherever a built-in learner's does. Pages call it `name`, or else `id`.

    `estimator` is a class or an unfitted instance with `fit(X, y)` and `predict(X)`. It is copied
    now, with all that its code refers to, and every fit gets a fresh copy of that. `X` is an array
    of numbers, examples x features, and `y` has each example's class.

    >>> import mlviz
    >>> from sklearn.linear_model import RidgeClassifier
    >>> mlviz.register_learner("ridge", RidgeClassifier)
    >>> mlviz.make_learner("ridge").fit([[0], [9]], ["a", "b"]).predict([[7]]).tolist()
    ['b']
    """
    _check(id, estimator, name)
    caller = sys._getframe(1)
    place = source.place(caller.f_code.co_filename, caller.f_lineno)
    entry = Entry(" ".join((name or "").split()) or id, _packed(id, estimator), place)
    now = roster.current()
    # Links read ids in any letter case.
    others = {
        other: e for other, e in now.entries.items() if other.lower() != id.lower() or other == id
    }
    roster.adopt(Roster(others | {id: entry}, now.files))
    if _given is not None:
        _given[id] = estimator


def _check(id: Any, estimator: Any, name: Any) -> None:
    if not (isinstance(id, str) and ID.fullmatch(id)):
        raise InputError(
            "A learner's id comes first, and is up to 40 letters, digits, hyphens and underscores, "
            'such as "my-knn".'
        )
    if id.lower() in (*LEARNERS, *RESERVED):
        raise InputError(f'The id "{id}" is kept for a built-in learner. Try "my-{id.lower()}".')
    if not (name is None or (isinstance(name, str) and len(name) <= LONGEST_NAME)):
        raise InputError(f"A learner's name must be text of at most {LONGEST_NAME} characters.")
    for method in "fit", "predict":
        if not callable(getattr(estimator, method, None)):
            raise InputError(
                f'"{id}" has no method {method}. Give a class, or an unfitted instance, '
                "with fit(X, y) and predict(X)."
            )
    if isinstance(estimator, type):
        try:
            inspect.signature(estimator).bind()
        except TypeError as error:
            raise InputError(
                f"{estimator.__name__}() is {error}. Register an instance, or give it a default."
            ) from None


def _packed(id: str, estimator: Any) -> bytes:
    try:
        return source.packed_with_modules(estimator)
    except Exception as error:
        raise InputError(
            f'"{id}" cannot be copied to the processes that fit it. {source.in_words(error)}. '
            "Make such things inside fit or predict."
        ) from None


def read_learners(file: str) -> Roster:
    """Runs the file, and gives what it registers. This process's own roster stays as it was."""
    global _given
    path, before, modules = Path(file).absolute(), roster.current(), set(sys.modules)
    if not path.is_file():
        raise InputError(
            f"There is no file {path.name}. Give a Python file that registers learners."
        )
    given = _given = {}
    roster.adopt(Roster())
    sys.path.insert(0, str(path.parent))
    # Python would not notice a helper that is saved twice in a second.
    writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with redirect_stdout(sys.stderr), one_call():
            runpy.run_path(str(path), run_name="mlviz_learners")
        # Packed again, since a class may use what the file defines further down.
        entries = {
            id: replace(entry, packed=_packed(id, given[id]))
            for id, entry in roster.current().entries.items()
        }
    except (Exception, SystemExit, Overdue) as error:
        where = source.place_of(error) or path.name
        said = str(error) if isinstance(error, InputError) else f"{source.in_words(error)}."
        raise InputError(f"The learners cannot be loaded: see {where}. {said}") from None
    finally:
        helpers = [m for m in source.users_modules() if m.__name__ not in modules]
        for helper in helpers:
            del sys.modules[helper.__name__]
        _given, sys.dont_write_bytecode = None, writes
        sys.path.remove(str(path.parent))
        roster.adopt(before)
    if not entries:
        raise InputError(
            f'{path.name} registers no learner. Call mlviz.register_learner("my-id", MyClass) in '
            'it, and not under if __name__ == "__main__".'
        )
    return Roster(entries, (str(path), *(str(helper.__file__) for helper in helpers)))
