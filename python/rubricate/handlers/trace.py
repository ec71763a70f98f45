"""What each step of a pipeline did to one document."""

from collections.abc import Iterable
from typing import NamedTuple

from ..base import markup
from ..base.errors import brief
from ..data.batch import Batch
from ..data.document import Document
from .base import Handler, apply_all


class Step(NamedTuple):
    name: str
    document: Document
    """As the step left it."""
    fields: dict[str, list[str]]
    """Those that the step changed, with their new values."""
    content_changed: bool


class Trace:
    """The result of `Pipeline.trace`: its `steps`, and the final `document`.

    >>> rb.Parse().trace(rb.Document("<p>Dues rise.</p>")).steps[0].content_changed
    True
    """

    def __init__(self, handlers: Iterable[Handler], document: Document) -> None:
        batch = Batch.of(document)
        self.document, self.steps = document, list[Step]()
        for handler in handlers:
            apply_all([handler], batch, batch.alive)
            before, after = self.document, batch.to_document(document)
            fields = {
                name: values
                for name, values in after.metadata.items()
                if values != before.metadata.get(name)
            }
            name = handler.label or type(handler).__name__
            self.steps.append(Step(name, after, fields, after.content != before.content))
            self.document = after

    def __repr__(self) -> str:
        lines = []
        for number, step in enumerate(self.steps, 1):
            changes = [f"{name} = {brief(values)}" for name, values in step.fields.items()]
            changes += [f"content = {brief(step.document.content)}"] * step.content_changed
            lines.append(f"{number}. {step.name}: {'; '.join(changes) or 'no change'}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rows = []
        for number, step in enumerate(self.steps, 1):
            changes = [
                f"{markup.faint(name)} {markup.chips(values, markup.GREEN)}"
                for name, values in step.fields.items()
            ]
            if step.content_changed:
                changes.append(
                    f"{markup.faint('content')} {markup.text(step.document.content, 200)}"
                )
            rows.append(
                [
                    markup.text(f"{number}. {step.name}"),
                    "<br>".join(changes) or markup.faint("no change"),
                ]
            )
        return markup.card(
            "Trace",
            markup.table(rows, ["step", "what changed"]),
            note=self.document.reference or "",
        )
