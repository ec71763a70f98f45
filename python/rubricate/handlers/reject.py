"""Stopping documents."""

from typing import Any

from ..base.options import Options
from ..data.batch import Batch
from ..data.columns import Mask
from .base import Handler


class Reject(Handler, name="Reject"):
    """Rejects the documents that meet `when`, or all that reach it. Later steps skip them, and
    `run` leaves them out. The field `rubricate.rejected` gets the `message`, or else the `label`.

    >>> drafts = rb.Reject({"status": "draft"}, message="a draft")
    >>> drafts(rb.Document(metadata={"status": "draft"})).rejected
    True
    """

    message: str | None = None

    def __init__(self, when: object = None, **options: Any) -> None:
        if when is not None:
            options["restrict_to"] = when
        Options.__init__(self, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        batch.outcomes.reject(rows, self.message or self._title())
