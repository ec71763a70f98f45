"""The columns of Parquet files that need not agree, and pandas' notes on them."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import pyarrow as pa

from ...base.errors import RubricateError
from ...data.columns import common_type
from ..pieces import File, Names

INT96_UNIT = "us"
"""Spark's own unit. In nanoseconds, a date such as 9999-12-31 would wrap around."""


@dataclass(frozen=True)
class ParquetMember:
    """A file of a data set, with the columns that it has without storing them."""

    file: File
    schema: pa.Schema
    rows: int
    partitions: dict[str, str | None]
    """What folders such as `year=2031/` stand for."""
    ranges: dict[str, range]
    """The named indexes of consecutive numbers, which pandas stores in its notes alone."""

    @classmethod
    def of(cls, file: File, stream: pa.NativeFile, names: Names) -> "ParquetMember":
        parquet = _dataset().ParquetFileFormat(coerce_int96_timestamp_unit=INT96_UNIT)
        fragment = parquet.make_fragment(stream)
        stored, rows = fragment.physical_schema, fragment.metadata.num_rows
        header = names.resolve(stored.names)
        names.check(header, file)
        fields = [
            field.with_name(name).with_nullable(True)
            for field, name in zip(stored, header, strict=True)
        ]
        schema = pa.schema(fields, stored.metadata)
        return cls(file, schema, rows, _partitions(file), _ranges(schema, rows))

    @property
    def columns(self) -> list[str]:
        return [*self.schema.names, *self.partitions, *self.ranges]

    @property
    def index(self) -> list[str]:
        named = _notes(self.schema, "index_columns")
        return [*(name for name in named if isinstance(name, str)), *self.ranges]


def _partitions(file: File) -> dict[str, str | None]:
    """As text, so that `007` stays `007` whatever the other folders are called."""
    folders = [name for name in file.reference.split("/")[:-1] if "=" in name]
    values: dict[str, str | None] = {}
    for folder in folders:
        key = pa.schema({unquote(folder.partition("=")[0]): pa.string()})
        values |= _dataset().get_partition_keys(
            _dataset().HivePartitioning(key).parse(f"/{folder}/")
        )
    return values


def _notes(schema: pa.Schema, topic: str) -> list[Any]:
    return list((schema.pandas_metadata or {}).get(topic, []))


def _ranges(schema: pa.Schema, rows: int) -> dict[str, range]:
    """A partition, or a file written in chunks, has the note of a frame with other rows."""
    ranges = {
        str(index["name"]): range(index["start"], index["stop"], index["step"])
        for index in _notes(schema, "index_columns")
        if isinstance(index, dict) and index["name"] not in (None, *schema.names)
    }
    return {name: numbers for name, numbers in ranges.items() if len(numbers) == rows}


def common_schema(members: list[ParquetMember]) -> pa.Schema:
    fields: dict[str, pa.Field] = {}
    types: dict[str, dict[pa.DataType, None]] = defaultdict(dict)
    stored = {name for member in members for name in member.schema.names}
    for member in members:
        implied = [pa.field(key, pa.string()) for key in member.partitions if key not in stored]
        implied += [pa.field(name, pa.int64()) for name in member.ranges]
        for field in (*member.schema, *implied):
            fields.setdefault(field.name, field)
            types[field.name][field.type] = None
    for name, field in fields.items():
        try:
            fields[name] = field.with_type(common_type(types[name]))
        except pa.ArrowException:
            raise RubricateError(
                f"the files' columns do not agree: {name!r} is "
                f"{' and '.join(map(str, types[name]))}; run them one by one"
            ) from None
    schema = pa.schema(fields.values(), members[0].schema.metadata)
    changed = {name for name, kinds in types.items() if len(kinds) > 1}
    return _with_pandas_notes(schema, members, unchanged=stored - changed)


def _with_pandas_notes(
    schema: pa.Schema, members: list[ParquetMember], unchanged: set[str]
) -> pa.Schema:
    """The first file's notes, less those that would stop pandas from reading the parts."""
    first = members[0]
    if not first.schema.pandas_metadata:
        return schema
    index = [name for name in first.index if name in schema.names]
    if any(member.index != first.index for member in members):
        index = []
    notes = []
    for note in _notes(first.schema, "columns"):
        # pandas cannot parse its own name for a nested Arrow type, such as `list<item: int64>`.
        is_readable = "<" not in str(note["numpy_type"])
        if is_readable and note.get("field_name", note["name"]) in unchanged:
            notes.append(note)
    noted = {note.get("field_name", note["name"]) for note in notes}
    notes += [_index_note(schema.field(name)) for name in index if name not in noted]
    pandas = first.schema.pandas_metadata | {"index_columns": index, "columns": notes}
    return schema.with_metadata({"pandas": json.dumps(pandas)})


def _index_note(field: pa.Field) -> dict[str, str | None]:
    """pandas needs a note on an index. One that says "object" leaves the type to Arrow."""
    kind = "int64" if field.type == pa.int64() else "object"
    return {
        "name": field.name,
        "field_name": field.name,
        "pandas_type": kind,
        "numpy_type": kind,
        "metadata": None,
    }


def _dataset() -> Any:
    """Importing it imports pandas, which is slow."""
    import pyarrow.dataset

    return pyarrow.dataset
