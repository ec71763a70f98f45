"""Keeps one schema for all parts when an update brings new columns or wider types."""

from typing import Any

import pyarrow as pa
from pydantic_core import to_json

from ...base.errors import RubricateError
from ...data.batch import ERROR
from ...data.columns import TEXT, is_list, is_text, plain_type
from ...sources.tables.jsonl import AS_JSON, as_text


def widened(earlier: pa.Schema, new: pa.Schema, allows_mixed: bool) -> pa.Schema:
    """A schema for the rows of both. With `allows_mixed`, a column may hold any JSON values."""
    fields = {field.name: field for field in earlier}
    retyped = set()
    for field in new:
        old = fields.get(field.name)
        fields[field.name] = field if old is None else _wider(old, field, allows_mixed)
        if old is not None and fields[field.name].type != old.type:
            retyped.add(field.name)
    return pa.schema(fields.values(), _notes_without(earlier, retyped))


def _notes_without(schema: pa.Schema, retyped: set[str]) -> dict[bytes, bytes] | None:
    """pandas would read a column as the type that its notes give. "object" leaves it to Arrow."""
    notes = schema.pandas_metadata
    if not notes or not retyped:
        return dict(schema.metadata) if schema.metadata else None
    for note in notes["columns"]:
        if note.get("field_name", note["name"]) in retyped:
            note |= {"pandas_type": "object", "numpy_type": "object", "metadata": None}
    return dict(schema.metadata) | {b"pandas": to_json(notes)}


def _wider(old: pa.Field, new: pa.Field, allows_mixed: bool) -> pa.Field:
    if AS_JSON in (old.metadata, new.metadata):
        return pa.field(old.name, TEXT, metadata=AS_JSON)
    if old.type == new.type:
        return old
    schemas = [pa.schema([field.with_type(plain_type(field.type))]) for field in (old, new)]
    try:
        return pa.unify_schemas(schemas, promote_options="permissive").field(0)
    except pa.ArrowException:
        if allows_mixed:
            return pa.field(old.name, TEXT, metadata=AS_JSON)
        raise RubricateError(
            f"source: the column {old.name!r} was {old.type} and is now {new.type}; "
            "give the new files the earlier type, or run them to another place"
        ) from None


def conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """`table` with the columns of a schema that is at least as wide as its own."""
    if table.schema.equals(schema, check_metadata=True):
        return table
    names = set(table.column_names)
    columns = [
        _column(table, field) if field.name in names else pa.nulls(len(table), field.type)
        for field in schema
    ]
    return pa.table(columns, schema=schema)


def _column(table: pa.Table, field: pa.Field) -> Any:
    column = table[field.name]
    if field.metadata == AS_JSON and table.field(field.name).metadata != AS_JSON:
        values = column.to_pylist()
        return pa.array([None if value is None else to_json(value) for value in values], TEXT)
    if column.type == field.type:
        return column
    if is_text(field.type) and not is_text(plain_type(column.type)):
        values = column.to_pylist()
        return pa.array([None if value is None else as_text(value) for value in values], field.type)
    if is_list(field.type) and is_text(column.type):
        rows = zip(column.to_pylist(), table[ERROR].to_pylist(), strict=True)
        return pa.array([_as_list(value, error) for value, error in rows], field.type)
    try:
        if pa.types.is_nested(field.type):  # A cast cannot add keys in every version of Arrow.
            return pa.array(column.to_pylist(), field.type)
        return column.cast(field.type)
    except pa.ArrowException as error:
        raise RubricateError(
            f"the column {field.name!r} is now {field.type}, which does not hold its earlier "
            f"values ({error}); start again with overwrite=True (--overwrite)"
        ) from None


def conformed_row(row: dict[str, Any], earlier: pa.Schema, schema: pa.Schema) -> dict[str, Any]:
    """The same for a row of JSON Lines that was written with the schema `earlier`."""
    wider = {name: row.get(name) for name in schema.names}
    for field in earlier:
        is_plain_text = is_text(field.type) and field.metadata != AS_JSON
        if is_plain_text and field.name in wider and is_list(schema.field(field.name).type):
            wider[field.name] = _as_list(row.get(field.name), row.get(ERROR))
    return wider


def _as_list(value: str | None, error: str | None) -> list[str] | None:
    """A field that has turned out to hold lists, as a run that knew so would have written it."""
    if value is not None:
        return [value]
    return None if error else []
