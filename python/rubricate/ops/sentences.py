"""A sentence splitter with abbreviations of its own."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Self

import pydantic

from .. import _native
from ..base.errors import RubricateError, fail_at_row, require
from ..base.options import OptionError, Options, as_tuple, cached
from ..base.registry import InFiles
from ..data import columns, convert
from ..data.native import each
from .kernels import texts_of


def _normalised(abbreviations: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted({word.strip().lower().rstrip(".") for word in abbreviations} - {""}))


class SentenceSplitter(Options):
    """Splits sentences, knowing `abbreviations` beside the built-in ones. NLTK takes it as a
    tokenizer, and `TitleGenerator` as `splitter`.

    >>> splitter = rb.SentenceSplitter("en", abbreviations=["Cmdt."])
    >>> splitter.tokenize("Ask Cmdt. Reyes. She knows.")
    ['Ask Cmdt. Reyes.', 'She knows.']
    """

    language: str | None = None
    abbreviations: Annotated[
        tuple[str, ...],
        pydantic.BeforeValidator(as_tuple),
        pydantic.AfterValidator(_normalised),
        InFiles(item="abbreviation"),
    ] = ()

    def __init__(self, language: str | None = None, abbreviations: Iterable[str] = ()) -> None:
        many = isinstance(abbreviations, Iterable) and not isinstance(abbreviations, str)
        super().__init__(
            language=language, abbreviations=list(abbreviations) if many else abbreviations
        )

    @pydantic.model_validator(mode="after")
    def _knows_language(self) -> Self:
        try:
            _native.Splitter(self.language, [])
        except RubricateError as error:
            raise OptionError("language", str(error)) from None
        return self

    @classmethod
    def learn(cls, texts: Any, language: str | None = None) -> Self:
        """A splitter that knows the abbreviations that NLTK's Punkt trainer finds in `texts`."""
        trainer = require("nltk.tokenize.punkt", "nltk", "nltk").PunktTrainer()
        if isinstance(texts, str | bytes | Iterator):
            texts = list(texts) if isinstance(texts, Iterator) else [texts]
        for text in texts_of(texts, fail_at_row).drop_null():
            trainer.train(text.as_py(), finalize=False)
        trainer.finalize_training()
        return cls(language, trainer.get_params().abbrev_types)

    def tokenize(self, text: Any) -> Any:
        """The sentences of a text, or of each text of a column."""
        return self._split(text, spans=False)

    def span_tokenize(self, text: Any) -> Any:
        """Their offsets, in code points."""
        return self._split(text, spans=True)

    def _split(self, text: Any, *, spans: bool) -> Any:
        if isinstance(text, str):
            return splitting(self).one(text, spans)
        if isinstance(text, bytes) or convert.is_missing(text):
            return self._split([text], spans=spans)[0]
        fail = convert.raising_for(text)
        lists = each(splitting(self), texts_of(text, fail), fail, spans=spans)
        return convert.like(text, columns.whole(lists))

    def tokenize_sents(self, strings: Iterable[str]) -> Any:
        return self.tokenize(list(strings))

    def span_tokenize_sents(self, strings: Iterable[str]) -> Any:
        return self.span_tokenize(list(strings))


def native_splitter(splitter: SentenceSplitter) -> _native.Splitter:
    return _native.Splitter(splitter.language, list(splitter.abbreviations))


@cached
def splitting(language: str | SentenceSplitter | None) -> _native.Kernel:
    splitter = language if isinstance(language, SentenceSplitter) else SentenceSplitter(language)
    return _native.Kernel.sentences(native_splitter(splitter))
