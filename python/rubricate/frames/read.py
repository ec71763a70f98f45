"""A source on disk as a DataFrame."""

import warnings
from typing import Any

import pandas as pd
import pyarrow as pa

from ..base.errors import RubricateError
from ..base.options import checked, keeps_going
from ..base.progress import Progress
from ..corpus.options import ReadOptions, takes
from ..corpus.sources.listing import Locations, list_files, open_source
from ..data import columns
from ..data.batch import ERROR


@checked
@takes(ReadOptions)
def read_documents(source: Locations, glob: str | None = None, **options: Any) -> pd.DataFrame:
    """Read a folder, a glob, or Parquet, JSON Lines, CSV or TSV files into a DataFrame.

    Each file of a folder gives a row: its path below the folder as `reference`, and its bytes as
    `content`. `glob` is as in `Path.glob`. Hidden files are left out. A table keeps its columns.

    >>> Path("site").mkdir()
    >>> _ = Path("site/tea.html").write_text("<p>Tea</p>")
    >>> rb.read_documents("site", glob="**/*.html").to_dict("records")
    [{'reference': 'tea.html', 'content': b'<p>Tea</p>'}]
    """
    given = ReadOptions(glob=glob, **options)
    records, reference = keeps_going(given.on_error), given.reference
    files = list_files(source, glob)
    if not records and (
        dangling := {file for file in files if not file.modified and not file.path.exists()}
    ):
        warnings.warn(
            f"left out {len(dangling)} links to nothing, such as {min(dangling).path}", stacklevel=2
        )
        files = [file for file in files if file not in dangling]
    opened = open_source(files, given.names, given.source_format, given.encoding)
    tables, failures = [opened.schema.empty_table()], dict[int, str]()
    with Progress("read") as progress:
        for piece in opened.pieces():
            for rows in piece.read():
                tables.append(rows.table)
                failures |= {rows.first + row: cause for row, cause in rows.failures.items()}
                if failures and not records:
                    row = min(rows.failures)
                    name = (
                        rows.table[reference][row].as_py()
                        if reference in rows.table.column_names
                        else None
                    )
                    raise RubricateError(
                        f"{name or f'row {rows.first + row}'}: {rows.failures[row]}, or "
                        "pass on_error='record'"
                    )
            progress(piece.progress)
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas(integer_object_nulls=True)
    if records:
        frame[ERROR] = columns.to_pandas(
            pa.array(map(failures.get, range(len(frame))), columns.TEXT)
        )
    return frame
