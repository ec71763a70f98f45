"""Titles."""

import sys
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

import pydantic

from .. import _native
from ..base.options import (
    ANY_CASE,
    READ_SIZE,
    Length,
    OptionError,
    PositionalOptions,
    ReadSize,
    cached,
    zero_means,
)
from .sentences import SentenceSplitter, native_splitter
from .title_model import StoredModel

Strategy = Literal["auto", "sentence", "phrase", "frequency"]
MAX_LENGTH = 150
CUT_MARK = "[...]"


def _unless_default(splitter: SentenceSplitter | None) -> SentenceSplitter | None:
    return None if splitter == SentenceSplitter() else splitter


class TitleOptions(PositionalOptions):
    positional: ClassVar = ("strategy", "detect_heading", "title_max_length")

    strategy: Annotated[Strategy, ANY_CASE] = "auto"
    detect_heading: bool = False
    detect_heading_min_length: Length = 10
    detect_heading_max_length: Annotated[Length, zero_means(MAX_LENGTH)] = MAX_LENGTH
    title_max_length: Annotated[Length, zero_means(MAX_LENGTH)] = MAX_LENGTH
    max_read_size: ReadSize = READ_SIZE
    language: str | None = None
    splitter: Annotated[SentenceSplitter | None, pydantic.AfterValidator(_unless_default)] = None
    model: StoredModel | None = None

    @pydantic.model_validator(mode="after")
    def _has_one_language(self) -> Self:
        SentenceSplitter(self.language)
        if self.splitter and self.language and self.splitter.language not in (None, self.language):
            raise OptionError(
                "language", f"{self.language!r} differs from the splitter's; leave it out"
            )
        return self


@cached
def titler(options: TitleOptions) -> _native.Titler:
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
        options.model._native if options.model else None,
    )


class Titling(NamedTuple):
    titles: _native.Kernel
    judged: _native.Kernel


@cached
def titling(options: TitleOptions) -> Titling:
    native = titler(options)
    return Titling(_native.Kernel.title(native), _native.Kernel.judged_title(native))
