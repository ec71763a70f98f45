"""What each step of a pipeline did to one document."""

from collections.abc import Iterable
from typing import NamedTuple

from ..base import markup
from ..base.errors import brief
from ..base.terminal import printable
from ..data.batch import Batch
from ..data.changes import changed_document
from ..data.document import Document
from . import protocol


class Step(NamedTuple):
    name: str
    document: Document
    """As the step left it."""
    fields: dict[str, list[str]]
    """Those that the step changed, with their new values. A deleted field has none."""
    content_changed: bool


class Trace:
    """The result of `Pipeline.trace`: its `steps`, and the final `document`.

    >>> rb.Parse().trace(rb.Document("<p>Dues rise.</p>")).steps[0].content_changed
    True
    """

    def __init__(self, handlers: Iterable[protocol.Step], document: Document) -> None:
        batch = Batch.of([document])
        self.document, self.steps = document, list[Step]()
        for handler in handlers:
            handler._run(batch, batch.outcomes.kept)
            before, after = self.document, changed_document(batch, document)
            fields = {
                name: values
                for name, values in after.metadata.items()
                if values != before.metadata.get(name)
            }
            fields |= {name: [] for name in before.metadata if name not in after.metadata}
            self.steps.append(
                Step(handler._title(), after, fields, after.content != before.content)
            )
            self.document = after

    def __repr__(self) -> str:
        lines = []
        for number, step in enumerate(self.steps, 1):
            changes = [f"{name} = {brief(values)}" for name, values in step.fields.items()]
            if step.content_changed:
                changes.append(f"content = {brief(step.document.content)}")
            lines.append(f"{number}. {step.name}: {'; '.join(changes) or 'no change'}")
        return printable("\n".join(lines))

    def _repr_html_(self) -> str:
        rows = (
            (markup.text(f"{number}. {step.name}"), _changes_html(step))
            for number, step in enumerate(self.steps, 1)
        )
        return markup.card("Trace", markup.entries(rows), note=self.document.reference or "")


def _changes_html(step: Step) -> str:
    changes = [
        f"{markup.faint(name)} {markup.chips(values, markup.GREEN) or 'deleted'}"
        for name, values in step.fields.items()
    ]
    if step.content_changed:
        changes.append(f"{markup.faint('content')} {markup.text(step.document.content, 200)}")
    return "<br>".join(changes) or markup.faint("no change")
