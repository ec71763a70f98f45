"""Tests on documents, for `restrict_to`, `If` and `IfNot`."""

import datetime as dt
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar

import numpy as np
import pyarrow.compute as pc
import pydantic

from ..base.options import Options, as_tuple
from ..base.registry import InFiles, Registered
from ..data import columns
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.spelling import spell
from ..ops.matchers import FieldMatcher, Marker, Matcher, TextMatcher


class Condition(Registered):
    """Conditions combine with `&`, `|` and `~`."""

    registry: ClassVar[dict[str, type["Condition"]]] = {}

    label: str | None = None

    @abstractmethod
    def _holds(self, batch: Batch, rows: Mask) -> Mask:
        """For which rows this is true. What it says of rows outside `rows` is not used."""

    def __and__(self, other: "Condition") -> "AllOf":
        return AllOf(self, other)

    def __or__(self, other: "Condition") -> "AnyOf":
        return AnyOf(self, other)

    def __invert__(self) -> "NoneOf":
        return NoneOf(self)


class TextCondition(Condition, name="TextCondition"):
    """True if a matching field has a matching value; with no field, if the content matches.

    >>> french = rb.TextCondition("lang", "fr")
    >>> handler = rb.TitleGenerator(to_field="title", restrict_to=french)
    >>> handler(rb.Document("Good morning.", metadata={"lang": "en"})).metadata
    {'lang': ['en']}
    """

    field_matcher: FieldMatcher = None
    value_matcher: Matcher = pydantic.Field(default_factory=TextMatcher)

    def __init__(
        self,
        field_matcher: Marker | None = None,
        value_matcher: Marker | None = None,
        **options: Any,
    ) -> None:
        value_matcher = TextMatcher() if value_matcher is None else value_matcher
        Options.__init__(self, field_matcher=field_matcher, value_matcher=value_matcher, **options)

    def _holds(self, batch: Batch, rows: Mask) -> Mask:
        if self.field_matcher is None:
            return self.value_matcher._matches_each(batch.texts(rows).items, batch.fail)
        holds = np.zeros_like(rows)
        for name in self.field_matcher._fields_of(batch):
            values = batch.read(name).within(rows & ~holds)
            found = self.value_matcher._matches_each(values.items, values.by_row(batch.fail))
            holds[values.rows[found]] = True
        return holds


class ReferenceCondition(Condition, name="ReferenceCondition"):
    """True if the reference matches.

    >>> pages = rb.ReferenceCondition(rb.TextMatcher("*.html", method="wildcard"))
    >>> handler = rb.TextBetween("<b>", "</b>", to_field="bold", restrict_to=pages)
    >>> handler(rb.Document("<b>x</b>", reference="a.html")).metadata
    {'bold': ['x']}
    """

    value_matcher: Matcher = pydantic.Field(default_factory=TextMatcher)

    def __init__(self, value_matcher: Marker | None = None, **options: Any) -> None:
        value_matcher = TextMatcher() if value_matcher is None else value_matcher
        Options.__init__(self, value_matcher=value_matcher, **options)

    def _holds(self, batch: Batch, rows: Mask) -> Mask:
        return self.value_matcher._matches_each(columns.only(batch.references, rows), batch.fail)


class BlankCondition(Condition, name="BlankCondition"):
    """True if all values of the matching fields are blank, or any with `match_any_blank`.
    With `match_any_field`, one field of blank values is enough. A missing field is blank. With no
    field, true if the content is empty.

    >>> untitled = rb.If(rb.BlankCondition("title"), rb.TitleGenerator(to_field="title"))
    >>> untitled(rb.Document("Tides turn at noon.")).metadata
    {'title': ['Tides turn at noon.']}
    """

    field_matcher: FieldMatcher = None
    match_any_blank: bool = False
    match_any_field: bool = False

    def __init__(self, field_matcher: Marker | None = None, **options: Any) -> None:
        Options.__init__(self, field_matcher=field_matcher, **options)

    def _holds(self, batch: Batch, rows: Mask) -> Mask:
        if self.field_matcher is None:
            return ~columns.as_mask(pc.binary_length(batch.content.as_bytes()).fill_null(0))
        worded, enough = np.zeros_like(rows), np.zeros_like(rows)
        for name in self.field_matcher._fields_of(batch):
            values = batch.read(name)
            blanks = values.are_blank()
            has_blank, has_words = np.zeros_like(rows), np.zeros_like(rows)
            has_blank[values.rows[blanks]] = has_words[values.rows[~blanks]] = True
            worded |= has_words
            if self.match_any_blank:
                enough |= has_blank
            elif self.match_any_field:
                enough |= has_blank & ~has_words
        return ~worded | enough


def _as_text(value: Any) -> Any:
    """A number, a truth value or a date stands for the text that a matcher sees of it."""
    is_spelt = isinstance(value, int | float | dt.date | np.bool_ | np.number | np.datetime64)
    return spell(value) if is_spelt else value


def _to_conditions(value: object) -> object:
    """`{"lang": "fr"}` is short for `TextCondition("lang", "fr")`, and a list of values is any."""
    conditions: list[object] = []
    for item in as_tuple(value):
        if isinstance(item, Mapping):
            tests = [
                TextCondition(name, _as_text(one)) for name in item for one in as_tuple(item[name])
            ]
            # With no value to allow, no document passes.
            conditions += tests if tests else [AnyOf()]
        else:
            conditions.append(item)
    return conditions


Conditions = Annotated[
    tuple[pydantic.InstanceOf[Condition], ...], pydantic.BeforeValidator(_to_conditions)
]


class Group(Condition):
    conditions: Annotated[Conditions, InFiles(item="condition")] = ()

    def __init__(self, *conditions: Condition, **options: Any) -> None:
        Options.__init__(self, **{"conditions": conditions, **options})

    def _in_configuration(self, options: dict[str, Any]) -> dict[str, Any]:
        return {str(self.config_name): options.pop("conditions", []), **options}


class AllOf(Group, name="allOf", is_key=True):
    """True if all the conditions are; `a & b` for two.

    >>> rb.AllOf(rb.BlankCondition("a"), rb.BlankCondition("b")) == (
    ...     rb.BlankCondition("a") & rb.BlankCondition("b")
    ... )
    True
    """

    def __init__(self, *conditions: Condition, **options: Any) -> None:
        Group.__init__(self, *conditions, **options)

    def _holds(self, batch: Batch, rows: Mask) -> Mask:
        for condition in self.conditions:
            rows = rows & condition._holds(batch, rows)
        return rows


class AnyOf(Group, name="anyOf", is_key=True):
    """True if any of the conditions is; `a | b` for two.

    >>> either = rb.AnyOf(rb.TextCondition("lang", "fr"), rb.TextCondition("lang", "de"))
    """

    def __init__(self, *conditions: Condition, **options: Any) -> None:
        Group.__init__(self, *conditions, **options)

    def _holds(self, batch: Batch, rows: Mask) -> Mask:
        return ~none_holds(self.conditions, batch, rows)


class NoneOf(Group, name="noneOf", is_key=True):
    """True if none of the conditions is; `~a` for one.

    >>> has_no_title = rb.NoneOf(rb.TextCondition("title"))
    """

    def __init__(self, *conditions: Condition, **options: Any) -> None:
        Group.__init__(self, *conditions, **options)

    def _holds(self, batch: Batch, rows: Mask) -> Mask:
        return none_holds(self.conditions, batch, rows)


def none_holds(conditions: Iterable[Condition], batch: Batch, rows: Mask) -> Mask:
    for condition in conditions:
        rows = rows & ~condition._holds(batch, rows)
    return rows
