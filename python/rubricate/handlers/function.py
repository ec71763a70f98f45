"""A user's function as a handler."""

import time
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
from ..base.guard import cause_of, guarded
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
_QUICK_SECONDS, _MAX_STEP = 0.01, 4096
"""Texts leave Arrow many at a time, and fewer when that would hold up the progress bar."""
_LISTS = (list, tuple, Sequence, np.ndarray)


class Function(Handler):
    """Stores what `function` returns for each document's text, or for each value of `field`.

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
        results, called = self._results(texts, batch), texts.rows[columns.valid(texts.items)]
        found = Values.of_objects(results, keeps_types=batch.input.assigns)
        if batch.input.assigns and not len(found.rows):
            found = found.cast(item_type)
        single = not (many or list in set(map(type, results)))
        if self.from_field is not None:
            single = single and batch.fields.is_single(self.from_field)
        # Where only the results tell of lists, None is missing, as in a batch that has no list.
        kept, answered = batch.outcomes.kept, texts if many else Values(called, results)
        batch.fields.set(
            self.to_field,
            Values(called[found.rows], found.items).within(kept),
            rows,
            on_set=self.on_set,
            single=single,
            searched=answered.filled(batch.size) & kept,
        )

    def _results(self, texts: Values, batch: Batch) -> list[Result]:
        """One for each text that is not missing."""
        places = np.flatnonzero(columns.valid(texts.items))
        fail, count = Values(texts.rows[places], []).by_row(batch.fail), len(places)
        results: list[Result] = []
        if batch.progress:
            batch.progress.begin(count, "documents")
        step = self.batch_size or 1
        while (start := len(results)) < count:
            if batch.progress:
                batch.progress(start / count)
            began, run = time.monotonic(), places[start : start + step]
            with_gaps = columns.in_python(texts.items[run[0] : run[-1] + 1])
            given = [text for text in with_gaps if text is not None]
            if self.batch_size is None:
                results += self._one_by_one(given, start, fail)
                is_quick = time.monotonic() - began < _QUICK_SECONDS
                step = min(2 * step, _MAX_STEP) if is_quick else max(step // 2, 1)
            else:
                results += self._in_halves(given, start, fail)
        return results

    def _doing(self) -> str:
        return f"the function {getattr(self.function, '__name__', None) or brief(self.function)}"

    def _one_by_one(self, given: list[str], start: int, fail: Fail) -> list[Result]:
        function, results = self.function, list[Result]()
        for text in given:
            try:
                result = function(text)
                is_plain = type(result) is int or (type(result) is str and result.isascii())
                results.append(result if is_plain else self._as_result(result))
            except BaseException as error:
                fail(start + len(results), cause_of(error, self._doing()))
                results.append(None)
        return results

    def _in_halves(self, given: list[str], start: int, fail: Fail) -> list[Result]:
        """A list that fails is tried in halves, until the text at fault stands alone."""
        if len(given) == 1:
            return guarded(fail, start, self._doing(), self._call, given) or [None]
        results = guarded(convert.ignore, start, self._doing(), self._call, given)
        if results is None:
            half = len(given) // 2
            results = self._in_halves(given[:half], start, fail)
            results += self._in_halves(given[half:], start + half, fail)
        return results

    def _call(self, given: list[str]) -> list[Result]:
        returned = self.function(list(given))  # A copy, as the function may change it.
        # Going through a dict or a DataFrame would give its keys.
        is_column = not isinstance(returned, str | bytes | Mapping | Set) and not hasattr(
            returned, "columns"
        )
        if not is_column or len(results := list(returned)) != len(given):
            raise RubricateError(
                f"with batch_size, the function must return a list with one result for each of "
                f"its {len(given)} texts, not {brief(returned)}"
            )
        return [self._as_result(result) for result in results]

    def _as_result(self, returned: Any) -> Result:
        if isinstance(returned, str):
            return _storable(returned)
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
