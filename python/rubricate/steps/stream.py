"""Runs handlers over any iterable of documents, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence

from ..base.errors import RubricateError
from ..data.batch import Batch
from ..data.changes import changed_documents
from ..data.document import Document, Given, as_document
from .protocol import Step

MAX_BATCH_DOCUMENTS = 1024
MAX_BATCH_BYTES = 8 << 20


def pipe(steps: Sequence[Step], documents: Iterable[Given], keep_going: bool) -> Iterator[Document]:
    if isinstance(documents, Given):
        raise RubricateError("pipe: got one document, but it takes many; put it in a list")
    for run in _batches(documents):
        batch = Batch.of(run, keep_going=True)
        for step in steps:
            step._run(batch, batch.outcomes.kept)
        for row, document in enumerate(changed_documents(batch, run)):
            # Only now, so that the documents before a bad one still come out.
            if row in batch.outcomes.failed and not keep_going:
                raise batch.outcomes.error(row, batch.outcomes.failed[row])
            yield document


def _batches(documents: Iterable[Given]) -> Iterator[list[Document]]:
    """They start small and double, so that the first result does not wait for a slow source."""
    run: list[Document] = []
    size, most = 0, 1
    try:
        for document in documents:
            run.append(as_document(document))
            size += len(run[-1].content)
            if len(run) == most or size >= MAX_BATCH_BYTES:
                yield run
                run, size, most = [], 0, min(2 * most, MAX_BATCH_DOCUMENTS)
    except Exception:
        if run:  # They have been taken from the source, and would be lost.
            yield run
        raise
    if run:
        yield run
