"""The parser."""

from ..base.options import Charset
from ..data import columns
from ..data.batch import CONTENT_TYPE, Batch
from ..data.columns import Mask
from ..data.values import Values
from ..formats.parsing import parse_rows
from .base import Handler

TITLE = "dc:title"


class Parse(Handler, name="DefaultParser"):
    """Turns HTML, PDF and Word content into plain text for the handlers after it.

    It sets `document.contentType`, and the document's own title as `dc:title`. Plain text and
    Markdown pass through, and other binary content stays as it is.

    >>> doc = rb.Parse()(rb.Document("<title>Dues</title><nav>Home</nav><p>They rise.</p>"))
    >>> doc.content, doc.metadata
    ('They rise.', {'document.contentType': ['text/html'], 'dc:title': ['Dues']})
    """

    source_charset: Charset = None

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for name in (CONTENT_TYPE, TITLE):
            batch.fields.renew(name, rows)
        wanted = rows & batch.content.present()
        # Text that an earlier Parse made is plain, whatever its reference says.
        if batch.parsed is not None:
            wanted &= ~columns.valid(batch.parsed)
        hints = batch.known_references(), batch.declared_types()
        results = parse_rows(
            batch.content, wanted, hints, self.source_charset, batch.fail, batch.progress
        )
        batch.replace_content([result and result.text for result in results])
        kinds = Values.of([result and result.content_type for result in results])
        titles = Values.of([result and result.title for result in results])
        batch.fields.set(
            CONTENT_TYPE, kinds, rows, on_set="optional", single=True, is_finding=False
        )
        batch.fields.set(TITLE, titles, rows, on_set="optional", single=True)
