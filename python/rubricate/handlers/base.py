"""What all handlers share."""

import inspect
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import pydantic

from ..base import markup
from ..base.options import OnError, OptionError, Options, as_tuple, keeps_going, takes
from ..base.registry import InFiles, Registered
from ..corpus.options import RunOptions
from ..corpus.report import Report
from ..corpus.run import run
from ..data.batch import Batch
from ..data.changes import changed_document
from ..data.columns import Mask
from ..data.document import Document, Given, as_document
from ..sources.listing import PathOrUrl, Sources
from ..steps.description import identify
from ..steps.stream import pipe
from ..steps.trace import Trace
from .conditions import Conditions, none_holds


class Handler(Registered):
    """A step. `restrict_to` limits it to the documents that meet any of its conditions, and
    `label` is a name for displays. A handler on its own works wherever a pipeline does.

    >>> isinstance(rb.Parse(), rb.Handler)
    True
    """

    registry: ClassVar[dict[str, type["Handler"]]] = {}

    label: str | None = None
    restrict_to: Annotated[Conditions, InFiles(repeats=True)] = ()

    @abstractmethod
    def _apply(self, batch: Batch, rows: Mask) -> None:
        """Do the work on `rows`. Write every field also when there are none."""

    def __call__(self, document: Given) -> Document:
        """A new document with this handler's work done."""
        return process([self], document)

    def _run(self, batch: Batch, rows: Mask) -> None:
        rows = rows & batch.outcomes.kept
        if not self.restrict_to:
            self._apply(batch, rows)
            return
        rows &= ~none_holds(self.restrict_to, batch, rows)
        with batch.fields.restricted():
            self._apply(batch, rows & batch.outcomes.kept)

    def _in_configuration(self, options: dict[str, Any]) -> dict[str, Any]:
        described = super()._in_configuration(options)
        return described if self.is_key else {"handler": described}

    def _title(self) -> str:
        return self.label or type(self).__name__

    def _children(self) -> dict[str, tuple["Handler", ...]]:
        """The handlers inside this one, by the option that holds them."""
        return {}

    def _anchored(self) -> Self:
        """The same with absolute paths, for a process with another working directory."""
        children = {
            option: tuple(child._anchored() for child in handlers)
            for option, handlers in self._children().items()
        }
        return self.model_copy(update=children) if children else self

    def _folders(self) -> Iterator[Path]:
        """The folders that this handler, or one inside it, writes to."""
        for handlers in self._children().values():
            for child in handlers:
                yield from child._folders()

    @takes(RunOptions)
    def run(self, source: Sources, to: PathOrUrl, **options: Any) -> Report:
        """As `Pipeline.run`."""
        return run_corpus([self], source, to, options)

    def pipe(
        self, documents: Iterable[Given], *, on_error: OnError = "raise"
    ) -> Iterator[Document]:
        """As `Pipeline.pipe`."""
        return pipe([self], documents, keeps_going(on_error))

    def trace(self, document: Given) -> Trace:
        """As `Pipeline.trace`."""
        return Trace([self], as_document(document))

    def _repr_html_(self) -> str:
        rows = (
            (markup.faint(name), _describe(value))
            for name, value in self.settings()
            if name != "label"
        )
        return markup.card(type(self).__name__, markup.entries(rows), note=self.label or "")


class ListHandler(Handler):
    """A handler with a list of entries. It takes the list, or the arguments of a single entry."""

    entry: ClassVar[type[Options]]
    entries_option: ClassVar[str] = "operations"

    def __init__(self, *args: Any, **options: Any) -> None:
        known = {*self._keywords(), *inspect.signature(self.entry.__init__).parameters}
        for name in options.keys() - known:
            if known.isdisjoint([self._option_for(name), self.entry._option_for(name)]):
                raise OptionError(name, self._no_such_option(name))
        own = {
            name: options.pop(name)
            for name in list(options)
            if self._option_for(name) in type(self).model_fields
        }
        given = [argument for argument in args if argument is not None]
        if not own.get(self.entries_option):
            own[self.entries_option] = [self.entry(*args, **options)]
        elif given or options:
            raise OptionError(
                next(iter(options), ""), f"with {self.entries_option}, give this to each of them"
            )
        Options.__init__(self, **own)

    @classmethod
    def _keywords(cls) -> dict[str, type[Options]]:
        return cls.entry._keywords() | super()._keywords()

    def settings(self) -> Iterator[tuple[str, Any]]:
        own = dict(super().settings())
        entries = own.pop(self.entries_option)
        alone = dict(entries[0].settings())
        # An option that the handler has too would go to the handler when this is read back.
        if len(entries) == 1 and not alone.keys() & type(self).model_fields.keys():
            yield from alone.items()
        else:
            yield self.entries_option, entries
        yield from own.items()


def _describe(value: object) -> str:
    shown = (
        item._repr_html_() if isinstance(item, Handler) else f"<div>{markup.text(repr(item))}</div>"
        for item in as_tuple(value)
    )
    return "".join(shown)


Handlers = Annotated[tuple[pydantic.InstanceOf[Handler], ...], pydantic.BeforeValidator(as_tuple)]


def run_all(handlers: Iterable[Handler], batch: Batch, rows: Mask) -> None:
    for handler in handlers:
        handler._run(batch, rows)


def process(handlers: Iterable[Handler], given: Given) -> Document:
    document = as_document(given)
    batch = Batch.of([document])
    run_all(handlers, batch, batch.outcomes.kept)
    return changed_document(batch, document)


def run_corpus(
    handlers: Iterable[Handler], source: Sources, to: PathOrUrl, options: dict[str, Any]
) -> Report:
    anchored = [handler._anchored() for handler in handlers]
    return run(anchored, identify(anchored), source, to, RunOptions(**options))
