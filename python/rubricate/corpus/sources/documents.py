"""A source in which each file is one document."""

from collections.abc import Iterator, Sequence
from functools import partial

import pyarrow as pa

from ...data.columns import BYTES, TEXT
from ..options import SourceOptions
from .pieces import File, Pending, Piece, Rows, Span, described, packed

MAX_FILE_BYTES = 1 << 30


class DocumentFiles:
    def __init__(
        self, files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
    ) -> None:
        self.files = files
        self.schema = pa.schema({options.names.reference: TEXT, options.names.content: BYTES})

    def pieces(self, pending: Sequence[Pending]) -> Iterator[Piece]:
        first = 0
        for files in packed((work.file for work in pending), lambda file: file.size):
            yield Piece(
                partial(_read, files, self.schema, first), (first + len(files)) / len(pending)
            )
            first += len(files)


def _read(files: list[File], schema: pa.Schema, first: int) -> list[Rows]:
    contents: list[bytes | None] = [None] * len(files)
    failures = {}
    for row, file in enumerate(files):
        if file.size > MAX_FILE_BYTES:
            failures[row] = f"the file is over {MAX_FILE_BYTES >> 30} GB; split it"
            continue
        try:
            with file.open() as stream:
                contents[row] = stream.read()
        except OSError as error:
            failures[row] = (
                f"the file cannot be read ({error.strerror}); check it and its permissions"
            )
        except Exception as error:
            failures[row] = f"the file cannot be read ({described(error)})"
    table = pa.table([[file.reference for file in files], contents], schema=schema)
    spans = [
        Span(file, 0, 1, 1, True, is_retried=row in failures and file.size <= MAX_FILE_BYTES)
        for row, file in enumerate(files)
    ]
    return [Rows(table, first, failures, spans)]
