"""The user's code: telling it from the libraries', packing it, and naming places in it."""

import io
import marshal
import pickle
import sys
import sysconfig
import traceback
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
from cloudpickle.cloudpickle import _DYNAMIC_CLASS_TRACKER_BY_ID

from mlviz.wording import shortened

LIBRARIES = Path(sysconfig.get_path("stdlib")), Path(__file__).parents[2]


@cache
def is_users(filename: str) -> bool:
    path = Path(filename)
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    inside = filename.startswith("<frozen") or any(map(path.is_relative_to, LIBRARIES))
    # Compiled libraries name their sources too.
    return not (installed or inside) and path.suffix in (".py", "")


def users_modules() -> list[ModuleType]:
    return [
        module
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType)
        and vars(module).get("__name__") == name
        and is_users(vars(module).get("__file__") or __file__)
    ]


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        # cloudpickle drops the file's name, which a fault has to give.
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        return super().reducer_override(thing)


def packed(thing: Any) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(thing)
    return file.getvalue()


def packed_with_modules(thing: Any) -> bytes:
    """A worker may be unable to import the user's modules, or hold an earlier version of them."""
    already = cloudpickle.list_registry_pickle_by_value()
    modules = [module for module in users_modules() if module.__name__ not in already]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return packed(thing)
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def unpacked(data: bytes) -> Any:
    """With classes of its own. cloudpickle would write over any that it has met before."""
    _DYNAMIC_CLASS_TRACKER_BY_ID.clear()
    return pickle.loads(data)


def place(filename: str, line: int | None) -> str:
    """A visitor may read this, so it has no folder and no code."""
    path = Path(filename)
    in_cell = path.parent.name.startswith("ipykernel") or filename.startswith("<")
    return f"line {line} of {'its cell' if in_cell else path.name}"


def place_of(error: BaseException) -> str | None:
    """The last line of the user's that it passed through."""
    if isinstance(error, SyntaxError) and error.filename and is_users(error.filename):
        return place(error.filename, error.lineno)
    steps = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    return next((place(*step) for step in reversed(steps) if is_users(step[0])), None)


def in_words(error: BaseException) -> str:
    said = shortened(error.msg if isinstance(error, SyntaxError) else str(error), 200)
    return ": ".join(filter(None, [type(error).__name__, said.rstrip(".")]))
