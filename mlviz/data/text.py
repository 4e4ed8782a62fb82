"""From a file to its text."""

from itertools import islice
from pathlib import Path

import charset_normalizer

from mlviz.errors import InputError

ENCODINGS = ("utf_8", "utf_16", "cp1252")
BLOCK = 2**18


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


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text and its encoding: the one given, or else the likeliest."""
    encodings = [encoding] if encoding else list(ENCODINGS)
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    if match is None and encoding:
        raise InputError(f"This is not {encoding} text. Choose another encoding.")
    if match is None:
        raise InputError("This is not a text file. Save it as UTF-8 text.")
    return str(match), match.encoding


def decode(data: bytes) -> str:
    return decoded(data)[0]
