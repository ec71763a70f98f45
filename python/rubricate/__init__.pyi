# Written by scripts/stubs.py. Do not edit.
# mypy: disable-error-code="misc, overload-overlap, override"
import os
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Sized
from pathlib import PurePath
from types import EllipsisType
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack, overload

import pandas as pd

from . import _public
from ._public import Document as Document
from ._public import Handler as Handler
from ._public import InternalError as InternalError
from ._public import MarkdownView as MarkdownView
from ._public import Passage as Passage
from ._public import PassagesView as PassagesView
from ._public import Report as Report
from ._public import RubricateError as RubricateError
from ._public import TextExplanation as TextExplanation
from ._public import TitleExplanation as TitleExplanation
from ._public import TitleModel as TitleModel
from ._public import __version__ as __version__
from ._public import explain_text as explain_text
from ._public import get_threads as get_threads
from ._public import highlight_sentences as highlight_sentences
from ._public import score_titles as score_titles
from ._public import set_threads as set_threads
from .display.highlight import Highlight
from .handlers.conditions import Condition

_Content: TypeAlias = str | bytes | PurePath
_Marker: TypeAlias = str | re.Pattern[str] | TextMatcher
_Path: TypeAlias = str | os.PathLike[str]
_Table = TypeVar("_Table")

class _Runs:
    def run(
        self,
        source: Sequence[os.PathLike[str] | str] | os.PathLike[str] | str,
        to: os.PathLike[str] | str,
        *,
        glob: str | Iterable[str] = ...,
        exclude: str | Iterable[str] = ...,
        content: str = "content",
        reference: str = "reference",
        source_format: Literal["files", "archives", "parquet", "jsonl", "csv"] | None = None,
        encoding: str | None = None,
        separator: str | None = None,
        quoting: Literal["double", "single", "none"] | None = None,
        storage_options: dict[str, Any] | None = None,
        format: Literal["parquet", "jsonl"] | None = None,
        keep_content: bool = True,
        on_error: Literal["raise", "record"] = "record",
        overwrite: bool = False,
        prune: bool = False,
        retry_failed: bool = False,
        client: Any = None,
        progress: bool | None = None,
    ) -> Report:
        """Stream a corpus of any size through the handlers, in order.

        The same call resumes a run that was stopped, and takes in new and changed files.

        `source` is as for `rb.read_documents`. `to` is a folder for parts in `format`, or one
        .parquet or .jsonl file. A document that fails keeps its row, with the cause in the column
        `rubricate.error`. With a `distributed.Client`, its workers do the work.
        """

class AllOf(_public.AllOf):
    """True if all the conditions are; `a & b` for two."""
    def __init__(self, *conditions: Condition, label: str | None = None) -> None: ...

class AnyOf(_public.AnyOf):
    """True if any of the conditions is; `a | b` for two."""
    def __init__(self, *conditions: Condition, label: str | None = None) -> None: ...

class BlankCondition(_public.BlankCondition):
    """True if all values of the matching fields are blank, or any with `match_any_blank`.
    With `match_any_field`, one field of blank values is enough. A missing field is blank. With no
    field, true if the content is empty.
    """
    def __init__(
        self,
        field_matcher: _Marker | None = None,
        *,
        field: _Marker | None = None,
        match_any_blank: bool = False,
        match_any_field: bool = False,
        label: str | None = None,
    ) -> None: ...

