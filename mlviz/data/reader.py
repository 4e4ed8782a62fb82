"""Reads a CSV file with a header into a Dataset."""

from pathlib import Path

import pandas as pd

from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.settings import quoted


def read_table(path: str | Path, target: str | None = None) -> Dataset:
    """The table at `path`. The class is the column `target`, or else the last one."""
    path = Path(path)
    try:
        frame = pd.read_csv(path, keep_default_na=False, na_values=["", "?", "NA"])
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"Cannot read {path.name} as CSV: {error}") from None
    target = frame.columns[-1] if target is None else target
    if target not in frame.columns:
        raise InputError(f"There is no column {quoted(target)}. Use: {', '.join(frame.columns)}.")
    frame = frame.dropna(subset=target).reset_index(drop=True)
    if frame.empty or frame.shape[1] < 2:
        raise InputError(f"{path.name} needs a row, and a feature beside the class.")
    return Dataset(frame.drop(columns=target), frame[target], name=path.name)
