"""One document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..base import markup
from ..base.errors import RubricateError, brief
from . import kinds
from .content import Stated
from .decoding import decode
from .paths import Lone, loaded

REJECTED = "rubricate.rejected"
SHOWN_FIELDS, SHOWN_CHARACTERS = 40, 600
DECODED_BYTES = 64 << 10
"""Enough to tell the encoding of the characters that are shown."""


@dataclass(frozen=True, init=False)
class Document:
    """Content, where it came from, and fields that each hold a list of strings.

    A handler or a pipeline takes one and returns a new one. A `Path` as `content` is read.

    >>> doc = rb.Document("Tides turn at noon.", reference="tides.txt", metadata={"lang": "en"})
    >>> rb.TitleGenerator(to_field="title")(doc).metadata
    {'lang': ['en'], 'title': ['Tides turn at noon.']}
    """

    content: str | bytes
    reference: str | None
    metadata: dict[str, list[str]]
    _stated: ClassVar[Stated | None] = None
    """Set on the result of `Parse`, so that handlers called in turn act as a pipeline does."""

    def __init__(
        self,
        content: Lone = "",
        reference: str | None = None,
        metadata: Mapping[str, str | Sequence[str]] | None = None,
    ) -> None:
        _expect("content", content, Lone, "str, bytes or a Path")
        content, file_name = loaded(content)
        reference = file_name if reference is None else reference
        _expect("reference", reference, str | None, "a str")
        _expect("metadata", metadata, Mapping | None, "a dict of lists of strings")
        fields = {}
        for name, given in (metadata or {}).items():
            _expect("a field's name", name, str, "a str")
            values = list(given) if isinstance(given, list | tuple | np.ndarray) else [given]
            for value in values:
                _expect(f"field {name!r}", value, str, "a str or a list of them")
            fields[name] = values
        self.__dict__.update(content=content, reference=reference, metadata=fields)

    @property
    def rejected(self) -> bool:
        """Whether a `Reject` step has stopped it. The field `rubricate.rejected` names it."""
        return bool(self.metadata.get(REJECTED))

    def _with(
        self, content: str | bytes, metadata: dict[str, list[str]], stated: Stated | None
    ) -> "Document":
        """For values that need no checking."""
        changed = object.__new__(Document)
        changed.__dict__.update(content=content, reference=self.reference, metadata=metadata)
        changed.__dict__["_stated"] = stated
        return changed

    def __repr__(self) -> str:
        fields = ", ".join(f"{name!r}: {brief(values)}" for name, values in self.metadata.items())
        return (
            f"Document({brief(self.content)}, reference={self.reference!r}, metadata={{{fields}}})"
        )

    def _repr_html_(self) -> str:
        unit = "character" if isinstance(self.content, str) else "byte"
        fields = list(self.metadata.items())
        rows = [
            (markup.faint(name), markup.chips(values)) for name, values in fields[:SHOWN_FIELDS]
        ]
        if hidden := len(fields) - len(rows):
            rows.append((markup.faint(markup.counted(hidden, "more field")), ""))
        return markup.card(
            self.reference or "Document",
            markup.entries(rows),
            self._content_html(),
            note=markup.counted(len(self.content), unit),
        )

    def _content_html(self) -> str:
        if isinstance(self.content, str):
            return markup.passage(markup.text(self.content, SHOWN_CHARACTERS))
        declared = next(iter(self.metadata.get("document.contentType", ())), None)
        kind = kinds.file_type(self.content, None, None)
        if kind is None and (text := decode(self.content[:DECODED_BYTES], declared)) is not None:
            return markup.passage(markup.text(text, SHOWN_CHARACTERS))
        kind = kind or kinds.binary_type(self.reference)
        return markup.line(markup.faint(f"A file of type {kind}. rb.Parse() reads any text in it."))


Given = Document | Lone


def as_document(given: Given) -> Document:
    if not isinstance(given, Given):
        raise RubricateError(
            f"got {brief(given)}, but a handler or pipeline takes a text, bytes, a Path or an "
            "rb.Document; for many, use pipeline.pipe(texts) or df.rb.enrich(pipeline)"
        )
    return given if isinstance(given, Document) else Document(given)


def _expect(place: str, value: object, kind: object, wanted: str) -> None:
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise RubricateError(f"{place}: got {brief(value)} ({type(value).__name__}); give {wanted}")
