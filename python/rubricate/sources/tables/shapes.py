"""Finds the Arrow type that holds all the JSON values of a column."""

from typing import Any

import pyarrow as pa

Shape = Any
"""A key of `_SCALARS`, a list of one shape, a dict of shapes, or `MIXED`."""
MAX_KEYS = 256
MAX_DEPTH = 16
MAX_EXACT_FLOAT = 1 << 53
_MAX_INT64 = (1 << 63) - 1
MIXED = object()
_LONG = object()
"""A whole number that a float would round."""
_SCALARS = {
    None: pa.null(),
    bool: pa.bool_(),
    int: pa.int64(),
    _LONG: pa.int64(),
    float: pa.float64(),
    str: pa.string(),
}
_WIDER = {(int, float): float, (float, int): float, (int, _LONG): _LONG, (_LONG, int): _LONG}


def widened(shape: Shape, value: Any, depth: int = 0) -> Shape:
    """The shape that holds both what `shape` does and `value`."""
    if value is None or shape is MIXED:
        return shape
    if isinstance(value, list | dict):
        return _widened_container(shape, value, depth)
    kind: Shape = type(value)
    if kind is int and abs(value) > MAX_EXACT_FLOAT:
        kind = _LONG if abs(value) <= _MAX_INT64 else MIXED
    if shape is None or shape == kind:
        return kind
    return MIXED if isinstance(shape, list | dict) else _WIDER.get((shape, kind), MIXED)


def _widened_container(shape: Shape, value: Any, depth: int) -> Shape:
    if depth > MAX_DEPTH or not isinstance(shape, type(value) | None):
        return MIXED
    if isinstance(value, list):
        inner = shape[0] if shape else None
        for item in value:
            inner = widened(inner, item, depth + 1)
        return [inner]
    fields = shape or {}
    for key, item in value.items():
        fields[key] = widened(fields.get(key), item, depth + 1)
    return fields if len(fields) <= MAX_KEYS else MIXED


def arrow_type(shape: Shape) -> pa.DataType | None:
    """None if no one type fits."""
    if isinstance(shape, list):
        inner = arrow_type(shape[0])
        return None if inner is None else pa.list_(inner)
    if isinstance(shape, dict):
        fields = {key: arrow_type(inner) for key, inner in shape.items()}
        if any(kind is None for kind in fields.values()):
            return None
        return pa.struct(fields)
    return _SCALARS.get(shape)
