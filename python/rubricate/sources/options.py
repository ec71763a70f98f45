"""The options of reading a source, each with its default."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ..base.options import OnError, Options, as_tuple, known_charset
from .pieces import Names

SourceFormat = Literal["files", "archives", "parquet", "jsonl", "csv"]
Quoting = Literal["double", "single", "none"]
Patterns = Annotated[tuple[str, ...], BeforeValidator(lambda given: as_tuple(given or None))]


def _as_spelt(charset: str | None) -> str | None:
    """Checked but not normalised, because an output's state records the user's spelling."""
    known_charset(charset)
    return charset


def _one_character(separator: str | None) -> str | None:
    if separator == r"\t":  # As a shell passes it on.
        return "\t"
    if separator is not None and (len(separator) != 1 or separator in "\"'\r\n\0"):
        raise ValueError(f"got {separator!r}; give one character that is no quote or line end")
    return separator


class SourceOptions(Options):
    glob: Patterns = ()
    exclude: Patterns = ()
    content: str = "content"
    reference: str = "reference"
    source_format: SourceFormat | None = None
    encoding: Annotated[str | None, AfterValidator(_as_spelt)] = None
    separator: Annotated[str | None, AfterValidator(_one_character)] = None
    quoting: Quoting | None = None
    storage_options: Annotated[dict[str, Any] | None, Field(repr=False)] = None

    @property
    def names(self) -> Names:
        return Names(self.content, self.reference)


class ReadOptions(SourceOptions):
    on_error: OnError = "raise"
