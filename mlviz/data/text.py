"""From a file to its text."""

import logging
import re
from itertools import islice
from pathlib import Path

from bs4.dammit import UnicodeDammit

from mlviz.errors import InputError

# The first that fits is taken, unless a byte order mark says otherwise. Latin-1 fits anything.
ENCODINGS = ("utf_8", "cp1252", "latin_1")
BLOCK = 2**18
# It takes an empty file for one that it failed to decode, and says so.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def too_large(limit: int) -> InputError:
    return InputError(f"The file is over the limit of {limit // 10**6} MB. Use a smaller one.")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            # In blocks: one read would set aside the whole limit, however small the file.
            data = b"".join(islice(iter(lambda: file.read(BLOCK), b""), limit // BLOCK + 1))
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and its encoding as Python spells it."""
    found = UnicodeDammit(data, user_encodings=ENCODINGS)
    return found.unicode_markup or "", re.sub(r"-(\d+).*", r"_\1", found.original_encoding or "")


def decode(data: bytes) -> str:
    return decoded(data)[0]
