"""A user's function as a handler."""

import typing
from collections.abc import Callable, Mapping, Sequence, Set
from numbers import Number
from types import NoneType, UnionType
from typing import Annotated, Any

import numpy as np
import pydantic

from ..base.errors import Fail, RubricateError, brief
from ..base.guard import guarded
from ..base.options import Charset, FieldName, NeededName, OnSet, Options
from ..data import columns, convert
from ..data.batch import Batch, ListsFound
from ..data.columns import Mask
from ..data.spelling import spell
from ..data.values import Values
from .base import Handler

Result = str | list[str] | None


class Function(Handler):
    """Stores what `function` returns for each document's text, or for each value of `from_field`.

    It may return a string, a number, a list of them, or None. With `batch_size`, it gets a list
    of up to that many texts and returns a result for each. An exception fails only its document.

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

    def __init__(self, function: Callable[..., Any], to_field: str, **options: Any) -> None:
        Options.__init__(self, function=function, to_field=to_field, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        if self.from_field is None:
            texts = batch.texts(rows, self.source_charset)
        else:
            texts = batch.read(self.from_field).within(rows)
        many = self._declares_lists(batch)
        results = self._results(texts, batch, many)
        single = not (many or any(isinstance(result, list) for result in results))
        if self.from_field is not None:
            single = single and batch.fields.is_single(self.from_field)
        kept = batch.outcomes.kept
        batch.fields.set(
            self.to_field,
            texts.expanded(results).within(kept),
            rows,
            on_set=self.on_set,
            single=single,
            searched=texts.filled(batch.size) & kept,
        )

    def _results(self, texts: Values, batch: Batch, many: bool) -> list[Result]:
        fail, step = texts.by_row(batch.fail), self.batch_size or 1
        places = np.flatnonzero(columns.valid(texts.strings)).tolist()
        results: list[Result] = [None] * len(texts.rows)
        if batch.progress:
            batch.progress.begin(len(places), "documents")
        for start in range(0, len(places), step):
            if batch.progress:
                batch.progress(start / len(places))
            run = places[start : start + step]
            new = self._of_run(texts, run, fail)
            is_fixed = not many and batch.list_fields is not None
            if is_fixed and any(isinstance(result, list) for result in new):
                raise ListsFound(self.to_field)
            for at, result in zip(run, new, strict=True):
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
        given = [columns.item(texts.strings, at) for at in run]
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

    def _as_result(self, returned: object) -> Result:
        if not isinstance(returned, convert.SEQUENCES):
            return None if convert.is_missing(returned) else _as_text(returned)
        if self.many is False:
            raise RubricateError(f"many is False, but the function returned {brief(returned)}")
        return [_as_text(item) for item in returned if not convert.is_missing(item)]

    def _declares_lists(self, batch: Batch) -> bool:
        if self.many is not None:
            return self.many
        return self.to_field in (batch.list_fields or ()) or self._annotated_many()

    def _annotated_many(self) -> bool:
        try:
            returns = typing.get_type_hints(self.function).get("return")
        except (NameError, TypeError):
            return False
        if self.batch_size is not None:
            returns = next(iter(typing.get_args(returns)), None)
        return _is_list_type(returns)


def _is_list_type(annotation: Any) -> bool:
    kind = typing.get_origin(annotation) or annotation
    if kind in (typing.Union, UnionType):
        return any(_is_list_type(one) for one in typing.get_args(annotation) if one is not NoneType)
    return kind in (list, tuple, Sequence, np.ndarray)


def _as_text(value: object) -> str:
    if isinstance(value, str):
        value.encode()  # A lone surrogate must fail this row, and not the whole column later.
        return value
    if isinstance(value, Number | np.generic) or hasattr(value, "isoformat"):
        return spell(value)
    raise RubricateError(
        f"the function returned {brief(value)} ({type(value).__name__}); "
        "return a string, a number, a list of them, or None"
    )
