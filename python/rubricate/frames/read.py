"""A source on disk as a DataFrame."""

import warnings
from collections.abc import Sequence
from typing import Any

import pandas as pd
import pyarrow as pa

from ..base.errors import RubricateError
from ..base.options import takes
from ..base.progress import Progress
from ..base.terminal import printable
from ..corpus.runners.meter import Meter, advances
from ..data import columns
from ..data.batch import ERROR
from ..sources.kinds import Source, open_source
from ..sources.listing import Sources, list_files
from ..sources.options import ReadOptions
from ..sources.pieces import File, Pending, Rows
from ..sources.tables.json_cells import AS_JSON, as_values
from .pandas import to_pandas


@takes(ReadOptions)
def read_documents(
    source: Sources, glob: str | Sequence[str] | None = None, **options: Any
) -> pd.DataFrame:
    """Read a folder, a glob or a URL of documents, archives or tables into a DataFrame.

    Each file of a folder gives a row: its path below the folder as `reference`, and its bytes as
    `content`. `glob` and `exclude` are patterns as in `Path.glob`, or lists of them. Hidden files
    are left out. A table keeps its columns. A zip, tar, mbox or WARC file gives a row for each
    document in it.

    >>> Path("site").mkdir()
    >>> _ = Path("site/tea.html").write_text("<p>Tea</p>")
    >>> rb.read_documents("site", glob="**/*.html").to_dict("records")
    [{'reference': 'tea.html', 'content': b'<p>Tea</p>'}]
    """
    given = ReadOptions(glob=glob, **options)
    files = list_files(source, given)
    if given.on_error == "raise":
        files = _without_dangling_links(files)
    table, failures = _read(open_source(files, given), given)
    frame: pd.DataFrame = table.to_pandas(integer_object_nulls=True)
    for field in table.schema:
        if field.metadata == AS_JSON:
            frame[field.name] = pd.Series(as_values(table[field.name]), frame.index, dtype=object)
    if given.on_error == "record":
        causes = pa.array(map(failures.get, range(len(frame))), columns.TEXT)
        frame[ERROR] = to_pandas(causes)
    return frame


def _without_dangling_links(files: list[File]) -> list[File]:
    dangling = {file for file in files if file.leads_nowhere()}
    if dangling:
        warnings.warn(
            f"left out {len(dangling)} links to nothing, such as {min(map(str, dangling))}",
            stacklevel=3,
        )
    return [file for file in files if file not in dangling]


def _read(source: Source, options: ReadOptions) -> tuple[pa.Table, dict[int, str]]:
    """All rows, and why each of the failed ones did."""
    tables = [source.schema.empty_table()]
    failures: dict[int, str] = {}
    count = 0
    pending = [Pending(file) for file in source.files]
    with Progress("read") as progress:
        meter = Meter(pending, progress)
        for piece in source.pieces(pending):
            for rows in piece.read():
                if rows.failures and options.on_error == "raise":
                    raise _first_failure(rows, options.reference)
                tables.append(rows.table)
                failures |= {count + row: cause for row, cause in rows.failures.items()}
                count += len(rows.table)
                meter.add(advances(rows))
    return pa.concat_tables(tables), failures


def _first_failure(rows: Rows, reference: str) -> RubricateError:
    row = min(rows.failures)
    name = rows.table.slice(row, 1).to_pylist()[0].get(reference) or f"row {rows.first + row}"
    return RubricateError(printable(f"{name}: {rows.failures[row]}, or pass on_error='record'"))
