"""The parser."""

import numpy as np

from ..base.options import Charset
from ..data import columns
from ..data.batch import CONTENT_TYPE, Batch
from ..data.columns import Mask
from ..data.values import Values
from ..formats.parsing import Parsed, parse_row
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
        references = batch.reference_list()
        results: list[Parsed | None] = [None] * batch.size
        # Text that an earlier Parse made is plain, whatever its reference says.
        wanted = rows & batch.content.present()
        if batch.parsed is not None:
            wanted &= ~columns.valid(batch.parsed)
        for row in np.flatnonzero(wanted).tolist():
            batch.progress(row / batch.size)
            hints = references[row], batch.declared_type(row), self.source_charset
            results[row] = parse_row(row, batch.fail, batch.content.at(row), *hints)
        kinds, texts, titles = (
            columns.from_objects([result and result[part] for result in results], batch.fail)
            for part in range(3)
        )
        batch.replace_content(texts)
        for name, column in ((CONTENT_TYPE, kinds), (TITLE, titles)):
            batch.write(name, Values.of(column), on_set="optional", single=True, searched=wanted)
