"""Ways to work something out only once."""

import functools
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from hashlib import blake2b
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from mlviz.context import set_to

P = ParamSpec("P")
K = TypeVar("K")
T = TypeVar("T")
Store = Callable[[Hashable, Callable[[], Any]], Any]

_store: ContextVar[Store | None] = ContextVar("store", default=None)
# It changes when a user's learners do, or a course's data. Whatever may keep a fit keys by it.
edition = ""
_editions: dict[str, str] = {}


def renew(part: str, its_edition: str) -> None:
    global edition
    _editions[part] = its_edition
    edition = "".join(_editions[name] for name in sorted(_editions))


class cached_property(functools.cached_property[T]):  # noqa: TID251
    """Python 3.11's own has one lock for all instances, so one slow value holds up every other."""

    def __init__(self, func: Callable[[Any], T]) -> None:
        super().__init__(func)
        self.lock = nullcontext()


def storing_in(store: Store) -> AbstractContextManager[None]:
    return set_to(_store, store)


def stored(key: Hashable, compute: Callable[[], T]) -> T:
    """`compute()`, unless another of the server's workers has done it. `key` is plain data."""
    store = _store.get()
    return store((edition, key), compute) if store else compute()


def per_table(function: Callable[Concatenate[K, P], T]) -> Callable[Concatenate[K, P], T]:
    """Keeps the latest value for each table, weakly, so that it goes when a visitor's table does.

    The table is the first argument, and the value must not refer to it.
    """
    latest: WeakKeyDictionary[K, tuple[Any, T]] = WeakKeyDictionary()

    @functools.wraps(function)
    def remembered(table: K, /, *arguments: P.args, **named: P.kwargs) -> T:
        if (found := latest.get(table)) is None or found[0] != (arguments, named):
            found = latest[table] = (arguments, named), function(table, *arguments, **named)
        return found[1]

    return remembered


def digest(*arrays: Any) -> str:
    """Stands for arrays among the arguments of a `kept` function, whose `repr` leaves parts out."""
    return blake2b(b"".join(repr(a.shape).encode() + a.tobytes() for a in arrays)).hexdigest()


def kept(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for costly work: a visitor's next view may be computed by another worker.

    The arguments' `repr` must say all there is to them, and the value must pickle.
    """

    def decorate(function: Callable[P, T]) -> Any:
        @functools.lru_cache(maxsize)
        def once(edition: str, /, *arguments: Any, **named: Any) -> T:
            key = function.__module__, function.__qualname__, repr((arguments, named))
            return stored(key, functools.partial(function, *arguments, **named))

        @functools.wraps(function)
        def in_this_edition(*arguments: Any, **named: Any) -> T:
            return once(edition, *arguments, **named)

        vars(in_this_edition).update(cache_info=once.cache_info)
        return in_this_edition

    return decorate
