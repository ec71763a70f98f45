"""Reads an output of format 1.

Its state is in the names of two empty files: `job-1-PIPELINE-INPUT` has two fingerprints, and
`done-PARTS` says that it is finished. Nothing says which file a row came from.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json

from ....data.batch import ERROR, NO_TEXT
from ....sources.pieces import File
from ..parts import without_record
from ..settings import without
from ..state import Output
from ..tally import Tally

READ_ROWS = 64
"""Read from a part at a time, so that one of any size fits in memory."""
UNREADABLE = "the file cannot be read"
"""Starts the cause of a row that is to be tried again."""
Row = dict[str, Any]
Option = tuple[str, object]
_SENTENCE: Option = ("strategy", "sentence")
"""It was the default, and a default is not part of a description."""
_NORCONEX_FIELDS: Option = ("norconexFields", True)
"""The parser of a Norconex 3 file did not have it."""
_UNSTATED: list[list[Option]] = [[], [_SENTENCE], [_NORCONEX_FIELDS], [_SENTENCE, _NORCONEX_FIELDS]]


def _fingerprint(items: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for item in items:
        digest.update(json.dumps(item, sort_keys=True).encode())
    return digest.hexdigest()[:20]


class Format1Output:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._marker = Path(output.state, output.markers()[0])
        self._pipeline, self._source = self._marker.name.split("-")[2:]
        self.paths = output.part_paths()
        done = [name for name in output.store.sizes(output.state) if name.startswith("done-")]
        self.is_done = f"done-{len(self.paths)}" in done
        if output.is_file:
            self.is_done = bool(done) and not output.is_empty()
            if self.is_done:
                self.paths = [output.to.path]

    def was_written_with(self, settings: dict[str, Any]) -> bool:
        """`separator` and `quoting` came later, and may be needed where format 1 guessed."""
        names = ["pipeline", "content", "reference", "source_format", "encoding", "format"]
        return any(
            _fingerprint(without(one[name], unstated) for name in [*names, "keep_content"])
            == self._pipeline
            for one in (settings, settings | {"source_format": None})
            for unstated in _UNSTATED
        )

    def was_written_from(self, files: list[File]) -> bool:
        inputs = ((file.reference, file.size, file.modified) for file in files)
        return _fingerprint(inputs) == self._source

    def is_input_among(self, listings: Iterable[list[File]]) -> bool:
        """Whether the files that it was written from are unchanged, and others were only added."""
        began = self._marker.stat().st_mtime_ns
        return any(
            self.was_written_from(candidate)
            for files in listings
            for candidate in (files, [file for file in files if file.modified <= began])
        )

    def schema(self, path: str) -> pa.Schema:
        """Of JSON Lines, only the names are known."""
        if self._output.format == "parquet":
            return without_record(pq.read_schema(path))
        with Path(path).open("rb") as lines:
            return pa.schema(dict.fromkeys(from_json(next(lines, b"{}")), pa.null()))

    def rows(self, path: str, columns: list[str]) -> Iterator[Row]:
        """With those of `columns` that it has."""
        try:
            if self._output.format == "parquet":
                yield from _parquet_rows(path, columns)
                return
            with Path(path).open("rb") as lines:
                for row in map(from_json, lines):
                    yield {name: row[name] for name in columns if name in row}
        except (ValueError, TypeError):
            raise self._output.edited(path) from None

    def tally(self, paths: list[str], reference: str) -> Tally:
        tally = Tally()
        for path in paths:
            for row in self.rows(path, [reference, ERROR, NO_TEXT]):
                tally.add_row(row, reference)
        return tally


def _parquet_rows(path: str, columns: list[str]) -> Iterator[Row]:
    with pq.ParquetFile(path) as parquet:
        if not parquet.num_row_groups:
            return
        wanted = [name for name in dict.fromkeys(columns) if name in parquet.schema_arrow.names]
        for batch in parquet.iter_batches(READ_ROWS, columns=wanted):
            yield from batch.to_pylist()