class Constant(_Runs, _public.Constant):
    """Gives every document the same values: a field's name and its value, or a dict of them."""
    def __init__(
        self,
        name: Mapping[str, Any] | str | None = None,
        value: Any = None,
        *,
        constants: Sequence[Mapping[str, Any] | Mapping[str, object]] = ...,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class Copy(_Runs, _public.Copy):
    """Copies the values of the fields that `field` matches to `to_field`. Without `field`, it
    copies the content.
    """
    def __init__(
        self,
        field: _Marker | None = None,
        to_field: str | None = None,
        *,
        field_matcher: _Marker | None = None,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        source_charset: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
        operations: Mapping[str, Any] | Iterable[Mapping[str, Any]] = ...,
    ) -> None: ...

class CurrentDate(_Runs, _public.CurrentDate):
    """Stores the present time, as milliseconds since 1970 or in a Java `format` such as
    "yyyy-MM-dd'T'HH:mm:ssZ". It is in UTC, unless `local_time`.
    """
    def __init__(
        self,
        to_field: str = "document.importedDate",
        *,
        format: str | None = None,
        locale: str | None = None,
        local_time: bool = False,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class Delete(_Runs, _public.Delete):
    """Deletes the fields that are named, or that a pattern matches. A table keeps its content, its
    references and its errors.
    """
    def __init__(
        self,
        *fields: Sequence[str] | _Marker,
        field: _Marker | None = None,
        field_matcher: _Marker | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class Dom(_Runs, _public.Dom):
    """Stores the text of each element that `selector` picks in `to_field`.

    `extract` asks for another value, such as `"attr(href)"`, and `delete` removes the elements.
    With neither `to_field` nor `delete`, the values replace the content. For several selectors,
    give `operations`, a list of `rb.Selection`. It goes before `Parse`, which leaves no markup.
    """
    def __init__(
        self,
        selector: str | None = None,
        *,
        field: _Marker | None = None,
        to_field: str | None = None,
        extract: str = "text",
        default_value: str | None = None,
        match_blanks: bool = False,
        delete: bool = False,
        first: bool = False,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        parser: Literal["html", "xml"] = "html",
        field_matcher: _Marker | None = None,
        content_type_matcher: _Marker | None = None,
        keep_source: bool = False,
        source_charset: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
        operations: Selection | Iterable[Selection] = ...,
    ) -> None: ...

class Function(_Runs, _public.Function):
    """Stores what `function` returns for each document's text, or for each value of `field`.

    It may return a string, a number, a truth value, a list of them, or None. With `batch_size`,
    it gets a list of up to that many texts and returns a result for each. An exception fails only
    its document. A run takes two functions of one `version` for the same, whatever their code.
    """
    def __init__(
        self,
        function: Callable[..., Any],
        to_field: str,
        *,
        field: str | None = None,
        from_field: str | None = None,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        batch_size: int | None = None,
        many: bool | None = None,
        source_charset: str | None = None,
        version: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class If(_Runs, _public.If):
    """Runs `then` on the documents that meet `condition`, and `otherwise` on the rest."""
    def __init__(
        self,
        condition: Condition,
        then: Handler | Sequence[Handler] = ...,
        otherwise: Handler | Sequence[Handler] = ...,
        *,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class IfNot(_Runs, _public.IfNot):
    """Runs `then` on the documents that do not meet `condition`, and `otherwise` on the rest."""
    def __init__(
        self,
        condition: Condition,
        then: Handler | Sequence[Handler] = ...,
        otherwise: Handler | Sequence[Handler] = ...,
        *,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class Include(_Runs, _public.Include):
    """Tests `condition` here, for the next `RejectUnincluded` step to judge."""
    def __init__(
        self,
        condition: Condition,
        *,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class KeepOnly(_Runs, _public.KeepOnly):
    """Deletes all fields but those that are named, or that a pattern matches. A table keeps its
    content, its references and its errors.
    """
    def __init__(
        self,
        *fields: Sequence[str] | _Marker,
        field: _Marker | None = None,
        field_matcher: _Marker | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class NoneOf(_public.NoneOf):
    """True if none of the conditions is; `~a` for one."""
    def __init__(self, *conditions: Condition, label: str | None = None) -> None: ...

class Pair(_public.Pair):
    """A start and an end marker, with the options of `rb.between` and the field for the values.

    With `field` it reads those fields in place of the content, and with no `to_field`
    it then writes back to each.
    """
    def __init__(
        self,
        start: _Marker | None = None,
        end: EllipsisType | _Marker | None = ...,
        *,
        field: _Marker | None = None,
        inclusive: bool = False,
        overlap: bool = False,
        ignore_case: bool = False,
        first: bool = False,
        last: bool = False,
        longest: bool = False,
        nearest: bool = False,
        or_end: bool = False,
        strip: bool = False,
        clean: bool = False,
        to_field: str | None = None,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        field_matcher: _Marker | None = None,
        start_matcher: _Marker = ...,
        end_matcher: _Marker | None = ...,
    ) -> None: ...

class Parse(_Runs, _public.Parse):
    """Turns pages, PDFs, office files and mail into plain text or Markdown, for the later steps.

    With `main_content`, a page's text is its article alone. It sets `document.contentType`, and
    `dc:title`, `dc:description`, `dc:creator`, `dc:date` and `dc:language` where it finds them.
    `rubricate.unread` names the parts that it cannot read. Plain text and Markdown pass through,
    and other binary content stays as it is.
    `norconex_fields` adds `title`, `description`, `keywords` and a field for each other meta name.
    """
    def __init__(
        self,
        *,
        main_content: bool = False,
        source_charset: str | None = None,
        norconex_fields: bool = False,
        output: Literal["text", "markdown"] = "text",
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class Passages(_Runs, _public.Passages):
    """Stores the passages of each document, as `rb.passages` gives them.

    After `Parse` it cuts that step's text, and otherwise reads the content itself, or `field`.
    A table gets lists of structs, and a document the texts.
    """
    def __init__(
        self,
        to_field: str = "passages",
        *,
        field: str | None = None,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        from_field: str | None = None,
        max_length: int = 1000,
        main_content: bool = False,
        source_charset: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class Pipeline(_Runs, _public.Pipeline):
    """Handlers that run in order. Call it on a document or a text, pass it to `df.rb.enrich`, or
    `run` it over a corpus on disk. It is a sequence of its handlers.
    """
    def __init__(
        self, handlers: Iterable[Handler | Pipeline] | Handler | Pipeline = ...
    ) -> None: ...

class ReferenceCondition(_public.ReferenceCondition):
    """True if the reference matches."""
    def __init__(
        self, value_matcher: _Marker | None = None, *, label: str | None = None
    ) -> None: ...

class Regex(_Runs, _public.Regex):
    """Stores each match of `pattern`, a Python regular expression, in `to_field`. It searches the
    content, or the fields that `field` matches.

    `value_group` takes one group of each match, by its number or its name. `field_group` is a group
    that names the field. With neither that nor `to_field`, each named group is a field. `first`
    keeps one value.
    """
    def __init__(
        self,
        pattern: _Marker | None = None,
        *,
        field: _Marker | None = None,
        to_field: str | None = None,
        value_group: int | str | None = None,
        field_group: int | str | None = None,
        first: bool = False,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        field_matcher: _Marker | None = None,
        max_read_size: int | None = 10000000,
        source_charset: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
        regex: _Marker | Mapping[str, Any] = ...,
        patterns: Mapping[str, Any] | Iterable[Mapping[str, Any]] = ...,
    ) -> None: ...

class Reject(_Runs, _public.Reject):
    """Rejects the documents that meet `when`, or all that reach it. Later steps skip them, and
    `run` leaves them out. The field `rubricate.rejected` gets the `message`, or else the `label`.
    """
    def __init__(
        self,
        when: object = None,
        *,
        message: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class RejectUnincluded(_Runs, _public.RejectUnincluded):
    """Rejects the documents that `Include` steps have tested since the last step of this kind, and
    that met none of them.
    """
    def __init__(
        self, *, label: str | None = None, restrict_to: Condition | Iterable[Condition] = ...
    ) -> None: ...

class Rename(_Runs, _public.Rename):
    """Moves the fields that `field` matches to `to_field`, which may refer to a pattern's groups as
    in `Replace`. A dict renames several.
    """
    def __init__(
        self,
        field: Mapping[Any, str] | _Marker | None = None,
        to_field: str | None = None,
        *,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
        field_matcher: _Marker = ...,
        operations: Mapping[str, Any] | Iterable[Mapping[str, Any]] = ...,
    ) -> None: ...

class Replace(_Runs, _public.Replace):
    """Replaces `pattern` with `to_value` in the content, or in the fields that `field` matches.

    A string is literal, and a compiled pattern takes the replacements of `re.sub`. Both are
    replaced everywhere. With `to_field`, the result goes there and the source stays as it is.
    """
    def __init__(
        self,
        pattern: _Marker | None = None,
        to_value: str | None = None,
        *,
        field: _Marker | None = None,
        field_matcher: _Marker | None = None,
        to_field: str | None = None,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        discard_unchanged: bool = False,
        max_read_size: int | None = 10000000,
        source_charset: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
        value_matcher: _Marker = ...,
        operations: Mapping[str, Any] | Iterable[Mapping[str, Any]] = ...,
    ) -> None: ...

class SaveDocument(_Runs, _public.SaveDocument):
    """Saves each document's bytes under `save_dir`, at a path made from its reference, or from a
    `name` such as "{title}{suffix}", which may hold any field and the reference's `{stem}`.

    A file appears whole or not at all. Two references never share a file, and a saved file never
    moves. `dir_split_pattern` is a Java regex for where the reference splits into folders.
    """
    def __init__(
        self,
        save_dir: os.PathLike[str] | str = "savedDocuments",
        *,
        name: str | None = None,
        path_to_field: str | None = None,
        default_file_name: str = "default.file",
        dir_split_pattern: str = "[\\:/]",
        escape: bool = False,
        max_path_length: int | None = -1,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class Selection(_public.Selection):
    """A selector of `rb.Dom`, with what to take from its elements and the field for that."""
    def __init__(
        self,
        selector: str | None = None,
        *,
        to_field: str | None = None,
        extract: str = "text",
        default_value: str | None = None,
        match_blanks: bool = False,
        delete: bool = False,
        first: bool = False,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
    ) -> None: ...

class SentenceSplitter(_public.SentenceSplitter):
    """Splits sentences, knowing `abbreviations` beside the built-in ones. NLTK takes it as a
    tokenizer, and `TitleGenerator` as `splitter`.
    """
    def __init__(self, language: str | None = None, abbreviations: Iterable[str] = ...) -> None: ...

class StripBetween(_Runs, _public.StripBetween):
    """Removes the text from each `start` to the nearest `end`, in the content or in the fields that
    `field` matches. With `inclusive`, the markers go too.
    """
    def __init__(
        self,
        start: _Marker | None = None,
        end: _Marker | None = None,
        *,
        field: _Marker | None = None,
        inclusive: bool = False,
        field_matcher: _Marker | None = None,
        max_read_size: int | None = 10000000,
        source_charset: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
        start_matcher: _Marker = ...,
        end_matcher: _Marker = ...,
        operations: Mapping[str, Any] | Iterable[Mapping[str, Any]] = ...,
    ) -> None: ...

class TextBetween(_Runs, _public.TextBetween):
    """Stores the text between `start` and `end` in `to_field`, as `rb.between` finds it.

    For several pairs, give `operations`, a list of `rb.Pair`; each sees the fields that those
    before it wrote. `max_read_size` is accepted, and never changes the values.
    """
    def __init__(
        self,
        start: _Marker | None = None,
        end: EllipsisType | _Marker | None = ...,
        *,
        field: _Marker | None = None,
        inclusive: bool = False,
        overlap: bool = False,
        ignore_case: bool = False,
        first: bool = False,
        last: bool = False,
        longest: bool = False,
        nearest: bool = False,
        or_end: bool = False,
        strip: bool = False,
        clean: bool = False,
        to_field: str | None = None,
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        field_matcher: _Marker | None = None,
        max_read_size: int | None = 10000000,
        source_charset: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
        start_matcher: _Marker = ...,
        end_matcher: _Marker | None = ...,
        operations: Pair | Iterable[Pair] = ...,
    ) -> None: ...

class TextCondition(_public.TextCondition):
    """True if a matching field has a matching value; with no field, if the content matches."""
    def __init__(
        self,
        field_matcher: _Marker | None = None,
        value_matcher: _Marker | None = None,
        *,
        field: _Marker | None = None,
        label: str | None = None,
    ) -> None: ...

class TextMatcher(_public.TextMatcher):
    """A pattern and the way to read it, as in Norconex.

    `method` is "basic" (literal), "csv", "wildcard" or "regex". A regex means what it means in
    Java 21, with `.` matching line breaks, unless `dialect="python"`. A name or value must match
    as a whole unless `partial`; a marker matches anywhere. No pattern matches everything.
    """
    def __init__(
        self,
        pattern: str | None = None,
        *,
        method: Literal["basic", "csv", "wildcard", "regex"] = "basic",
        dialect: Literal["java", "python"] = "java",
        ignore_case: bool = False,
        ignore_diacritic: bool = False,
        partial: bool = False,
        trim: bool = False,
        match_empty: bool = False,
        negate_matches: bool = False,
        replace_all: bool = False,
    ) -> None: ...

class TitleGenerator(_Runs, _public.TitleGenerator):
    """Gives each document its headline, or a title in its own words, as `rb.title` does.

    It reads the content, or the first value of `from_field`, or each value of the fields that
    `field_matcher` chooses. With `on_set="optional"`, a blank title counts as missing.
    `source_to_field` gets where each title came from, such as "h1", "og:title" or "generated".
    `confidence_to_field` gets the chance that a reader accepts it. Below `min_confidence` there is
    no title, unless `fallback` gives one: it takes a list of texts, and returns a title or None for
    each. A run takes two fallbacks of one `version` for the same.
    """
    def __init__(
        self,
        *,
        field: _Marker | None = None,
        to_field: str = "document.generatedTitle",
        on_set: Literal["append", "prepend", "replace", "optional"] | None = None,
        from_field: str | None = None,
        field_matcher: _Marker | None = None,
        strategy: Literal["auto", "sentence", "phrase", "frequency"] = "auto",
        detect_heading: bool = False,
        detect_heading_min_length: int | None = 10,
        detect_heading_max_length: int | None = 150,
        title_max_length: int | None = 150,
        max_read_size: int | None = 10000000,
        language: str | None = None,
        splitter: SentenceSplitter | None = None,
        model: TitleModel | _Path | None = None,
        source_charset: str | None = None,
        source_to_field: str | None = None,
        confidence_to_field: str | None = None,
        min_confidence: float | None = None,
        fallback: Callable[..., Any] | None = None,
        version: str | None = None,
        label: str | None = None,
        restrict_to: Condition | Iterable[Condition] = ...,
    ) -> None: ...

class _BetweenKeywords(TypedDict, total=False):
    on_error: Literal["raise", "ignore"]
    dtype_backend: Literal["pyarrow"] | None
    nearest: bool
    or_end: bool
    strip: bool
    clean: bool

@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    first: Literal[False] = False,
    *,
    spans: Literal[False] = False,
    last: Literal[False] = False,
    longest: Literal[False] = False,
    **options: Unpack[_BetweenKeywords],
) -> list[str]:
    """The text between each `start` and the next `end`, in document order.

    A str is literal, a compiled pattern means what it means in Python, and an `rb.TextMatcher`
    what it means in Norconex. An `end` of None is the end of the text, and with `or_end` that
    closes a value too. A PDF or an office file is searched in its text.

    The search resumes after each end; with `overlap`, after each start. With `nearest`, the last
    start before an end counts. `first`, `last` or `longest` gives one value or None in place of a
    list. `strip` trims white space, and `clean` strips tags and decodes entities. `spans` gives
    offsets in code points in place of text.
    """

@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    *,
    first: Literal[True],
    spans: Literal[True],
    **options: Unpack[_BetweenKeywords],
) -> tuple[int, int] | None: ...
@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    *,
    spans: Literal[True],
    last: Literal[True],
    **options: Unpack[_BetweenKeywords],
) -> tuple[int, int] | None: ...
@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    *,
    spans: Literal[True],
    longest: Literal[True],
    **options: Unpack[_BetweenKeywords],
) -> tuple[int, int] | None: ...
@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    *,
    first: Literal[True],
    **options: Unpack[_BetweenKeywords],
) -> str | None: ...
@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    *,
    last: Literal[True],
    **options: Unpack[_BetweenKeywords],
) -> str | None: ...
@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    *,
    longest: Literal[True],
    **options: Unpack[_BetweenKeywords],
) -> str | None: ...
@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    *,
    spans: Literal[True],
    **options: Unpack[_BetweenKeywords],
) -> list[tuple[int, int]]: ...
@overload
def between(
    text: _Content,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    first: bool = False,
    *,
    spans: bool = False,
    last: bool = False,
    longest: bool = False,
    **options: Unpack[_BetweenKeywords],
) -> Any: ...
@overload
def between(
    text: list[Any] | tuple[Any, ...],
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    first: bool = False,
    *,
    spans: bool = False,
    last: bool = False,
    longest: bool = False,
    **options: Unpack[_BetweenKeywords],
) -> list[Any]: ...
@overload
def between(
    text: pd.Series[Any],
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    first: bool = False,
    *,
    spans: bool = False,
    last: bool = False,
    longest: bool = False,
    **options: Unpack[_BetweenKeywords],
) -> pd.Series[Any]: ...
@overload
def between(
    text: Sized | None,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    first: bool = False,
    *,
    spans: bool = False,
    last: bool = False,
    longest: bool = False,
    **options: Unpack[_BetweenKeywords],
) -> Any: ...
def enrich(
    table: _Table,
    pipeline: Handler | Pipeline | Sequence[Handler],
    content: Hashable = "content",
    reference: Hashable = "reference",
    *,
    on_error: Literal["raise", "record"] = "raise",
    dtype_backend: Literal["pyarrow"] | None = None,
    progress: bool | None = None,
) -> _Table:
    """A pandas, polars, Arrow or Dask table with a column for each field that `pipeline` writes.

    The result is of the same kind, and the options are those of `df.rb.enrich`.
    """

def explain_title(
    text: PurePath | bytes | str,
    strategy: Literal["auto", "sentence", "phrase", "frequency"] = "auto",
    detect_heading: bool = False,
    title_max_length: int | None = 150,
    *,
    detect_heading_min_length: int | None = 10,
    detect_heading_max_length: int | None = 150,
    max_read_size: int | None = 10000000,
    language: str | None = None,
    splitter: SentenceSplitter | None = None,
    model: TitleModel | _Path | None = None,
) -> TitleExplanation:
    """The title that `rb.title` gives with these options, the rule that decided, and the ranked
    candidates. In a notebook it shows the title in its place, beside all that was weighed.
    """

def highlight(
    text: PurePath | bytes | str,
    start: _Marker,
    end: _Marker | None,
    inclusive: bool = False,
    overlap: bool = False,
    ignore_case: bool = False,
    first: bool = False,
    *,
    last: bool = False,
    longest: bool = False,
    nearest: bool = False,
    or_end: bool = False,
    strip: bool = False,
) -> Highlight:
    """Show what `rb.between` finds: values in green, their markers in blue, and in red the
    markers that are in no pair. Of a long text it shows each in a little context, values first.
    """

class _MarkdownKeywords(TypedDict, total=False):
    on_error: Literal["raise", "ignore"]
    dtype_backend: Literal["pyarrow"] | None
    main_content: bool

@overload
def markdown(content: _Content, **options: Unpack[_MarkdownKeywords]) -> str | None:
    """What `plain_text` reads, as CommonMark with pipe tables. Markdown passes through."""

@overload
def markdown(
    content: list[Any] | tuple[Any, ...], **options: Unpack[_MarkdownKeywords]
) -> list[str | None]: ...
@overload
def markdown(content: pd.Series[Any], **options: Unpack[_MarkdownKeywords]) -> pd.Series[Any]: ...
@overload
def markdown(content: Sized | None, **options: Unpack[_MarkdownKeywords]) -> Any: ...

class _PassagesKeywords(TypedDict, total=False):
    on_error: Literal["raise", "ignore"]
    dtype_backend: Literal["pyarrow"] | None
    max_length: int
    main_content: bool

@overload
def passages(content: _Content, **options: Unpack[_PassagesKeywords]) -> list[Passage] | None:
    """Slices of the document's `plain_text`, none longer than `max_length` characters.

    One ends before a heading, else with a block, else with a sentence. A document gives a list of
    `Passage`, and so does each item of a list. A Series or an array gets lists of structs.
    """

@overload
def passages(
    content: list[Any] | tuple[Any, ...], **options: Unpack[_PassagesKeywords]
) -> list[list[Passage] | None]: ...
@overload
def passages(content: pd.Series[Any], **options: Unpack[_PassagesKeywords]) -> pd.Series[Any]: ...
@overload
def passages(content: Sized | None, **options: Unpack[_PassagesKeywords]) -> Any: ...

class _PlainTextKeywords(TypedDict, total=False):
    on_error: Literal["raise", "ignore"]
    dtype_backend: Literal["pyarrow"] | None
    main_content: bool

@overload
def plain_text(content: _Content, **options: Unpack[_PlainTextKeywords]) -> str | None:
    """The text of a page, a PDF, an office file or a mail. Plain text and Markdown pass through,
    and other binary content gives None. With `main_content`, a page gives its article alone.
    """

@overload
def plain_text(
    content: list[Any] | tuple[Any, ...], **options: Unpack[_PlainTextKeywords]
) -> list[str | None]: ...
@overload
def plain_text(
    content: pd.Series[Any], **options: Unpack[_PlainTextKeywords]
) -> pd.Series[Any]: ...
@overload
def plain_text(content: Sized | None, **options: Unpack[_PlainTextKeywords]) -> Any: ...
def read_documents(
    source: Sequence[os.PathLike[str] | str] | os.PathLike[str] | str,
    glob: Sequence[str] | str | None = None,
    *,
    exclude: str | Iterable[str] = ...,
    content: str = "content",
    reference: str = "reference",
    source_format: Literal["files", "archives", "parquet", "jsonl", "csv"] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    quoting: Literal["double", "single", "none"] | None = None,
    storage_options: dict[str, Any] | None = None,
    on_error: Literal["raise", "record"] = "raise",
) -> pd.DataFrame:
    """Read a folder, a glob or a URL of documents, archives or tables into a DataFrame.

    Each file of a folder gives a row: its path below the folder as `reference`, and its bytes as
    `content`. `glob` and `exclude` are patterns as in `Path.glob`, or lists of them. Hidden files
    are left out. A table keeps its columns. A zip, tar, mbox or WARC file gives a row for each
    document in it.
    """

class _SentenceSpansKeywords(TypedDict, total=False):
    on_error: Literal["raise", "ignore"]
    dtype_backend: Literal["pyarrow"] | None

@overload
def sentence_spans(
    text: _Content,
    language: SentenceSplitter | str | None = None,
    **options: Unpack[_SentenceSpansKeywords],
) -> list[tuple[int, int]]:
    """The start and end of each sentence, in code points."""

@overload
def sentence_spans(
    text: list[Any] | tuple[Any, ...],
    language: SentenceSplitter | str | None = None,
    **options: Unpack[_SentenceSpansKeywords],
) -> list[list[tuple[int, int]] | None]: ...
@overload
def sentence_spans(
    text: pd.Series[Any],
    language: SentenceSplitter | str | None = None,
    **options: Unpack[_SentenceSpansKeywords],
) -> pd.Series[Any]: ...
@overload
def sentence_spans(
    text: Sized | None,
    language: SentenceSplitter | str | None = None,
    **options: Unpack[_SentenceSpansKeywords],
) -> Any: ...

class _SentencesKeywords(TypedDict, total=False):
    on_error: Literal["raise", "ignore"]
    dtype_backend: Literal["pyarrow"] | None

@overload
def sentences(
    text: _Content,
    language: SentenceSplitter | str | None = None,
    **options: Unpack[_SentencesKeywords],
) -> list[str]:
    """The sentences of `text`, as trimmed slices of it.

    `language` is a code ("de", "pt-BR"), a name ("german") or a `SentenceSplitter`.
    Without it, the language is guessed where it matters.
    """

@overload
def sentences(
    text: list[Any] | tuple[Any, ...],
    language: SentenceSplitter | str | None = None,
    **options: Unpack[_SentencesKeywords],
) -> list[list[str] | None]: ...
@overload
def sentences(
    text: pd.Series[Any],
    language: SentenceSplitter | str | None = None,
    **options: Unpack[_SentencesKeywords],
) -> pd.Series[Any]: ...
@overload
def sentences(
    text: Sized | None,
    language: SentenceSplitter | str | None = None,
    **options: Unpack[_SentencesKeywords],
) -> Any: ...
def show_markdown(content: PurePath | bytes | str, *, main_content: bool = False) -> MarkdownView:
    """Show what `rb.markdown` gives, as it is written, each section under its page and headings."""

def show_passages(
    content: PurePath | bytes | str, *, max_length: int = 1000, main_content: bool = False
) -> PassagesView:
    """Show what `rb.passages` gives: each passage with its length, its page and its headings."""

class _TitleKeywords(TypedDict, total=False):
    on_error: Literal["raise", "ignore"]
    dtype_backend: Literal["pyarrow"] | None
    detect_heading_min_length: int | None
    detect_heading_max_length: int | None
    max_read_size: int | None
    language: str | None
    splitter: SentenceSplitter | None
    model: TitleModel | _Path | None

@overload
def title(
    text: _Content,
    strategy: Literal["auto", "sentence", "phrase", "frequency"] = "auto",
    detect_heading: bool = False,
    title_max_length: int | None = 150,
    **options: Unpack[_TitleKeywords],
) -> str | None:
    """The title of a document of any format, as `str`, `bytes` or `Path`. None if it has no words.

    "auto" gives the headline that the document states, and otherwise generates a title from its
    main content. The other strategies always generate: the best whole "sentence", the best
    headline-length "phrase", or a sentence by Norconex's "frequency" formula. With
    `detect_heading`, a first line that stands alone wins over a generated title.
    A title over `title_max_length` is cut and marked with "[...]".
    """

@overload
def title(
    text: list[Any] | tuple[Any, ...],
    strategy: Literal["auto", "sentence", "phrase", "frequency"] = "auto",
    detect_heading: bool = False,
    title_max_length: int | None = 150,
    **options: Unpack[_TitleKeywords],
) -> list[str | None]: ...
@overload
def title(
    text: pd.Series[Any],
    strategy: Literal["auto", "sentence", "phrase", "frequency"] = "auto",
    detect_heading: bool = False,
    title_max_length: int | None = 150,
    **options: Unpack[_TitleKeywords],
) -> pd.Series[Any]: ...
@overload
def title(
    text: Sized | None,
    strategy: Literal["auto", "sentence", "phrase", "frequency"] = "auto",
    detect_heading: bool = False,
    title_max_length: int | None = 150,
    **options: Unpack[_TitleKeywords],
) -> Any: ...
