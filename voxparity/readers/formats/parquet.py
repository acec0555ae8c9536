"""Parquet, including Hugging Face data sets, whose audio bytes are never loaded."""

from collections.abc import Iterator

import pyarrow as pa

from voxparity.findings import Finding
from voxparity.readers.inputs import EVERY_PURPOSE, Format, InputFile
from voxparity.readers.tables.frames import BATCH_ROWS, read_typed, readable_names


def _read(file: InputFile, findings: list[Finding]) -> Iterator[pa.Table]:
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(file.path) as parquet:
            names = readable_names(parquet.schema_arrow, file)
            batches = parquet.iter_batches(BATCH_ROWS, columns=names, use_threads=False)
            yield from read_typed(names, map(_validated, batches), file, findings)
    except (OSError, ValueError, KeyError, pa.ArrowException) as error:
        raise file.error(f"The file cannot be read as Parquet: {error}", "Check that it is whole") from None


def _validated(batch: pa.RecordBatch) -> pa.Table:
    batch.validate(full=True)
    return pa.table(batch)


FORMAT = Format("parquet", (".parquet", ".pq"), EVERY_PURPOSE, _read)
