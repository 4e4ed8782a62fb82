"""How large a visitor's table may be."""

from mlviz.errors import InputError

MAX_BYTES = 50 * 10**6
MAX_UNPACKED_BYTES = 500 * 10**6
MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
# As many as the largest text file holds. Sparse and compressed formats could ask for far more.
MAX_CELLS = MAX_BYTES // 2


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table is over the limit of {MAX_ROWS:,} rows. Use a sample of it.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table is over the limit of {MAX_COLUMNS:,} columns. Keep fewer.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The table is over the limit of {MAX_CELLS:,} cells. Use fewer rows or columns."
        )


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"Unpacked, the file is over the limit of {limit // 10**6} MB. Use a smaller one."
        )
