"""The parser."""

from typing import Literal

from ..base.options import Charset
from ..data import columns
from ..data.batch import CONTENT_TYPE, INCOMPLETE, NO_TEXT, UNREAD, Batch
from ..data.columns import Mask
from ..data.fields import NamedBy
from ..data.values import NOTHING, Values
from ..formats.norconex_fields import NAMED, set_parser_fields
from ..formats.options import ParseOptions
from ..formats.reading import reader_of
from ..formats.readings import Readings
from ..formats.requests import Request
from .base import Handler

FIELDS = {
    CONTENT_TYPE: "content_type",
    "dc:title": "title",
    "dc:description": "description",
    "dc:creator": "creator",
    "dc:date": "date",
    "dc:language": "language",
    NO_TEXT: "no_text",
}
"""The fields that parsing sets, each with its name in a reading."""
MESSAGE_ID = "message.id"
MAIL_FIELDS = {
    "message.to": "to",
    "message.cc": "cc",
    "message.bcc": "bcc",
    MESSAGE_ID: "message_id",
}


class Parse(ParseOptions, Handler, name="DefaultParser"):
    """Turns pages, PDFs, office files and mail into plain text or Markdown, for the later steps.

    With `main_content`, a page's text is its article alone. It sets `document.contentType`, and
    `dc:title`, `dc:description`, `dc:creator`, `dc:date` and `dc:language` where it finds them.
    `rubricate.unread` names the parts that it cannot read. Plain text and Markdown pass through,
    and other binary content stays as it is.
    `norconex_fields` adds `title`, `description`, `keywords` and a field for each other meta name.

    >>> doc = rb.Parse()(rb.Document("<title>Dues</title><nav>Home</nav><p>They rise.</p>"))
    >>> doc.content, doc.metadata
    ('They rise.', {'document.contentType': ['text/html'], 'dc:title': ['Dues']})
    """

    source_charset: Charset = None
    norconex_fields: bool = False
    output: Literal["text", "markdown"] = "text"

    def _apply(self, batch: Batch, rows: Mask) -> None:
        rows = batch.unparsed(rows)
        if batch.input.assigns:
            batch.fields.clear(NO_TEXT, rows)
            batch.fields.clear(UNREAD, rows)
        request = Request(
            self.main_content,
            self.output == "markdown",
            lists_fields=self.norconex_fields,
            describes=True,
        )
        reader = reader_of(batch, request, self.source_charset)
        readings = reader.read(batch.unparsed_content(), rows)
        readings.note_empty_texts()
        batch.replace_content(rows, readings.column("text", batch.size), readings.stated())
        if self.norconex_fields:
            set_parser_fields(batch, rows, readings, own=FIELDS)
        for field, name in FIELDS.items():
            if self.norconex_fields and field in NAMED:
                continue
            values = Values.of(readings[name]) if name in readings else NOTHING
            batch.fields.set(
                field, values, rows, on_set="optional", single=True, named_by=NamedBy.PARSER
            )
        unread = Values.join([_missing_parts(batch, rows), _lines(readings, "unread")])
        batch.fields.set(
            UNREAD, unread, rows, on_set="optional", single=False, named_by=NamedBy.PARSER
        )
        for field, name in MAIL_FIELDS.items():
            values, single = _lines(readings, name), field == MESSAGE_ID
            if batch.input.has_columns:
                batch.fields.set_unlisted(field, values, single=single)
            elif len(values.rows):
                batch.fields.set(field, values, rows, on_set="optional", single=single)


def _lines(readings: Readings, name: str) -> Values:
    return Values.of(columns.lines(readings[name])) if name in readings else NOTHING


def _missing_parts(batch: Batch, rows: Mask) -> Values:
    """What a web archive says that it lacks of a page."""
    if INCOMPLETE not in batch.fields:
        return NOTHING
    places, causes = batch.fields.values(INCOMPLETE).within(rows)
    return Values(places, [f"the record: {cause}" for cause in columns.in_python(causes)])
