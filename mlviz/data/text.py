"""From a file to its text."""

from pathlib import Path

import charset_normalizer

from mlviz.errors import InputError


def too_large(limit: int) -> InputError:
    return InputError(f"The file is over the limit of {limit // 10**6} MB. Use a smaller one.")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def decode(data: bytes) -> str:
    encodings = ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    if match is None:
        raise InputError("This is not a text file. Save it as UTF-8 text.")
    return str(match)
