"""Tells each document's kind, and has it read: pages in the core, other formats by `READERS`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from .. import _native
from ..base.errors import Fail, fail_at_row
from ..base.guard import guarded
from ..data import columns, kinds
from ..data.batch import Batch
from ..data.columns import Column, Mask
from ..data.content import Content
from ..ops.kernels import each, raise_plainly
from .parsed import Parsed, Readings, Request, StatedTitle
from .readers import READERS


@dataclass
class Reader:
    """Reads some rows of one column of content. A bad document fails only its row."""

    request: Request
    fail: Fail = fail_at_row
    references: "Column | None" = None
    declared: "Column | None" = None
    charset: str | None = None
    progress: Callable[[float], None] | None = None

    def read(self, content: Content, rows: Mask) -> Readings:
        content, readings = content.only(rows), Readings()
        if content.text is not None:
            self._read_texts(content.text, readings, is_file=False)
        if content.raw is not None:
            self._read_files(content.raw, readings)
        return readings

    def _in_core(self, kernel: _native.Kernel, content: Column) -> dict[str, Any]:
        hints = [self.references, self.declared]
        found = each(kernel, content, self.fail, hints=hints, progress=self.progress)
        if isinstance(found, list):
            return {name: [value] for name, value in (found[0] or {}).items() if value is not None}
        fields = zip(found.type, found.flatten(), strict=True)
        return {
            field.name: columns.chunked(column)
            for field, column in fields
            if column.null_count < len(column)
        }

    def _read_texts(self, texts: Column, readings: Readings, *, is_file: bool) -> None:
        found = self._in_core(_reading_text(self.request, is_file), texts)
        readings.add(found)
        if np.count_nonzero(plain := self._plain_rows(found, len(texts))):
            readings.add({"text": columns.only(texts, plain)})

    def _plain_rows(self, found: dict[str, Any], size: int) -> Mask:
        """The rows whose content is their own text."""
        if "content_type" not in found:
            return np.zeros(size, dtype=bool)
        plain = columns.valid(found["content_type"])
        if "text" in found:
            plain &= ~columns.valid(found["text"])
        if np.count_nonzero(plain):
            plain &= ~columns.among(found["content_type"], READERS)
        return plain

    def _read_files(self, raw: Column, readings: Readings) -> None:
        """Nearly all pages are UTF-8, and are done after the first step."""
        size, left = len(raw), columns.valid(raw)
        found = {} if self.charset else self._in_core(_reading_bytes(self.request), raw)
        readings.add(found)
        if "text" in found:
            left &= ~columns.valid(found["text"])
        if not np.count_nonzero(left):
            return
        plain = self._plain_rows(found, size)
        if np.count_nonzero(plain):
            readings.add({"text": self._decoded(raw, plain)})
        self._read_others(raw, left & ~plain, readings)

    def _read_others(self, raw: Column, rows: Mask, readings: Readings) -> None:
        """Files of other formats, texts in other encodings, and binary data."""
        known = columns.in_python(readings.column("content_type", len(raw)))
        types = {row: known[row] or self._file_type(raw, row) for row in _numbers(rows)}
        undecided = rows.copy()
        undecided[[row for row, kind in types.items() if kind is not None]] = False
        if np.count_nonzero(undecided):
            self._read_texts(self._decoded(raw, undecided), readings, is_file=True)
            known = columns.in_python(readings.column("content_type", len(raw)))
        results = {}
        for done, row in enumerate(types):
            if self.progress:
                self.progress(done / len(types))
            kind = types[row] or known[row] or kinds.binary_type(self._hint(self.references, row))
            parsed = self._by_reader(kind, raw, row) if kind in READERS else Parsed()
            if parsed is not None:
                results[row] = parsed._replace(content_type=kind)
        readings.add_rows(len(raw), results)

    def _by_reader(self, kind: str, raw: Column, row: int) -> Parsed | None:
        return guarded(self.fail, row, "parsing", READERS[kind], columns.item(raw, row))

    def _file_type(self, raw: Column, row: int) -> str | None:
        hints = self._hint(self.references, row), self._hint(self.declared, row)
        return kinds.file_type(columns.item(raw, row), *hints)

    def _hint(self, column: "Column | None", row: int) -> str | None:
        return None if column is None else columns.item(column, row)

    def _decoded(self, raw: Column, rows: Mask) -> Any:
        return Content(None, raw).only(rows).as_text(self.fail, self.charset, self.declared)


def _numbers(rows: Mask) -> list[int]:
    return list(np.flatnonzero(rows).tolist())


@cache
def _reading_text(request: Request, is_file: bool) -> _native.Kernel:
    return _native.Kernel.read_text(request, is_file)


@cache
def _reading_bytes(request: Request) -> _native.Kernel:
    return _native.Kernel.read_bytes(request)


def reader_of(batch: Batch, request: Request, charset: str | None) -> Reader:
    references, declared = batch.known_references(), batch.declared_types()
    return Reader(request, batch.fail, references, declared, charset, batch.progress)


def read_one(content: str | bytes, request: Request, reference: str | None = None) -> Parsed:
    reader = Reader(request, raise_plainly, [reference])
    readings = reader.read(Content.one(content), np.ones(1, dtype=bool))
    parsed = Parsed(**{name: column[0] for name, column in readings.items()})
    stated = [StatedTitle(*title) for title in parsed.stated_titles or ()]
    return parsed._replace(stated_titles=stated)
