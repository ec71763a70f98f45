"""Columns, and the few operations that batches are made of.

A column is in Arrow, except that a lone document's is a Python list: a call of pyarrow takes ten
times as long as the work on one row. Both kinds pass through the functions here.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from .. import _native
from . import compute as pc

Mask = NDArray[np.bool_]
Positions = NDArray[np.int64]
Column: TypeAlias = "pa.ChunkedArray | list[Any]"
TEXT = pa.large_string()
BYTES = pa.large_binary()
TEXTS = pa.list_(TEXT)
_ANY_INTEGER = pa.decimal128(20)
MAX_SPLICED_ROWS = 32
MIN_SPLICED_BYTES = 1 << 20
PASSAGE = pa.struct(
    {"text": TEXT, "headings": TEXTS} | dict.fromkeys(("page", "start", "end"), pa.int64())
)


def is_passage(kind: pa.DataType) -> bool:
    """By its names, since a file or a library may have changed the types."""
    return pa.types.is_struct(kind) and [own.name for own in kind] == [own.name for own in PASSAGE]


def is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), TEXT, pa.string_view())


def is_binary(kind: pa.DataType) -> bool:
    return kind in (pa.binary(), BYTES, pa.binary_view()) or pa.types.is_fixed_size_binary(kind)


def is_list(kind: pa.DataType) -> bool:
    return type(kind) in (pa.ListType, pa.LargeListType, pa.FixedSizeListType)  # Not a map.


def plain_type(kind: pa.DataType) -> pa.DataType:
    """The type of the same values in a layout that Arrow can unify with others."""
    if pa.types.is_dictionary(kind):
        return plain_type(kind.value_type)
    if pa.types.is_list(kind):
        return pa.list_(plain_type(kind.value_type))
    if pa.types.is_large_list(kind):
        return pa.large_list(plain_type(kind.value_type))
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(plain_type(field.type)) for field in kind])
    return {pa.string_view(): TEXT, pa.binary_view(): BYTES}.get(kind, kind)


def common_type(kinds: Iterable[pa.DataType]) -> pa.DataType:
    """The type that has room for all of these. Raises `pa.ArrowException` if there is none."""
    first, *others = kinds = list(dict.fromkeys(kinds))
    if not others:
        return first
    if any(map(pa.types.is_decimal, kinds)):  # Arrow leaves an integer one digit too few.
        kinds = [_ANY_INTEGER if pa.types.is_integer(kind) else kind for kind in kinds]
    schemas = [pa.schema({"": plain_type(kind)}) for kind in kinds]
    return pa.unify_schemas(schemas, promote_options="permissive").field(0).type


def is_lone(column: Column) -> bool:
    return isinstance(column, list) and len(column) == 1


def of(strings: list[Any]) -> Column:
    return strings if len(strings) == 1 else in_arrow(strings)


def nulls(size: int) -> Column:
    return [None] if size == 1 else chunked(pa.nulls(size, TEXT))


def chunked(array: Any) -> pa.ChunkedArray:
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def whole(column: pa.ChunkedArray) -> pa.Array:
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def holding(data: bytes) -> pa.ChunkedArray:
    """A column of one row, which shares the memory of `data`."""
    offsets = pa.py_buffer(np.array([0, len(data)], np.int64))
    return chunked(pa.Array.from_buffers(BYTES, 1, [None, offsets, pa.py_buffer(data)]))


def in_arrow(column: Column, kind: pa.DataType = TEXT) -> pa.ChunkedArray:
    if isinstance(column, list):
        return pa.chunked_array([column], kind)
    return column.cast(kind)


def as_arrow(column: Column, lone_type: pa.DataType = TEXT) -> pa.ChunkedArray:
    """In its own type, where text is always `TEXT`."""
    if isinstance(column, list):
        return in_arrow(column, lone_type)
    return in_arrow(column) if is_text(column.type) else column


def in_python(column: Column) -> list[Any]:
    """Strings, bytes, spans as tuples, or lists of strings, spans or passages."""
    if isinstance(column, list):
        return column
    if is_list(column.type) and not is_passage(column.type.value_type):
        return _native.to_lists(column)
    items: list[Any] = column.to_pylist()
    if pa.types.is_struct(column.type):
        return [span and tuple(span.values()) for span in items]
    return items


def item(column: Column, row: int) -> Any:
    if isinstance(column, list):
        return column[row]
    cell = column[row]
    if isinstance(cell, pa.LargeStringScalar) and cell.is_valid:
        return str(cell.as_buffer(), "utf-8")  # `as_py` makes a second copy on the way.
    return cell.as_py()


def missing(column: Column) -> int:
    return column.count(None) if isinstance(column, list) else int(column.null_count)


def valid(column: Column) -> Mask:
    if isinstance(column, list):
        return np.array([value is not None for value in column], dtype=bool)
    return as_mask(column.is_valid())


def size(column: Column) -> int:
    """About how many bytes its values have: a `str` counts one for each character."""
    if isinstance(column, list):
        return sum(map(len, filter(None, column)))
    if column.type == pa.string_view():
        return sum(_size_of_views(chunk) for chunk in column.chunks if len(chunk))
    return int(pc.sum(pc.binary_length(column), min_count=0).as_py())


def _size_of_views(chunk: pa.Array) -> int:
    """pyarrow cannot measure them. A view is four 32-bit numbers, and the first is its length."""
    views = np.frombuffer(chunk.buffers()[1], np.int32, 4 * (chunk.offset + len(chunk)))
    lengths = views[4 * chunk.offset :: 4]
    return int(lengths[valid(chunked(chunk))].sum(dtype=np.int64))


def as_mask(booleans: Any) -> Mask:
    return np.array(booleans.to_numpy(zero_copy_only=False), dtype=bool)


def all_of(mask: Mask) -> bool:
    """`mask.all()`, in a fraction of its time on a short mask."""
    return int(np.count_nonzero(mask)) == len(mask)


def blank(strings: Column) -> Mask:
    """A missing string is not."""
    if isinstance(strings, list):
        return np.array(
            [text is not None and (not text or text.isspace()) for text in strings], dtype=bool
        )
    has_words = pc.match_substring_regex(in_arrow(strings), r"[^\s\pZ\x0b\x1c-\x1f\x85]")
    return ~as_mask(has_words.fill_null(True))


def among(strings: Column, choices: Collection[str]) -> Mask:
    if isinstance(strings, list):
        return np.array([text in choices for text in strings], dtype=bool)
    return as_mask(pc.is_in(strings, pa.array(list(choices), strings.type)))


def lines(strings: Column) -> Column:
    """Each string as the list of its lines."""
    if isinstance(strings, list):
        return [text and text.split("\n") for text in strings]
    return pc.split_pattern(strings, "\n")


def non_empty(lists: Column) -> Mask:
    if isinstance(lists, list):
        return np.array([bool(items) for items in lists], dtype=bool)
    return as_mask(pc.list_value_length(lists).fill_null(0))


def only(column: Column, rows: Mask) -> Column:
    """The column with its other rows missing. Their bytes stay where they are, and unread."""
    if all_of(rows):
        return column
    if isinstance(column, list):
        return [value if wanted else None for value, wanted in zip(column, rows, strict=True)]
    if column.type == pa.string_view():  # Old versions of pyarrow cannot build one from buffers.
        column = column.cast(TEXT)
    wanted, chunks, start = rows & valid(column), [], 0
    for chunk in column.chunks:
        chunks.append(_with_validity(chunk, wanted[start : start + len(chunk)]))
        start += len(chunk)
    return pa.chunked_array(chunks, column.type)


def _with_validity(chunk: pa.Array, rows: Mask) -> pa.Array:
    # The bitmap counts from the start of the buffers, which a slice shares with its parent.
    bits = np.packbits(np.concatenate([np.zeros(chunk.offset, bool), rows]), bitorder="little")
    buffers = [pa.py_buffer(bits), *chunk.buffers()[1:]]
    return pa.Array.from_buffers(chunk.type, len(chunk), buffers, offset=chunk.offset)


def kept(column: Column, wanted: Mask) -> Column:
    """The column without its other rows."""
    return list(compress(column, wanted)) if isinstance(column, list) else column.filter(wanted)


def taken(column: Column, rows: Positions) -> Column:
    return [column[row] for row in rows.tolist()] if isinstance(column, list) else column.take(rows)


def element(lists: Column, place: int) -> Column:
    """Each list's item at `place`."""
    if isinstance(lists, list):
        return [None if items is None else items[place] for items in lists]
    return pc.list_element(lists, place)


