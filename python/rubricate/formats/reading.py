"""Tells each document's kind, and has it read: in the core, or else by a `FileReader`."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .. import _native
from ..base.errors import Fail, fail_at_row
from ..base.guard import guarded
from ..base.progress import Progress
from ..data import columns, kinds
from ..data.batch import Batch
from ..data.columns import Column, Mask
from ..data.content import Content, Stated
from ..data.native import each
from ..ops.kernels import raise_plainly
from .core import reading_bytes, reading_text
from .files import FileReader
from .readers import FILE_TYPES
from .readings import Readings
from .requests import PICTURE, UNKNOWN_FORMAT, Attachment, Reading, Request, StatedTitle
from .side_by_side import side_by_side
from .workers import in_worker

SHORT_CONTENT = 32 << 10


@dataclass
class Reader:
    """Reads some rows of one column of content. A bad document fails only its row."""

    request: Request
    fail: Fail = fail_at_row
    references: "Column | None" = None
    declared: "Column | None" = None
    charset: str | None = None
    progress: Progress | None = None
    call: Callable[..., Reading] | None = None
    """For a file inside another: how that had its readers called."""
    nesting: int = 0

    def read(self, content: Content, rows: Mask) -> Readings:
        content, readings = content.only(rows), Readings()
        if content.text is not None:
            found = self._read_texts(content.text, readings, is_file=False)
            if _has_unread(found) and np.count_nonzero(foreign := _foreign_rows(found, len(rows))):
                types = columns.in_python(found["content_type"])
                self._by_readers(
                    {row: types[row] for row in _numbers(foreign)}, content.text, readings
                )
        if content.raw is not None:
            self._read_files(content.raw, readings)
        return readings

    def _in_core(self, kernel: _native.Kernel, content: Column) -> dict[str, Any]:
        hints = [self.references, self.declared]
        return columns.members(
            each(kernel, content, self.fail, hints=hints, progress=self.progress)
        )

    def _read_texts(self, texts: Column, readings: Readings, *, is_file: bool) -> dict[str, Any]:
        found = self._in_core(reading_text(self.request, is_file), texts)
        readings.add(found)
        if _has_unread(found) and np.count_nonzero(plain := _plain_rows(found, len(texts))):
            readings.add({"text": columns.only(texts, plain)})
        return found

    def _read_files(self, raw: Column, readings: Readings) -> None:
        """Pages are done after the first step."""
        size, left = len(raw), columns.valid(raw)
        found = {} if self.charset else self._in_core(reading_bytes(self.request), raw)
        readings.add(found)
        if "text" in found:
            left &= ~columns.valid(found["text"])
        if not np.count_nonzero(left):
            return
        plain = _plain_rows(found, size)
        if np.count_nonzero(plain):
            readings.add({"text": self._decoded(raw, plain)})
        self._read_others(raw, left & ~plain, readings)

    def _read_others(self, raw: Column, rows: Mask, readings: Readings) -> None:
        """Files of other formats, texts in a charset that the user names, and binary data."""
        known = columns.in_python(readings.column("content_type", len(raw)))
        types = {row: known[row] or self._file_type(raw, row) for row in _numbers(rows)}
        undecided = rows.copy()
        undecided[[row for row, kind in types.items() if kind is not None]] = False
        if self.charset and np.count_nonzero(undecided):
            self._read_texts(self._decoded(raw, undecided), readings, is_file=True)
            known = columns.in_python(readings.column("content_type", len(raw)))
        unread: dict[int, Reading] = {}
        foreign: dict[int, str] = {}
        for row, by_signature in types.items():
            kind = by_signature or known[row]
            if kind is None:
                kind = kinds.binary_type(self._hint(self.references, row))
                cause = PICTURE if kind.startswith("image/") else UNKNOWN_FORMAT
                unread[row] = Reading(kind, no_text=cause)
            elif kind in FILE_TYPES or kind == kinds.GZIP:
                foreign[row] = kind
            elif by_signature:
                unread[row] = Reading(kind, no_text=UNKNOWN_FORMAT)
        readings.add_rows(len(raw), unread)
        self._by_readers(foreign, raw, readings)

    def _by_readers(self, types: dict[int, str], content: Column, readings: Readings) -> None:
        stop, results = threading.Event(), dict[int, Reading]()
        call = self.call or partial(in_worker, stop)
        files = FileReader(self.request, call, partial(self._inner, call), self.nesting)
        threads = 1 if _native.is_serial() else _native.get_threads()

        def read(row: int) -> Reading:
            data = columns.item(content, row)
            name, declared = self._hint(self.references, row), self._hint(self.declared, row)
            file = Attachment(
                name or "", declared, data.encode() if isinstance(data, str) else data
            )
            return files.read(types[row], file)

        if self.progress:
            self.progress.begin(len(types), "documents")
        try:
            for done, (row, outcome) in enumerate(
                side_by_side(read, list(types), threads, stop), 1
            ):
                if (parsed := guarded(self.fail, row, "the reader", outcome.result)) is not None:
                    results[row] = parsed
                if self.progress:
                    self.progress(done / len(types))
        finally:
            stop.set()
        readings.add_rows(len(content), results)

    def _inner(self, call: Callable[..., Reading], file: Attachment) -> Reading:
        hints = [file.name], [file.declared]
        inner = Reader(self.request, raise_plainly, *hints, self.charset)
        inner.call, inner.nesting = call, self.nesting + 1
        return inner.one(file.data)

    def one(self, content: str | bytes) -> Reading:
        readings = self.read(Content.one(content), np.ones(1, dtype=bool))
        parsed = Reading(**{name: columns.item(column, 0) for name, column in readings.items()})
        stated = [StatedTitle(*title) for title in parsed.stated_titles or ()]
        return parsed._replace(stated_titles=stated)

    def _file_type(self, raw: Column, row: int) -> str | None:
        hints = self._hint(self.references, row), self._hint(self.declared, row)
        return kinds.file_type(columns.item(raw, row), *hints)

    def _hint(self, column: "Column | None", row: int) -> str | None:
        return None if column is None else columns.item(column, row)

    def _decoded(self, raw: Column, rows: Mask) -> Any:
        return Content(None, raw).only(rows).as_text(self.fail, self.charset, self.declared)


def _has_unread(found: dict[str, Any]) -> bool:
    """Whether the core has left the text of some row to others."""
    return "text" not in found or columns.missing(found["text"]) > 0


def _foreign_rows(found: dict[str, Any], size: int) -> Mask:
    """The rows whose type has a reader outside the core."""
    if "content_type" not in found:
        return np.zeros(size, dtype=bool)
    foreign = columns.among(found["content_type"], FILE_TYPES)
    return foreign & ~columns.valid(found["text"]) if "text" in found else foreign


def _plain_rows(found: dict[str, Any], size: int) -> Mask:
    """The rows whose content is their own text."""
    if "content_type" not in found:
        return np.zeros(size, dtype=bool)
    plain = columns.valid(found["content_type"]) & ~_foreign_rows(found, size)
    return plain & ~columns.valid(found["text"]) if "text" in found else plain


def _numbers(rows: Mask) -> list[int]:
    return list(np.flatnonzero(rows).tolist())


def reader_of(batch: Batch, request: Request, charset: str | None) -> Reader:
    references, declared = batch.known_references(), batch.declared_types()
    return Reader(request, batch.fail, references, declared, charset, batch.progress)


def texts_in(
    batch: Batch, rows: Mask, request: Request, charset: str | None
) -> tuple[Column, Stated]:
    """As a `Parse` step has left them, or else as they are read now."""
    unparsed, stated = batch.unparsed(rows), batch.stated.only(rows)
    texts = None if batch.parsed is None else columns.only(batch.parsed, rows)
    if texts is not None and not np.count_nonzero(unparsed):
        return texts, stated
    readings = reader_of(batch, request, charset).read(batch.unparsed_content(), unparsed)
    texts = columns.either(texts, readings.column("text", batch.size), columns.TEXT)
    return texts, stated.over(readings.stated())


def lone_fields(content: str | bytes, request: Request, reference: str | None) -> dict[str, Any]:
    """The fields of its `Reading`.

    The core is asked first, as a `Reader` takes ten times as long as it does on a short text.
    """
    if len(content) <= SHORT_CONTENT:
        is_text = isinstance(content, str)
        kernel = reading_text(request, False) if is_text else reading_bytes(request)
        found: dict[str, Any] = kernel.one(content, False, (reference, None))
        if found["text"] is not None:
            return found
        if is_text and (kind := found["content_type"]) and kind not in FILE_TYPES:
            return found | {"text": content}
    return read_one(content, request, reference)._asdict()


def read_one(content: str | bytes, request: Request, reference: str | None = None) -> Reading:
    return Reader(request, raise_plainly, [reference]).one(content)
