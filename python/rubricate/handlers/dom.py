"""Values that CSS selectors pick from a page."""

from typing import Annotated, Any, ClassVar, Literal

import pydantic

from ..base.options import ANY_CASE, Charset, OnSet, as_tuple, given_only
from ..base.registry import InFiles
from ..data.batch import CONTENT_TYPE, Batch
from ..data.columns import Mask
from ..data.fields import NamedBy
from ..data.values import Values
from ..ops.dom import Selected, SelectionOptions, selecting
from ..ops.matchers import FieldMatcher, TextMatcher
from .base import ListHandler

_MARKUP_TYPES = r"\s*(text/html|application/x-asp|(text|application)/xml|[^;]*\+xml)\s*(;.*)?"


class Selection(SelectionOptions):
    """A selector of `rb.Dom`, with what to take from its elements and the field for that.

    >>> steps = [rb.Selection("b", to_field="price", delete=True), rb.Selection("p", to_field="x")]
    >>> rb.Dom(operations=steps)(rb.Document("<p>Green tea <b>4.50</b>")).metadata
    {'price': ['4.50'], 'x': ['Green tea']}
    """

    on_set: OnSet = None

    def __init__(self, selector: str | None = None, **options: Any) -> None:
        super().__init__(**given_only(selector=selector), **options)


class Dom(ListHandler, name="DomTransformer"):
    """Stores the text of each element that `selector` picks in `to_field`.

    `extract` asks for another value, such as `"attr(href)"`, and `delete` removes the elements.
    With neither `to_field` nor `delete`, the values replace the content. For several selectors,
    give `operations`, a list of `rb.Selection`. It goes before `Parse`, which leaves no markup.

    >>> rb.Dom("h1", to_field="heading")(rb.Document("<h1>Tide <i>tables</i></h1>")).metadata
    {'heading': ['Tide tables']}
    """

    entry: ClassVar = Selection
    operations: Annotated[
        tuple[Selection, ...], pydantic.BeforeValidator(as_tuple), InFiles(item="op")
    ]
    parser: Annotated[Literal["html", "xml"], ANY_CASE] = "html"
    field_matcher: FieldMatcher = None
    content_type_matcher: FieldMatcher = None
    keep_source: bool = False
    source_charset: Charset = None

    def __init__(self, selector: str | None = None, **options: Any) -> None:
        super().__init__(selector, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        rows = rows & self._has_markup(batch)
        if self.field_matcher is None:
            results = [self._on_content(batch, rows)]
        else:
            for one in self.operations:
                if one.to_field is not None:
                    self.field_matcher._inputs_of(batch, one.to_field, one.on_set)
            names = filter(batch.fields.has_text, self.field_matcher._fields_of(batch))
            results = [self._on_field(batch, rows, name) for name in list(names)]
        kept = batch.outcomes.kept
        for place, selection in enumerate(self.operations):
            if selection.to_field is not None:
                found = Values.join(result.values(place) for result in results).within(kept)
                batch.fields.set(
                    selection.to_field,
                    found.firsts() if selection.first else found,
                    rows,
                    on_set=selection.on_set,
                    single=selection.first,
                    searched=rows & kept,
                )

    def _has_markup(self, batch: Batch) -> Mask:
        usual = TextMatcher(_MARKUP_TYPES, method="regex", ignore_case=True)
        types = batch.read(CONTENT_TYPE)
        matcher = self.content_type_matcher or usual
        fitting = matcher._matches_each(types.items, types.by_row(batch.fail))
        return types.keep(fitting).filled(batch.size)

    def _on_content(self, batch: Batch, rows: Mask) -> Selected:
        selected = self._select(batch.texts(rows, self.source_charset), batch)
        if self._edits_source():
            # A table's column of new text needs every row. A document can keep its own bytes.
            texts = selected.new_texts if batch.input.has_columns else selected.changed_texts
            batch.edit_content(rows, texts(len(self.operations)))
        return selected

    def _on_field(self, batch: Batch, rows: Mask, name: str) -> Selected:
        texts = batch.read(name).within(rows)
        selected = self._select(texts, batch)
        if self._edits_source():
            edited = Values(texts.rows, selected.new_texts(len(self.operations)))
            single = batch.fields.is_single(name)
            batch.fields.set(
                name, edited, rows, on_set="replace", single=single, named_by=NamedBy.DATA
            )
        return selected

    def _select(self, texts: Values, batch: Batch) -> Selected:
        is_xml, keeps_source = self.parser == "xml", not self._edits_source()
        kernel = selecting(self.operations, is_xml=is_xml, keeps_source=keeps_source)
        return Selected(kernel, texts, batch)

    def _edits_source(self) -> bool:
        would_edit = any(one.delete or one.to_field is None for one in self.operations)
        return would_edit and not self.keep_source
