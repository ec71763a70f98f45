"""JSON Lines files as a source.

A first pass finds the type of every column, since all output parts need the same one. Arrow's
own reader looks at the first block only, turns text into dates, and gives up at one bad line.
"""

import base64
import contextlib
import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from pydantic_core import from_json, to_json

from ...base.options import as_tuple
from ...data.columns import BYTES, TEXT, TEXTS
from ..options import SourceOptions
from .lines import MIXED_ENCODING, LineFiles, Record
from .pieces import File, described, readable
from .shapes import Shape, arrow_type, widened

AS_JSON = {b"rubricate": b"json"}
"""Marks a column whose values fit no one type, and so are kept as JSON text during a run."""
BASE64 = "data:application/octet-stream;base64,"
"""Starts the string for bytes that are no UTF-8 text."""
_ESCAPE = re.compile(
    r"\\ud[89ab]\w\w\\ud[c-f]\w\w|(?P<half>\\ud[89a-f][0-9a-f]{2})|\\.", re.IGNORECASE
)


def as_field(column: pa.ChunkedArray) -> pa.Array:
    """A column of JSON text as handlers see it: each row a list of strings."""
    lists = [
        None if text is None else [as_text(item) for item in as_tuple(from_json(text))]
        for text in column.to_pylist()
    ]
    return pa.array(lists, TEXTS)


def as_text(value: object) -> str:
    """A string as it is, and any other value as JSON."""
    return value if isinstance(value, str) else to_json(value).decode()


def as_values(column: pa.ChunkedArray) -> list[Any]:
    """A column of JSON text as the values that it stands for."""
    return [None if text is None else from_json(text) for text in column.to_pylist()]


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


def _loaded(line: str) -> Any:
    """Half of an escaped pair, which is left where an emoji was cut, becomes U+FFFD."""
    data = line.encode()
    with contextlib.suppress(ValueError):
        return from_json(data, cache_strings="keys")
    return from_json(_ESCAPE.sub(lambda escape: r"\ufffd" if escape["half"] else escape[0], line))


class JsonLinesFiles(LineFiles):
    def __init__(
        self, files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
    ) -> None:
        super().__init__(files, options)
        self._shapes: dict[str, Shape] = {}
        self._has_bytes = False
        for file in files:
            self._survey(file)
        self._shapes[self.names.content] = str
        self.schema = pa.schema(self._field(key, shape) for key, shape in self._shapes.items())

    def _survey(self, file: File) -> None:
        shapes = self._shapes
        keys: dict[str, None] = {}
        for record in self.records(file):
            if (record.values.get(self.names.content) or "").startswith(BASE64):
                self._has_bytes = True
            for key, value in record.values.items():
                shapes[key] = widened(shapes.get(key), value)
                if record.failure is None:
                    keys[key] = None
        if keys:
            self.names.check(list(keys), file.path)

    def _field(self, key: str, shape: Shape) -> pa.Field:
        if key == self.names.content and self._has_bytes:
            return pa.field(key, BYTES)
        kind = TEXT if shape is str else arrow_type(shape)
        return pa.field(key, TEXT, metadata=AS_JSON) if kind is None else pa.field(key, kind)

    def records(self, file: File) -> Iterator[Record]:
        content = self.names.content
        with self.opened(file) as lines:
            for number, written in enumerate(lines, 1):
                if not (line := written.strip().removeprefix("\ufeff")):
                    continue
                values, failure = self._parse(line)
                if not isinstance(values.get(content), str | None):
                    failure = f"has no text in {content!r}; make it a string"
                    values[content] = as_text(values[content])
                yield Record(values, len(line), number, failure)

    def _parse(self, line: str) -> tuple[dict[str, Any], str | None]:
        """A line that is no object is kept whole, as the content of its failed row."""
        try:
            values = _loaded(line)
        except UnicodeError:
            failure = MIXED_ENCODING
        except ValueError as error:
            failure = f"is no valid JSON ({error}); repair or remove it"
        except Exception as error:
            failure = f"cannot be read ({described(error)})"
        else:
            if isinstance(values, dict):
                return self._respelt(values), None
            failure = "is no JSON object; write one {...} a line"
        return {self.names.content: readable(line)}, failure

    def _respelt(self, values: dict[str, Any]) -> dict[str, Any]:
        if self.names.content in values and self.names.reference in values:
            return values
        return dict(zip(self.names.resolve(list(values)), values.values(), strict=True))

    def column(self, field: pa.Field, values: list[Any]) -> pa.Array:
        if field.metadata == AS_JSON:
            values = [None if value is None else to_json(value) for value in values]
        elif field.type == BYTES:
            values = [None if value is None else _bytes_from_json(value) for value in values]
        return super().column(field, values)