def members(structs: Column) -> dict[str, Column]:
    """A column for each field that some row has."""
    if isinstance(structs, list):
        return {name: [value] for name, value in (structs[0] or {}).items() if value is not None}
    fields = zip(structs.type, structs.flatten(), strict=True)
    return {field.name: column for field, column in fields if column.null_count < len(column)}


def plain_texts(raw: Column) -> Column:
    """The rows whose bytes are their text, without a copy. A lone one is as quickly decoded."""
    if isinstance(raw, list):
        return [None] * len(raw)
    plain = only(raw, as_mask(pa.array(_native.plain_utf8(raw))))
    return pa.chunked_array([chunk.view(TEXT) for chunk in in_arrow(plain, BYTES).chunks], TEXT)


def gathered(parts: Sequence[Column], order: Positions) -> Column:
    """The items of all the parts, which have one type, in `order`."""
    if all(isinstance(part, list) for part in parts):
        strings = [text for part in parts for text in part]
        return [strings[at] for at in order.tolist()]
    return pa.chunked_array([chunk for part in parts for chunk in as_arrow(part).chunks]).take(
        order
    )


def either(first: "Column | None", second: "Column | None", kind: pa.DataType) -> Any:
    """Each row from `first`, or from `second` where it is missing there."""
    if first is None or second is None:
        return second if first is None else first
    if isinstance(first, list) and isinstance(second, list):
        return [other if own is None else own for own, other in zip(first, second, strict=True)]
    own, other = in_arrow(first, kind), in_arrow(second, kind)
    if own.null_count == 0 or other.null_count == len(other):
        return own
    if own.null_count == len(own):
        return other
    if own.null_count <= MAX_SPLICED_ROWS and own.nbytes >= MIN_SPLICED_BYTES:
        return _spliced(own, other)
    return pc.coalesce(own, other)


def _spliced(own: pa.ChunkedArray, other: pa.ChunkedArray) -> pa.ChunkedArray:
    """Fills a few gaps in a large column without copying it."""
    chunks, start = [], 0
    for row in np.flatnonzero(~valid(own)).tolist():
        chunks += [*own[start:row].chunks, *other[row : row + 1].chunks]
        start = row + 1
    return pa.chunked_array([*chunks, *own[start:].chunks], own.type)


def firsts(lists: pa.Array) -> pa.Array:
    """From lists of at most one value each, that value."""
    if len(lists.values) == len(lists):
        return lists.values
    offsets = lists.offsets.to_numpy()
    return lists.values.take(pa.array(offsets[:-1], mask=offsets[:-1] == offsets[1:]))
