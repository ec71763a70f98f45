"""What a caller asks of a reading, and what it gets for one document."""

from typing import Any, NamedTuple

EMPTY = "empty"
SCAN = "scan or pictures only"
PICTURE = "picture"
UNKNOWN_FORMAT = "unknown format"
"""The causes of a document's having no text."""


class Request(NamedTuple):
    main_content: bool
    as_markdown: bool = False
    only_headline: bool = False
    """A document that has a headline needs no text."""
    is_eager: bool = True
    """The user asked for parsing, so tags anywhere in a text make it HTML."""
    explains: bool = False
    lists_blocks: bool = False
    lists_fields: bool = False
    describes: bool = False
    """The metadata is wanted, so the language is detected."""
    only_text: bool = False
    """Neither titles nor metadata are wanted."""


class StatedTitle(NamedTuple):
    """A title that a document states. The best is its headline, if its weight is above zero."""

    text: str
    source: str
    weight: float


class Metadata(NamedTuple):
    title: str | None = None
    description: str | None = None
    creator: str | None = None
    language: str | None = None
    date: str | None = None
    """A timestamp, as the file has it."""


class Attachment(NamedTuple):
    """A file, with its name and its declared content type."""

    name: str
    declared: str | None
    data: bytes


class Reading(NamedTuple):
    """What the core has written from a document's blocks."""

    content_type: str | None = None
    text: str | None = None
    outline: str | None = None
    """Where the headings and pages of `text` start, in a form that only the core reads."""
    plain_text: str | None = None
    """If `text` is Markdown that the core has written."""
    main_text: str | None = None
    """What to generate a title from, where there is no headline and that is not all the text."""
    title: str | None = None
    """As its metadata has it."""
    description: str | None = None
    creator: str | None = None
    date: str | None = None
    language: str | None = None
    headline: str | None = None
    headline_source: str | None = None
    headline_confidence: str | None = None
    """A number, as text like all that a reading has."""
    no_text: str | None = None
    """Why it has no text, if a reader knows."""
    unread: str | None = None
    """A line for each part that was not read: its name, a colon and the cause."""
    listed_fields: str | None = None
    """If the request `lists_fields`: a page's or a PDF's metadata under Norconex's names, as a JSON
    list of names and values."""
    to: str | None = None
    cc: str | None = None
    bcc: str | None = None
    """These three have a line for each of a mail's recipients."""
    message_id: str | None = None
    stated_titles: list[StatedTitle] | None = None
    """Best first, if the request `explains`."""
    blocks: list[tuple[str, str, str]] | None = None
    """The text, the kind and the verdict of each, if the request `lists_blocks`."""
    attachments: list[Attachment] | None = None
    """Files whose text is yet to be added."""

    @staticmethod
    def of(fields: dict[str, Any], has_pictures: bool) -> "Reading":
        """From the core's reading of a file."""
        is_scan = has_pictures and not fields["text"]
        return Reading(**fields, no_text=SCAN if is_scan else None)
