"""What markers and patterns search: the text of a binary file, and anything else as it is."""

import numpy as np

from ..base.guard import guarded
from ..data import columns, kinds
from ..data.batch import Batch
from ..data.columns import TEXT, Column
from ..data.content import Content
from ..data.decoding import decode, decode_strictly
from ..data.paths import Lone, loaded
from ..ops.kernels import raise_plainly
from .compressed import unpacked
from .reading import Reader, reader_of
from .requests import Request

WHOLE_TEXT = Request(main_content=False)


def searchable(reader: Reader, content: Content) -> Column:
    texts: Column = content.as_text(reader.fail, reader.charset, reader.declared)
    if content.raw is None:
        return texts
    binary = columns.valid(content.raw) & ~columns.valid(texts)
    if not np.count_nonzero(binary):
        return texts
    inner: list[str | None] = [None] * len(binary)
    for row in np.flatnonzero(binary).tolist():
        if (data := columns.item(content.raw, row)).startswith(kinds.GZIP_START):
            inner[row] = guarded(reader.fail, row, "unpacking", _inside, data, reader.charset)
    read = reader.read(content, binary & ~columns.valid(inner)).column("text", len(binary))
    return columns.either(texts, columns.either(inner, read, TEXT), TEXT)


def _inside(compressed: bytes, charset: str | None) -> str | None:
    """A compressed page keeps its tags, so that the same markers fit it as fit the page."""
    data = unpacked(compressed)
    return decode_strictly(data, charset) if charset else decode(data)


def searchable_in(batch: Batch, content: Content, charset: str | None) -> Column:
    return searchable(reader_of(batch, WHOLE_TEXT, charset), content)


def one_searchable(document: Lone) -> str | None:
    content, name = loaded(document)
    if (text := content if isinstance(content, str) else decode(content)) is None:
        reader = Reader(WHOLE_TEXT, raise_plainly, [name])
        text = columns.item(searchable(reader, Content.one(content)), 0)
    return text
