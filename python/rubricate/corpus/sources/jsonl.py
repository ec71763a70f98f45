"""JSON Lines files as a source.

A first pass finds the type of every column, since all output parts need the same one. Arrow's
own reader looks at the first block only, turns text into dates, and gives up at one bad line.
"""

import base64
import contextlib
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from pydantic_core import from_json, to_json

from ...base.options import as_tuple
from ...data.columns import BYTES, TEXT, TEXTS
from .lines import MIXED_ENCODING, LineFiles, Record, readable
from .pieces import File, Names

AS_JSON = {b"rubricate": b"json"}
"""Marks a column whose values fit no one type, and so are kept as JSON text."""
BASE64 = "data:application/octet-stream;base64,"
"""Starts the string for bytes that are no UTF-8 text."""
MAX_KEYS = 256
MAX_DEPTH = 16
_MIXED = object()
_SCALARS = {
    None: pa.null(),
    bool: pa.bool_(),
    int: pa.int64(),
    "long": pa.int64(),
    float: pa.float64(),
    str: pa.string(),
}


def _widened(shape: Any, value: Any, depth: int = 0) -> Any:
    """The shape that holds both what `shape` does and `value`: a key of `_SCALARS`, a list of
    one shape, a dict of shapes, or `_MIXED`."""
    if value is None or shape is _MIXED:
        return shape
    if isinstance(value, list | dict):
        if depth > MAX_DEPTH or not isinstance(shape, type(value) | None):
            return _MIXED
        if isinstance(value, list):
            inner = shape[0] if shape else None
            for item in value:
                inner = _widened(inner, item, depth + 1)
            return [inner]
        shape = shape or {}
        for key, item in value.items():
            shape[key] = _widened(shape.get(key), item, depth + 1)
        return shape if len(shape) <= MAX_KEYS else _MIXED
    kind: Any = type(value)
    if kind is int and abs(value) > 1 << 53:  # A float would round it.
        kind = "long" if abs(value) < 1 << 63 else _MIXED
    if shape is None or shape == kind:
        return kind
    wider = {(int, float): float, (float, int): float, (int, "long"): "long", ("long", int): "long"}
    return _MIXED if isinstance(shape, list | dict) else wider.get((shape, kind), _MIXED)


def _arrow_type(shape: Any) -> pa.DataType | None:
    if isinstance(shape, list):
        inner = _arrow_type(shape[0])
        return None if inner is None else pa.list_(inner)
    if isinstance(shape, dict):
        fields = {key: _arrow_type(inner) for key, inner in shape.items()}
        return (
            pa.struct(fields)
            if fields and all(kind is not None for kind in fields.values())
            else None
        )
    return _SCALARS.get(shape)


def as_field(column: pa.ChunkedArray) -> pa.Array:
    """A column of JSON text as handlers see it: each row a list of strings."""
    cells = (None if text is None else as_tuple(from_json(text)) for text in column.to_pylist())
    lists = [
        cell and [item if isinstance(item, str) else to_json(item) for item in cell]
        for cell in cells
    ]
    return pa.array(lists, TEXTS)


def bytes_to_json(data: bytes) -> str:
    with contextlib.suppress(UnicodeError):
        if b"\0" not in data and not data.startswith((b"%PDF-", BASE64.encode())):
            return data.decode()
    return BASE64 + base64.b64encode(data).decode()


def _bytes_from_json(text: str) -> bytes:
    with contextlib.suppress(ValueError):
        if text.startswith(BASE64):
            return base64.b64decode(text.removeprefix(BASE64), validate=True)
    return text.encode()


class JsonLinesFiles(LineFiles):
    def __init__(self, files: list[File], names: Names, encoding: str | None) -> None:
        super().__init__(files, names, encoding)
        shapes: dict[str, Any] = {}
        has_bytes = False
        for file in files:
            seen = dict[str, None]()
            for record in self.records(file):
                content = record.values.get(names.content) or ""
                has_bytes = has_bytes or content.startswith(BASE64)
                for key, value in record.values.items():
                    shapes[key] = _widened(shapes.get(key), value)
                    if record.failure is None:
                        seen[key] = None
            if seen:
                names.check(list(seen), file.path)
        shapes[names.content] = str
        types = {key: TEXT if shape is str else _arrow_type(shape) for key, shape in shapes.items()}
        types[names.content] = BYTES if has_bytes else TEXT
        self.schema = pa.schema(
            pa.field(key, TEXT, metadata=AS_JSON) if kind is None else pa.field(key, kind)
            for key, kind in types.items()
        )

    def records(self, file: File) -> Iterator[Record]:
        content = self.names.content
        with self.opened(file) as text:
            for number, line in enumerate(text, 1):
                if not (line := line.strip().removeprefix("\ufeff")):
                    continue
                values, failure = self._parse(line)
                if not isinstance(values.get(content), str | None):
                    failure = f"has no text in {content!r}; make it a string"
                    values[content] = to_json(values[content]).decode()
                yield Record(
                    values, len(line), failure and f"{file.reference}, line {number} {failure}"
                )

    def _parse(self, line: str) -> tuple[dict[str, Any], str | None]:
        """A line that is no object is kept whole, as the content of its failed row."""
        try:
            values = from_json(line.encode(), cache_strings="keys")
        except UnicodeError:
            failure = MIXED_ENCODING
        except ValueError as error:
            failure = f"is no valid JSON ({error}); repair or remove it"
        else:
            if isinstance(values, dict):
                if self.names.content not in values or self.names.reference not in values:
                    values = dict(
                        zip(self.names.resolve(list(values)), values.values(), strict=True)
                    )
                return values, None
            failure = "is no JSON object; write one {...} a line"
        return {self.names.content: readable(line)}, failure

    def column(self, field: pa.Field, values: list[Any]) -> pa.Array:
        if field.metadata == AS_JSON:
            values = [None if value is None else to_json(value) for value in values]
        elif field.type == BYTES:
            values = [None if value is None else _bytes_from_json(value) for value in values]
        return super().column(field, values)
