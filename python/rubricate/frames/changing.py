"""What enriching does to a table of any library."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from ..base.options import OnError, PositionalOptions, keeps_going
from ..base.progress import Progress
from ..data.batch import ERROR, Batch
from ..data.changes import Changes
from ..data.convert import Backend
from ..data.inputs import TableInput
from ..handlers.base import Handler
from .memory import Memory, Note, name_of_call


class EnrichOptions(PositionalOptions):
    positional: ClassVar = ("content", "reference")

    content: Hashable = "content"
    reference: Hashable = "reference"
    on_error: OnError = "raise"
    dtype_backend: Backend = None
    progress: bool | None = None


class Outcome(NamedTuple):
    changes: Changes
    notes: dict[str, Note]
    before: Memory


def changes_to(
    source: TableInput,
    notes: dict[str, Note],
    handlers: Sequence[Handler],
    options: EnrichOptions,
    *,
    is_part: bool = False,
) -> Outcome:
    for option in ("content", "reference"):
        if (name := getattr(options, option)) != option:
            source.column(name, option)
    memory = Memory(notes, source)
    call = name_of_call(tuple(handlers), options.content, options.reference)
    # The same call again starts from the table as it first saw it, conditions included.
    again = memory.written_by(call)
    made = {name for name in again if memory.owns(name)}
    source = replace(source, table=_Without(source.table, made)) if made else source
    batch = Batch(source, keep_going=keeps_going(options.on_error), earlier=memory.earlier)
    for name in again:
        if name not in made:
            batch.fields.renew(name, batch.outcomes.kept)
    _run(handlers, batch, options.progress)
    with_errors = batch.outcomes.keep_going or ERROR in source
    changes = Changes.of(batch, with_errors=with_errors, earlier_texts=memory.texts())
    for name in memory.settled(call, source):
        changes.columns.pop(name, None)
    return Outcome(changes, memory.after(call, batch, changes, is_part), memory)


class _Without(Mapping[Hashable, Any]):
    def __init__(self, table: Mapping[Hashable, Any], hidden: set[str]) -> None:
        self._table, self._names = table, dict.fromkeys(n for n in table if n not in hidden)

    def __getitem__(self, name: Hashable) -> Any:
        return self._table[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def _run(handlers: Sequence[Handler], batch: Batch, show: bool | None) -> None:
    with Progress("enrich", show) as progress:
        batch.progress = progress
        for step, handler in enumerate(handlers, 1):
            progress.rename(f"{handler._title()} (step {step} of {len(handlers)})")
            handler._run(batch, batch.outcomes.kept)
