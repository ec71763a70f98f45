"""A table file that cannot be read to its end, and the failed row that stands for the rest."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import pyarrow as pa

from ...data import columns
from ..folders import remote_file
from ..pieces import File, Names, Rows, Span, described


class Damage(Exception):
    def __init__(self, cause: str, may_pass: bool) -> None:
        super().__init__(cause, may_pass)
        self.cause = cause
        self.may_pass = may_pass

    @classmethod
    def of_access(cls, file: File, error: Exception) -> "Damage":
        """The fault of a disk, a network or a permission, not of the file's bytes."""
        reason = file.root.redacted(described(error))
        cause = f"{file.reference} cannot be read ({reason}); check it and its permissions"
        return cls(cause, may_pass=True)

    def as_rows(self, schema: pa.Schema, names: Names, span: Span, first: int) -> Rows:
        """Blank rows, but for the file's name as their reference."""
        arrays = [
            pa.array([span.file.reference] * span.rows, field.type)
            if field.name == names.reference and columns.is_text(field.type) and not field.metadata
            else pa.nulls(span.rows, field.type)
            for field in schema
        ]
        failures = dict.fromkeys(range(span.rows), self.cause)
        spans = [span._replace(is_retried=self.may_pass)]
        return Rows(pa.table(arrays, schema=schema), first, failures, spans)


class Watched(io.RawIOBase):
    """An open file whose own errors are `Damage`, and so differ from those of a decoder."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._stream: BinaryIO = io.BytesIO()
        self.damage: Damage | None = None
        """Kept, since Arrow may wrap an error that passes through it."""
        with self._watching():
            self._stream = file.open()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.damage = Damage.of_access(self._file, error)
            raise self.damage from None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        with self._watching():
            return self._stream.read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with self._watching():
            return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def close(self) -> None:
        self._stream.close()
        super().close()


def stamp_of(file: File) -> object:
    """Differs once the file is written again. It is None if the file cannot be reached."""
    with suppress(Exception):  # Reading it will say why.
        if file.root.is_local:
            status = file.path.stat()
            return status.st_size, status.st_mtime_ns
        # A store may spell a version one way here and another in its listings.
        now = remote_file(file.root, file.below, file.root.filesystem.info(file.location.path))
        return now.size, now.modified
    return None


def while_unchanged(
    read: Callable[[], Iterable[Rows]], stamp: object, names: Names
) -> Iterator[Rows]:
    """Each piece opens its file anew. If that was replaced, its rows would mix with the earlier."""
    for rows in read():
        [span] = rows.spans
        if stamp is not None and stamp_of(span.file) not in (stamp, None):
            damage = Damage(
                f"{span.file.reference} changed while it was read; run again", may_pass=True
            )
            rows = damage.as_rows(rows.table.schema, names, span._replace(rows=1), rows.first)
        yield rows
