"""A source in which each file is one document, or an archive of many."""

import io
import itertools
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import attrgetter
from typing import BinaryIO, NamedTuple

import pyarrow as pa

from .. import _native
from ..base.errors import SetupError
from ..data.batch import CONTENT_TYPE, INCOMPLETE
from ..data.columns import BYTES, TEXT
from .archives import warc
from .archives.kinds import ArchiveReader, holds_web_archive, reader_for
from .archives.members import Allowance, Member, TooLargeError, damaged
from .archives.serial import SNIFFED_BYTES, sniffed_reader
from .archives.streams import Stored, UnreadableError
from .options import SourceOptions
from .pieces import BATCH_BYTES, ROW_OVERHEAD, File, Pending, Piece, Rows, Span, packed, readable

MAX_FILE_BYTES = 1 << 30
RUN_BYTES = 64 << 10
DOWNLOADS = 16
"""How many files come from a store at once, as each one waits for its answer."""


class _Entry(NamedTuple):
    """Some rows with their place in a file. The end of a file may have none."""

    members: Sequence[Member]
    span: Span
    size: int = 0


class DocumentFiles:
    unpacks = False

    def __init__(
        self, files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
    ) -> None:
        self.files = files
        types = {options.names.reference: TEXT, options.names.content: BYTES}
        if self.unpacks and any(map(holds_web_archive, files)):
            warc.fast_inflater()  # A missing extra shows before any work.
            types |= {CONTENT_TYPE: TEXT, INCOMPLETE: TEXT}
        self.schema = pa.schema(types)

    def pieces(self, pending: Sequence[Pending]) -> Iterator[Piece]:
        """A cursor counts documents."""
        first = 0
        for works in packed(pending, lambda work: work.file.size):
            yield Piece(partial(_read, works, self.schema, first, self.unpacks))
            first += len(works)


class DocumentsAndArchives(DocumentFiles):
    unpacks = True


def _read(works: list[Pending], schema: pa.Schema, first: int, unpacks: bool) -> Iterator[Rows]:
    for entries in packed(_entries(works, unpacks), attrgetter("size")):
        members = [member for entry in entries for member in entry.members]
        if CONTENT_TYPE not in schema.names:
            members = [
                _without_headers(one) if one.content_type or one.incomplete else one
                for one in members
            ]
        columns = [
            [member.reference for member in members],
            [member.content for member in members],
            [member.content_type for member in members],
            [member.incomplete for member in members],
        ]
        table = pa.table(columns[: len(schema)], schema=schema)
        failures = {row: member.failure for row, member in enumerate(members) if member.failure}
        yield Rows(table, first, failures, _joined(entry.span for entry in entries))
        first += len(members)


def _without_headers(page: Member) -> Member:
    """For a web archive that was not seen when the columns were chosen."""
    is_legacy = "charset" in (page.content_type or "").lower() and not _native.is_utf8(
        page.content or b""
    )
    if page.failure or not (page.incomplete or is_legacy):
        return page
    return page._replace(
        failure="the page needs its record's headers, and its WARC file is inside another "
        "archive; unpack that first"
    )


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and not joined[-1].is_last and not span.is_retried:
            before = joined.pop()
            span = span._replace(start=before.start, rows=before.rows + span.rows)
        joined.append(span)
    return joined


def _entries(works: list[Pending], unpacks: bool) -> Iterator[_Entry]:
    def reader_of(work: Pending) -> ArchiveReader | None:
        return reader_for(work.file) if unpacks else None

    for reader, alike in itertools.groupby(works, reader_of):
        group = list(alike)
        found = [reader] * len(group) if reader else _documents(group, unpacks)
        for work, own in zip(group, found, strict=True):
            if isinstance(own, _Entry):
                yield own
            else:
                yield from _unpacked(work, own)


def _documents(works: list[Pending], unpacks: bool) -> Sequence[_Entry | ArchiveReader]:
    files, read = [work.file for work in works], partial(_document, unpacks)
    if all(file.root.is_local for file in files):
        return list(map(read, files))
    with ThreadPoolExecutor(DOWNLOADS) as pool:
        return list(pool.map(read, files))


def _document(unpacks: bool, file: File) -> _Entry | ArchiveReader:
    """Its row, or the reader that it needs if it turns out to be a mailbox."""
    try:
        is_small = file.size <= BATCH_BYTES
        with file.open(is_buffered=not is_small) as stream:
            content = stream.read(-1 if is_small else SNIFFED_BYTES)
            if unpacks and (reader := sniffed_reader(content)):
                return reader
            if file.size > MAX_FILE_BYTES:
                return _failed(file, 0, f"the file is over {MAX_FILE_BYTES >> 30} GB; split it")
            if not is_small:
                stream.seek(0)
                content = stream.read()
            span = Span(file, 0, 1, 1, True, False, _native.checksum(content))
            return _Entry([Member(file.reference, content)], span, len(content))
    except SetupError:
        raise
    except Exception as error:
        return _unreadable(file, 0, error)


def _unpacked(work: Pending, reader: ArchiveReader) -> Iterator[_Entry]:
    """Each entry waits for the next, to learn whether it is the last."""
    file, cursor = work
    held = _Entry([], Span(file, cursor, cursor, 0, is_last=False))
    for entry in _members(work, reader):
        if held.members:
            yield held
        held = entry
    yield held._replace(span=held.span._replace(is_last=True))


def _members(work: Pending, reader: ArchiveReader) -> Iterator[_Entry]:
    """What ends an archive early is a failed row of its own, after the members before it."""
    file, cursor = work
    try:
        stream = file.open()
    except SetupError:
        raise
    except Exception as error:
        yield _unreadable(file, cursor, error)
        return
    with stream:
        try:
            members = reader(Stored(stream), file.reference, Allowance(file.size or _size(stream)))
            # Small members share an entry, which takes longer to make than they do.
            for run in packed(itertools.islice(members, cursor, None), _length, RUN_BYTES):
                span = Span(file, cursor, cursor + len(run), len(run), is_last=False)
                yield _Entry(run, span, sum(map(_length, run)) + ROW_OVERHEAD * len(run))
                cursor = span.end
        except (SetupError, MemoryError):
            raise
        except UnreadableError as error:
            yield _unreadable(file, cursor, error.__cause__)
        except TooLargeError as error:
            yield _failed(file, cursor, str(error))
        except Exception as error:  # Each format and codec has errors of its own.
            yield _failed(file, cursor, str(damaged(file.reference, cursor, error).failure))


def _length(member: Member) -> int:
    return len(member.content or b"")


def _size(stream: BinaryIO) -> int:
    """A web server need not state it."""
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    return size


def _unreadable(file: File, cursor: int, error: BaseException | None) -> _Entry:
    if isinstance(error, OSError) and error.strerror:
        cause = f"the file cannot be read ({error.strerror}); check it and its permissions"
    else:
        cause = f"the file cannot be read ({type(error).__name__}: {error})"
    return _failed(file, cursor, readable(file.root.redacted(cause)), is_retried=True)


def _failed(file: File, cursor: int, cause: str, *, is_retried: bool = False) -> _Entry:
    span = Span(file, cursor, cursor + 1, 1, is_last=True, is_retried=is_retried)
    return _Entry([Member(file.reference, None, failure=cause)], span)
