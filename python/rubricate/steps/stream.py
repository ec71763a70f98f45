"""Runs handlers over any iterable of documents, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence

from ..base.errors import RubricateError
from ..data.batch import Batch
from ..data.changes import changed_documents
from ..data.document import Document
from .protocol import Step

MAX_BATCH_DOCUMENTS = 1024
MAX_BATCH_BYTES = 8 << 20


def pipe(
    steps: Sequence[Step], documents: Iterable[Document], keep_going: bool
) -> Iterator[Document]:
    for run in _batches(documents):
        batch = Batch.of(run, keep_going=True)
        for step in steps:
            step._run(batch, batch.outcomes.kept)
        for row, document in enumerate(changed_documents(batch, run)):
            # Only now, so that the documents before a bad one still come out.
            if row in batch.outcomes.failed and not keep_going:
                raise batch.outcomes.error(row, batch.outcomes.failed[row])
            yield document


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """They start small and double, so that the first result does not wait for a slow source."""
    run: list[Document] = []
    size, most = 0, 1
    try:
        for document in documents:
            run.append(_checked(document))
            size += len(document.content)
            if len(run) == most or size >= MAX_BATCH_BYTES:
                yield run
                run, size, most = [], 0, min(2 * most, MAX_BATCH_DOCUMENTS)
    except Exception:
        if run:  # They have been taken from the source, and would be lost.
            yield run
        raise
    if run:
        yield run


def _checked(document: object) -> Document:
    if not isinstance(document, Document):
        raise RubricateError(
            f"pipe: got {type(document).__name__}, but it takes rb.Document objects; "
            "wrap each in rb.Document(content)"
        )
    return document
