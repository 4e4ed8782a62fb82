"""A hand-in: a stranger's file, of which nothing is trusted."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mlviz.data.text import decode, too_large
from mlviz.errors import InputError
from mlviz.teaching.homework import LONGEST_ID

FORMAT, VERSION = "mlviz hand-in", 1
MAX_BYTES, MAX_DEPTH, LONGEST_ANSWER = 2_000_000, 8, 10_000
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class HandIn:
    homework: str
    student: str
    # By task's id, as they were found.
    answers: Mapping[str, Any]


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def read_hand_in(data: bytes) -> HandIn:
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    try:
        # Numbers stay as they were written, and so keep their digits.
        file = json.loads(decode(data), parse_int=str, parse_float=str, parse_constant=str)
    except ValueError:
        raise InputError("It is no hand-in, or is damaged or cut short.") from None
    except RecursionError:
        raise _too_deep() from None
    _check_depth(file)
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        raise InputError("It is no mlviz hand-in.")
    if file.get("version") != str(VERSION):
        raise InputError(f"This release reads hand-ins of version {VERSION}, and this is none.")
    match file:
        case {"homework": str(homework), "student": str(student), "answers": dict(answers)}:
            if 0 < len(student.strip()) <= LONGEST_ID:
                return HandIn(homework, student.strip(), answers)
    raise InputError("It is damaged: it needs a homework, a student's id and answers.")


def _too_deep() -> InputError:
    return InputError(f"It is damaged: it is nested over {MAX_DEPTH} levels deep.")


def _check_depth(file: Any) -> None:
    level = [file]
    for _ in range(MAX_DEPTH + 1):
        holders = [item for item in level if isinstance(item, dict | list)]
        level = [v for item in holders for v in (item.values() if isinstance(item, dict) else item)]
    if holders:
        raise _too_deep()
