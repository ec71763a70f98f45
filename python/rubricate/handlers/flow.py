"""Branches."""

from collections.abc import Sequence
from typing import Annotated, Any

import pydantic

from ..base.options import Options
from ..base.registry import InFiles
from ..data.batch import Batch
from ..data.columns import Mask
from .base import Handler, Handlers, run_all
from .conditions import Condition


class If(Handler, name="if", is_key=True):
    """Runs `then` on the documents that meet `condition`, and `otherwise` on the rest.

    >>> flow = rb.If(
    ...     rb.TextCondition("kind", "memo"),
    ...     then=rb.TextBetween("Subject: ", "\\n", to_field="title"),
    ...     otherwise=rb.TitleGenerator(to_field="title"),
    ... )
    >>> flow(rb.Document("Subject: Fees\\nThey rise.", metadata={"kind": "memo"})).metadata["title"]
    ['Fees']
    """

    condition: pydantic.InstanceOf[Condition]
    then: Handlers = ()
    otherwise: Annotated[Handlers, InFiles(name="else")] = ()

    def __init__(
        self,
        condition: Condition,
        then: Handler | Sequence[Handler] = (),
        otherwise: Handler | Sequence[Handler] = (),
        **options: Any,
    ) -> None:
        Options.__init__(self, condition=condition, then=then, otherwise=otherwise, **options)

    def _children(self) -> dict[str, tuple[Handler, ...]]:
        return {"then": self.then, "otherwise": self.otherwise}

    def _chooses(self, batch: Batch, rows: Mask) -> Mask:
        return self.condition._holds(batch, rows)

    def _apply(self, batch: Batch, rows: Mask) -> None:
        chosen = self._chooses(batch, rows)
        then, otherwise = rows & chosen, rows & ~chosen
        batch.fields.exclusive(
            lambda: run_all(self.then, batch, then),
            lambda: run_all(self.otherwise, batch, otherwise),
        )


class IfNot(If, name="ifNot", is_key=True):
    """Runs `then` on the documents that do not meet `condition`, and `otherwise` on the rest.

    >>> flow = rb.IfNot(rb.BlankCondition(), rb.TitleGenerator(to_field="title"))
    >>> flow(rb.Document("Fees rise.")).metadata
    {'title': ['Fees rise.']}
    """

    __init__ = If.__init__

    def _chooses(self, batch: Batch, rows: Mask) -> Mask:
        return ~super()._chooses(batch, rows)
