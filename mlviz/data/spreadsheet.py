"""CSV that is safe to open in a spreadsheet."""

import re
from typing import Any

import pandas as pd

# Where lists are split at semicolons or tabs, a cell can also begin in the middle of ours.
FORMULA = re.compile(r"^(?=[\t\r])|(?:^|(?<=[;\t\r\n]))(?=[ \"]*[-=+@])")


def _as_text(cell: Any) -> Any:
    return FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def safe_csv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = table.map(_as_text).rename(columns=_as_text).to_csv(index=False)
    return text.encode(errors="replace")
