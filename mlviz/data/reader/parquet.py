"""Apache Parquet."""

import pandas as pd
import pyarrow as pa

from mlviz.data.limits import MAX_UNPACKED_BYTES, check_size, check_unpacked
from mlviz.data.reader.grid import Declared, Grid, framed
from mlviz.errors import InputError

BATCH_ROWS = 2000


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1\x15")


def read(data: bytes) -> Grid:
    try:
        table = _unpacked(data)
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError("This Parquet file is damaged or cut short. Save it again.") from None
    # pandas writes its row labels as a column.
    kept = [j for j, name in enumerate(table.column_names) if not name.startswith("__index_level")]
    columns = [_column(table.column_names[j], table.column(j)) for j in kept]
    cells = framed([text for _, text in columns], pd.RangeIndex(1, len(table) + 1))
    return Grid([declared for declared, _ in columns], cells)


def _unpacked(data: bytes) -> pa.Table:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
    check_size(file.metadata.num_rows, file.metadata.num_columns)
    batches, size = [], 0
    for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
        batches.append(batch)
        size += batch.nbytes
        check_unpacked(size, MAX_UNPACKED_BYTES)
    return pa.Table.from_batches(batches, file.schema_arrow).flatten()


def _column(name: str, values: pa.ChunkedArray) -> tuple[Declared, pa.ChunkedArray]:
    declared = Declared(name)
    if getattr(values.type, "ordered", False):
        order = values.combine_chunks().dictionary.to_pylist()
        declared = Declared(name, "ordered", tuple(str(value).strip() for value in order))
    try:
        return declared, values.cast(pa.large_string()).fill_null("")
    except pa.ArrowException:
        empty = pa.chunked_array([[""] * len(values)], pa.large_string())
        return Declared(name, "ignored", note="Its cells hold lists or raw bytes."), empty
