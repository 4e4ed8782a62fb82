"""How large a visitor's table may be."""

from mlviz.errors import InputError

MAX_BYTES = 50 * 10**6
MAX_UNPACKED_BYTES = 500 * 10**6
MAX_ROWS = 200_000
MAX_COLUMNS = 2_000


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table is over the limit of {MAX_ROWS:,} rows. Use a sample of it.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table is over the limit of {MAX_COLUMNS:,} columns. Keep fewer.")
