"""Keeping the documents that meet any of several tests, which stand at different steps."""

from typing import Any

import pydantic

from ..base.options import Options
from ..data.batch import Batch
from ..data.columns import Mask
from .base import Handler
from .conditions import Condition


class Include(Handler, name="Include"):
    """Tests `condition` here, for the next `RejectUnincluded` step to judge.

    >>> french, german = (rb.Include(rb.TextCondition("lang", lang)) for lang in ("fr", "de"))
    >>> either = rb.Pipeline([french, german, rb.RejectUnincluded()])
    >>> [either(rb.Document(metadata={"lang": lang})).rejected for lang in ("de", "en")]
    [False, True]
    """

    condition: pydantic.InstanceOf[Condition]

    def __init__(self, condition: Condition, **options: Any) -> None:
        Options.__init__(self, condition=condition, **options)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        batch.outcomes.tested |= rows
        batch.outcomes.included |= rows & self.condition._holds(batch, rows)


class RejectUnincluded(Handler, name="RejectUnincluded"):
    """Rejects the documents that `Include` steps have tested since the last step of this kind, and
    that met none of them.

    >>> rb.RejectUnincluded()(rb.Document("No step has tested this.")).rejected
    False
    """

    def _apply(self, batch: Batch, rows: Mask) -> None:
        outcomes = batch.outcomes
        outcomes.reject(rows & outcomes.tested & ~outcomes.included, self._title())
        outcomes.tested &= ~rows
        outcomes.included &= ~rows
