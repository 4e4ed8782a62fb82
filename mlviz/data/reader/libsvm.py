"""LIBSVM's sparse rows: a label, and then index:value for each feature that is not 0."""

import io
import re
from collections.abc import Iterator
from itertools import islice

import pandas as pd
import pyarrow as pa

from mlviz.data.limits import check_size
from mlviz.data.reader.grid import Declared, Grid, framed, lines
from mlviz.data.values import NUMBER
from mlviz.errors import InputError
from mlviz.settings import quoted

ROW = re.compile(rf"{NUMBER}(?:\s+qid:\d+)?(?:\s+\d+:{NUMBER})*")


def _rows(text: str) -> Iterator[tuple[int, str]]:
    bare = (line.partition("#")[0].strip() for line in lines(text))
    return ((number, line) for number, line in enumerate(bare, 1) if line)


def is_libsvm(text: str) -> bool:
    top = [line.split(maxsplit=20)[:20] for _, line in islice(_rows(text[:500_000]), 20)]
    # A row of zeros is its label alone.
    rows = [" ".join(words) for words in top if len(words) > 1]
    sparse = rf"(?:{NUMBER}(?:,[0-9]+)*|\w+(?= [0-5]:))(?: (?:qid|[0-9]+):[^ :]+)+"
    # Under a header, 10:30 is a time.
    return (
        bool(rows)
        and ":" in rows[0]
        and sum(bool(re.fullmatch(sparse, row)) for row in rows) > len(rows) / 2
    )


def read(text: str) -> Grid:
    # Slow to import.
    from sklearn.datasets import load_svmlight_file

    numbers = [number for number, _ in _rows(text)]
    check_size(rows=len(numbers))
    try:
        X, y = load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)
    except (ValueError, OverflowError):
        raise _fault(text) from None
    first = int(X.indices.min(initial=1) > 0)
    check_size(len(y), X.shape[1] - first + 1)
    values = [*X[:, first:].toarray(order="F").T, y]
    columns = [pa.chunked_array([column]).cast(pa.large_string()) for column in values]
    names = [*(f"feature {j}" for j in range(first, X.shape[1])), "class"]
    return Grid(list(map(Declared, names)), framed(columns, pd.Index(numbers)), len(names) - 1)


def _fault(text: str) -> InputError:
    """scikit-learn does not say which line it stopped on."""
    place = "this LIBSVM file"
    for number, line in _rows(text):
        indices = [int(index) for index in re.findall(r"\s(\d{1,18}):", line)]
        if not ROW.fullmatch(line) or indices != sorted(set(indices)):
            place = f"line {number:,} ({quoted(line)})"
            break
    return InputError(
        f"Cannot read {place}. A LIBSVM row is one number for the class, and then index:value "
        "pairs whose indices rise."
    )
