"""The title generator."""

import sys
from typing import Annotated, Literal, Self

import pydantic

from .. import _native
from ..base.options import (
    ANY_CASE,
    Charset,
    FieldName,
    Length,
    OnSet,
    OptionError,
    ReadSize,
    cached,
    zero_means,
)
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.values import Values
from ..ops.matchers import FieldMatcher
from ..ops.sentences import SentenceSplitter, native_splitter
from .base import Handler

DEFAULT_FIELD = "document.generatedTitle"
Strategy = Literal["sentence", "phrase", "frequency"]


def _unless_default(splitter: SentenceSplitter | None) -> SentenceSplitter | None:
    return None if splitter == SentenceSplitter() else splitter


class TitleGenerator(Handler, name="TitleGeneratorTransformer"):
    """Gives each document a title in its own words; the options are those of `rb.title`.

    It reads the content, or the first value of `from_field`, or each value of the fields that
    `field_matcher` chooses. With `on_set="optional"`, a blank title counts as missing.

    >>> handler = rb.TitleGenerator(to_field="title", detect_heading=True)
    >>> handler(rb.Document("# Harbour dues\\n\\nThey rise in May.")).metadata
    {'title': ['Harbour dues']}
    """

    to_field: Annotated[
        str, pydantic.AfterValidator(lambda name: name if name.strip() else DEFAULT_FIELD)
    ] = DEFAULT_FIELD
    on_set: OnSet = "append"
    from_field: FieldName = None
    field_matcher: FieldMatcher = None
    strategy: Annotated[Strategy, ANY_CASE] = "sentence"
    detect_heading: bool = False
    detect_heading_min_length: Length = 10
    detect_heading_max_length: Annotated[Length, zero_means(150)] = 150
    title_max_length: Annotated[Length, zero_means(150)] = 150
    max_read_size: ReadSize = 10_000_000
    source_charset: Charset = None
    language: str | None = None
    splitter: Annotated[SentenceSplitter | None, pydantic.AfterValidator(_unless_default)] = None

    @pydantic.model_validator(mode="after")
    def _has_one_language(self) -> Self:
        SentenceSplitter(self.language)
        if self.splitter and self.language and self.splitter.language not in (None, self.language):
            raise OptionError(
                "language", f"{self.language!r} differs from the splitter's; leave it out"
            )
        return self

    def _apply(self, batch: Batch, rows: Mask) -> None:
        single = True
        if self.field_matcher:
            names = batch.names(self.field_matcher)
            texts = Values.join(batch.read(name).within(rows) for name in names)
            single = len(names) < 2 and all(map(batch.is_single, names))
        elif self.from_field is None:
            texts = batch.source(rows, self.source_charset)
        else:
            texts = batch.read_named(self.from_field).within(rows).firsts()
        titles = batch.apply(titling(self), texts)
        if self.on_set == "optional":
            batch.forget_blanks(self.to_field, titles.filled(batch.size))
        batch.write(
            self.to_field,
            titles,
            on_set=self.on_set,
            single=single,
            searched=texts.filled(batch.size),
        )


@cached
def titler(options: TitleGenerator) -> _native.Titler:
    def limit(length: int) -> int:
        return sys.maxsize if length < 0 else length

    splitter = options.splitter or SentenceSplitter()
    splitter = SentenceSplitter(options.language or splitter.language, splitter.abbreviations)
    lengths = max(options.detect_heading_min_length, 0), limit(options.detect_heading_max_length)
    return _native.Titler(
        options.strategy,
        lengths if options.detect_heading else None,
        limit(options.title_max_length),
        limit(options.max_read_size),
        native_splitter(splitter),
    )


@cached
def titling(options: TitleGenerator) -> _native.Kernel:
    return _native.Kernel.title(titler(options))
