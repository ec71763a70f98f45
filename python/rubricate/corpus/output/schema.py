"""Keeps one schema for all parts, when new files or a function's results bring wider types."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pyarrow as pa
from pydantic_core import to_json, to_jsonable_python

from ...base.errors import RubricateError
from ...data.columns import TEXT, common_type, is_list, is_text, plain_type
from ...sources.tables.json_cells import AS_JSON, as_text


def widened_source(earlier: pa.Schema, new: pa.Schema, allows_mixed: bool) -> pa.Schema:
    """A schema for the rows of both. With `allows_mixed`, a column may hold any JSON values."""
    fields = {field.name: field for field in earlier}
    for field in new:
        old = fields.get(field.name, field)
        try:
            fields[field.name] = _common_field(old, field)
        except pa.ArrowException:
            if not allows_mixed:
                raise RubricateError(
                    f"source: the column {old.name!r} was {old.type} and is now {field.type}; "
                    "give the new files the earlier type, or run them to another place"
                ) from None
            fields[field.name] = _mixed(field)
    return _with_fields(earlier, fields.values())


def widened(schema: pa.Schema, other: pa.Schema) -> pa.Schema:
    """The columns of `schema`, in types that hold those of `other` too."""
    if schema.equals(other, check_metadata=True):
        return schema
    others = {field.name: field for field in other}
    return _with_fields(schema, (_holding(own, others.get(own.name, own)) for own in schema))


def _mixed(field: pa.Field) -> pa.Field:
    return pa.field(field.name, TEXT, metadata=AS_JSON)


def _common_field(one: pa.Field, other: pa.Field) -> pa.Field:
    if AS_JSON in (one.metadata, other.metadata):
        return _mixed(one)
    return one.with_type(common_type([one.type, other.type]))


def _holding(one: pa.Field, other: pa.Field) -> pa.Field:
    """A value can become a list of one, and anything can become text."""
    with suppress(pa.ArrowException):
        return _common_field(one, other)
    if not is_list(one.type) and not is_list(other.type):
        return one.with_type(TEXT)
    items = (pa.field("", f.type.value_type) if is_list(f.type) else f for f in (one, other))
    return one.with_type(pa.list_(_holding(*items).type))


def _with_fields(schema: pa.Schema, fields: Iterable[pa.Field]) -> pa.Schema:
    fields, types = list(fields), dict(zip(schema.names, schema.types, strict=True))
    retyped = {field.name for field in fields if types.get(field.name, field.type) != field.type}
    return pa.schema(fields, _notes_without(schema, retyped))


def _notes_without(schema: pa.Schema, retyped: set[str]) -> dict[bytes, bytes] | None:
    """pandas would read a column as the type that its notes give. "object" leaves it to Arrow."""
    notes = schema.pandas_metadata
    if not notes or not retyped:
        return dict(schema.metadata) if schema.metadata else None
    for note in notes["columns"]:
        if note.get("field_name", note["name"]) in retyped:
            note |= {"pandas_type": "object", "numpy_type": "object", "metadata": None}
    return dict(schema.metadata) | {b"pandas": to_json(notes)}


def conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """`table` with the columns of a schema that is at least as wide as its own.

    Where the wider type would change a value, as a float does a long integer, the result has a
    column of mixed values instead.
    """
    if table.schema.equals(schema, check_metadata=True):
        return table
    names, fields, columns = set(table.column_names), list(schema), []
    for number, field in enumerate(schema):
        try:
            column = _column(table, field) if field.name in names else None
        except (pa.ArrowException, OverflowError):
            fields[number] = _mixed(field)
            column = _column(table, fields[number])
        columns.append(pa.nulls(len(table), field.type) if column is None else column)
    return pa.table(columns, schema=_with_fields(schema, fields))


def _column(table: pa.Table, field: pa.Field) -> Any:
    column = table[field.name]
    if field.metadata == AS_JSON and table.field(field.name).metadata != AS_JSON:
        values = map(_as_json, column.to_pylist())
        return pa.array([None if value is None else to_json(value) for value in values], TEXT)
    if column.type == field.type:
        return column
    becomes_text = is_text(field.type) and not is_text(plain_type(column.type))
    # A cast cannot add keys in every version of Arrow.
    if not becomes_text and not pa.types.is_nested(field.type):
        return column.cast(field.type)
    return pa.array([_cell(value, field.type) for value in column.to_pylist()], field.type)


def conformed_row(row: dict[str, Any], schema: pa.Schema) -> dict[str, Any]:
    """The same for a row of JSON Lines."""
    return {
        field.name: row.get(field.name)
        if field.metadata == AS_JSON
        else _cell(row.get(field.name), field.type)
        for field in schema
    }


def _cell(value: Any, kind: pa.DataType) -> Any:
    if value is None:
        return None
    if is_list(kind):
        items = value if isinstance(value, list) else [value]
        return [_cell(item, kind.value_type) for item in items]
    return as_text(_as_json(value)) if is_text(kind) else value


def _as_json(value: object) -> object:
    return to_jsonable_python(value, bytes_mode="base64", fallback=str)
