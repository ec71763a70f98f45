"""A user's function as a handler."""

import typing
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from numbers import Number
from types import NoneType, UnionType
from typing import Annotated, Any

import numpy as np
import pyarrow as pa
import pydantic

from ..base.errors import Fail, RubricateError, brief
from ..base.guard import guarded
from ..base.options import Charset, FieldName, NeededName, OnSet, Options
from ..data import columns, convert
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.spelling import spell, typed
from ..data.values import Values
from .base import Handler

Result = Any
"""Text, a number, a truth value, a list of them, or None."""
Version = Annotated[str | None, pydantic.Field(coerce_numbers_to_str=True)]
_FLOATS = (float, np.floating)
_LISTS = (list, tuple, Sequence, np.ndarray)


class Function(Handler):
    """Stores what `function` returns for each document's text, or for each value of `from_field`.

    It may return a string, a number, a truth value, a list of them, or None. With `batch_size`,
    it gets a list of up to that many texts and returns a result for each. An exception fails only
    its document. A run takes two functions of one `version` for the same, whatever their code.

    >>> words = rb.Function(str.split, to_field="words")
    >>> words(rb.Document("Dues rise.")).metadata
    {'words': ['Dues', 'rise.']}
    """

    function: Callable[..., Any]
    to_field: NeededName
    from_field: FieldName = None
    on_set: OnSet = None
    batch_size: Annotated[int, pydantic.Field(ge=1, strict=True)] | None = None
    many: bool | None = None
    """Whether a result is a list. None leaves that to the return annotation, or the results."""
    source_charset: Charset = None
    version: Version = None

    def __init__(self, function: Callable[..., Any], to_field: str, **options: Any) -> None:
        Options.__init__(self, function=function, to_field=to_field, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        if self.from_field is None:
            texts = batch.texts(rows, self.source_charset)
        else:
            texts = batch.read(self.from_field).within(rows)
        many, item_type = self._declared()
        results = self._results(texts, batch)
        found = Values.of_objects(results, keeps_types=batch.input.assigns)
        if batch.input.assigns and not len(found.rows):
            found = found.cast(item_type)
        single = not (many or any(isinstance(result, list) for result in results))
        if self.from_field is not None:
            single = single and batch.fields.is_single(self.from_field)
        # Where only the results tell of lists, None is missing, as in a batch that has no list.
        kept, answered = batch.outcomes.kept, texts if many else Values(texts.rows, results)
        batch.fields.set(
            self.to_field,
            Values(texts.rows[found.rows], found.items).within(kept),
            rows,
            on_set=self.on_set,
            single=single,
            searched=answered.filled(batch.size) & kept,
        )

    def _results(self, texts: Values, batch: Batch) -> list[Result]:
        fail, step = texts.by_row(batch.fail), self.batch_size or 1
        places = np.flatnonzero(columns.valid(texts.items)).tolist()
        results: list[Result] = [None] * len(texts.rows)
        if batch.progress:
            batch.progress.begin(len(places), "documents")
        for start in range(0, len(places), step):
            if batch.progress:
                batch.progress(start / len(places))
            run = places[start : start + step]
            for at, result in zip(run, self._of_run(texts, run, fail), strict=True):
                results[at] = result
        return results

    def _of_run(self, texts: Values, run: list[int], fail: Fail) -> list[Result]:
        """A run of several that fails is tried in halves, until the text at fault stands alone."""
        doing = f"the function {getattr(self.function, '__name__', brief(self.function))}"
        if len(run) == 1:
            return guarded(fail, run[0], doing, self._call, texts, run) or [None]
        results = guarded(lambda *_: None, run[0], doing, self._call, texts, run)
        if results is None:
            half = len(run) // 2
            return self._of_run(texts, run[:half], fail) + self._of_run(texts, run[half:], fail)
        return results

    def _call(self, texts: Values, run: list[int]) -> list[Result]:
        given = [columns.item(texts.items, at) for at in run]
        if self.batch_size is None:
            return [self._as_result(self.function(given[0]))]
        returned = self.function(given)
        # Going through a dict or a DataFrame would give its keys.
        is_column = not isinstance(returned, str | bytes | Mapping | Set) and not hasattr(
            returned, "columns"
        )
        if not is_column or len(results := list(returned)) != len(run):
            raise RubricateError(
                f"with batch_size, the function must return a list with one result for each of "
                f"its {len(run)} texts, not {brief(returned)}"
            )
        return [self._as_result(result) for result in results]

    def _as_result(self, returned: Any) -> Result:
        result = convert.without_missing(returned)
        if isinstance(result, list) and result and all(isinstance(x, _FLOATS) for x in returned):
            result = list(returned)  # In a vector, NaN holds a place.
        if not isinstance(result, list):
            return None if result is None else _storable(result)
        if self.many is False:
            raise RubricateError(f"many is False, but the function returned {brief(returned)}")
        return list(map(_storable, result))

    def _declared(self) -> tuple[bool, pa.DataType]:
        """Whether the results are lists, and the type of an item, which is null if not known."""
        try:
            returns = _without_none(typing.get_type_hints(self.function).get("return"))
        except (NameError, TypeError):
            returns = []
        if self.batch_size is not None:
            returns = _items_of(returns)
        lists = [kind for kind in returns if (typing.get_origin(kind) or kind) in _LISTS]
        many = bool(lists) if self.many is None else self.many
        return many, _arrow_type(_items_of(lists) or returns)


def _arrow_type(kinds: list[Any]) -> pa.DataType:
    scalars = (str, int, float, np.number, np.bool_)
    if kinds and all(isinstance(kind, type) and issubclass(kind, scalars) for kind in kinds):
        with suppress(TypeError):  # It is abstract, as `np.floating` is.
            return columns.as_arrow(typed([kind() for kind in kinds])).type
    return pa.null()


def _without_none(annotation: Any) -> list[Any]:
    """The types that an annotation allows."""
    is_union = typing.get_origin(annotation) in (typing.Union, UnionType)
    kinds = typing.get_args(annotation) if is_union else [annotation]
    return [kind for kind in kinds if kind is not NoneType]


def _items_of(lists: list[Any]) -> list[Any]:
    return [
        kind for one in lists for item in typing.get_args(one)[:1] for kind in _without_none(item)
    ]


def _storable(value: object) -> object:
    if isinstance(value, str):
        value.encode()  # A lone surrogate must fail this row, and not the whole column later.
        return value
    if isinstance(value, int | float | Decimal | np.bool_ | np.integer | np.floating):
        return value
    if isinstance(value, Number | np.generic) or hasattr(value, "isoformat"):
        return spell(value)
    raise RubricateError(
        f"the function returned {brief(value)} ({type(value).__name__}); "
        "return a string, a number, a list of them, or None"
    )
