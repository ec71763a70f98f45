"""Gives the files of an output in format 1 their records, after which any run can go on in it.

Format 1 does not say which file a row came from, so all files are done again. An earlier row stays
until then, and afterwards only if nothing in the source has its reference any more.
"""

import hashlib
import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
from pydantic_core import from_json

from ....base.errors import RubricateError
from ....data.columns import TEXT
from ....sources.kinds import Source
from ....sources.pieces import Pending
from ....sources.tables.json_cells import AS_JSON
from ..json_lines import json_lines
from ..parts import PartWriter, for_parquet
from ..records import DOCUMENTS, Entries, Entry, Header, Record
from ..rows import copy
from ..state import Output, Part
from .reader import Format1Output

UNKNOWN = -1
"""As a size and a time, no file has it. As a cursor, no entry leads up to it."""
GONE_TABLES = "(tables of format 1)"
"""Stands for the files of the rows that no table has any more."""


class Migration:
    def __init__(self, output: Output, old: Format1Output, source: Source, header: Header) -> None:
        """`source` and `header` are those of a first run over the files as they are now."""
        self._output, self._old, self._source = output, old, source
        self._header = replace(header, surveyed=None)
        self._reference, content = header.settings["reference"], header.settings["content"]
        shared = set(source.schema.names) & set(header.schema.names)
        self._keys = [name for name in (self._reference, content) if name in shared]

    def complete(self, is_input_intact: bool) -> None:
        """Until the last step the output is in format 1, so after a kill this starts again."""
        paths = self._old.paths
        entries: Sequence[list[Entry] | None] = [None] * len(paths)
        if not is_input_intact:
            entries = self._by_reference()
            self._header = self._with_columns_of_gone_files()
        for path, its_entries in zip(paths, entries, strict=True):
            self._adopt(path, its_entries)
        if self._output.is_file and self._old.is_done:
            for leftover in self._output.part_paths():
                self._output.store.delete(leftover)
        self._output.mark()

    def _adopt(self, path: str, entries: list[Entry] | None) -> None:
        tally = self._old.tally([path], self._reference)
        if entries is None:  # It stays for readers until its rows have been done again.
            entries = [_unknown("", UNKNOWN, tally.documents)]
        header = replace(self._header, schema=self._old.schema(path))
        record = Record(header, Entries.of(entries, header.base), tally)
        if not self._output.drafts.has_footers:
            self._output.put_record(path, record)
            return
        with PartWriter(self._output.drafts, header) as writer:
            copy(self._output, Part("", path, record), [True] * len(entries), writer)
            self._output.put(path, writer.finish())

    def _source_keys(self, key: str) -> Iterator[tuple[object, str]]:
        """Each row's value as the output's format would store it, and the reference of its file."""
        for piece in self._source.pieces([Pending(file) for file in self._source.files]):
            for rows in piece.read():
                table = rows.table.select([key])
                if self._output.format == "parquet":
                    values = for_parquet(table)[key].to_pylist()
                else:
                    lines = json_lines(table).to_pybytes().splitlines()
                    values = [from_json(line)[key] for line in lines]
                files = (span.file.reference for span in rows.spans for _ in range(span.rows))
                yield from zip(values, files, strict=True)

    def _by_reference(self) -> list[list[Entry]]:
        file_of = self._files_by_key()
        cursors: Counter[str] = Counter()
        found = []
        for path in self._old.paths:
            entries = []
            keys = (row.get(self._keys[0]) for row in self._old.rows(path, self._keys[:1]))
            for file, run in itertools.groupby(keys, file_of):
                rows, start = sum(1 for _ in run), cursors[file]
                cursors[file] += rows
                entries.append(_unknown(file, start, rows))
            found.append(entries)
        return found

    def _files_by_key(self) -> Callable[[object], str]:
        """Tells which file has a reference, or if the rows have none, a content."""
        schemas = [self._old.schema(path) for path in self._old.paths]
        stored = [schema.names for schema in schemas if schema.names]
        self._keys = [key for key in self._keys if all(key in names for names in stored)]
        if not self._keys:
            raise RubricateError(
                f"to: {self._output.to} is in format 1, its input has changed, and it has neither "
                "references nor content to tell its rows apart; replace it with overwrite=True "
                "(--overwrite)"
            )
        if self._header.kind == DOCUMENTS and self._keys[0] == self._reference:
            return str
        tables = {_digest(value): file for value, file in self._source_keys(self._keys[0])}
        return lambda value: tables.get(_digest(value), GONE_TABLES)

    def _with_columns_of_gone_files(self) -> Header:
        header = self._header
        if not self._old.paths:
            return header
        source_schema, schema = header.source_schema, header.schema
        for field in self._old.schema(self._old.paths[0]):
            if field.name not in schema.names and field.name not in source_schema.names:
                is_typed = self._output.format == "parquet"
                kept = field if is_typed else pa.field(field.name, TEXT, metadata=AS_JSON)
                source_schema, schema = source_schema.append(kept), schema.append(kept)
        return replace(header, source_schema=source_schema, schema=schema)


def _unknown(reference: str, start: int, rows: int) -> Entry:
    """For rows from an unknown version of a file."""
    return Entry(reference, UNKNOWN, UNKNOWN, start, start + rows, rows, False, False, None)


def _digest(value: object) -> bytes:
    data = value if isinstance(value, bytes) else str(value).encode()
    return hashlib.sha256(data).digest()
