"""What the handlers did to a batch, for a frame library, a sink or a document to apply."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from . import columns
from .batch import ERROR, REJECTED, Batch
from .columns import TEXT
from .document import Document
from .fields import NamedBy
from .values import Values

TEXT_COLUMN = "text"
OTHER_FIELDS = "rubricate.other_fields"


class Changes(NamedTuple):
    columns: dict[str, pa.ChunkedArray]
    """To add, or to put in place of a column of that name."""
    deleted: list[str]
    copies: dict[str, str]
    """For some of `columns`, the input's column to take instead, in its library's own type."""

    @staticmethod
    def of(batch: Batch, *, with_errors: bool) -> "Changes":
        """The columns that the user named come first, then the text, then the parser's."""
        new = _columns(batch, NamedBy.USER)
        if (text := batch.new_text()) is not None:
            name = TEXT_COLUMN
            while name in new or _is_taken(batch, name):
                name += "_parsed"
            new[name] = _over_earlier_text(batch, name, columns.in_arrow(text))
        new |= _columns(batch, NamedBy.PARSER)
        if batch.fields.loose is not None:
            new[OTHER_FIELDS] = _as_json(_without_column(batch), batch.size)
        if batch.outcomes.rejected is not None:
            new[REJECTED] = _by_row(batch.outcomes.rejected).as_scalars(batch.size)
        if with_errors:
            new[ERROR] = _errors(batch)
        deleted = [name for name in batch.fields.deleted if name in batch.input and name not in new]
        return Changes(new, sorted(deleted), batch.fields.copies)

    def applied_to(self, table: pa.Table) -> pa.Table:
        copies = {new: table[old] for new, old in self.copies.items()}
        deleted = set(self.deleted)
        table = table.select(
            [at for at, name in enumerate(table.column_names) if name not in deleted]
        )
        for name, column in (self.columns | copies).items():
            if name in table.column_names:
                table = table.set_column(table.column_names.index(name), name, column)
            else:
                table = table.append_column(name, column)
        return self._without_stale_notes(table)

    def _without_stale_notes(self, table: pa.Table) -> pa.Table:
        """pandas would read a changed column as the type that its notes give."""
        notes = table.schema.pandas_metadata
        if not notes:
            return table
        changed = {*self.columns, *self.deleted}
        notes["columns"] = [note for note in notes["columns"] if note["name"] not in changed]
        return table.replace_schema_metadata(table.schema.metadata | {b"pandas": json.dumps(notes)})


def changed_documents(batch: Batch, originals: Sequence[Document]) -> Iterator[Document]:
    """The same changes, for a batch of documents."""
    fields, failed = batch.fields, batch.outcomes.failed
    rejected, new_text = batch.outcomes.rejected or {}, batch.new_text()
    texts = [None] * batch.size if new_text is None else columns.in_python(new_text)
    is_parsed = [False] * batch.size if batch.parsed is None else columns.valid(batch.parsed)
    stated = batch.stated.by_row(batch.size)
    written = {name: fields.field(name).values.in_lists(batch.size) for name in fields.written}
    loose = _by_document(fields.loose.items(), batch.size) if fields.loose else None
    for row, (original, text) in enumerate(zip(originals, texts, strict=True)):
        metadata = {
            name: list(values)
            for name, values in original.metadata.items()
            if name not in fields.deleted
        }
        for name, cells in written.items():
            if cells[row]:
                metadata[name] = cells[row]
            elif metadata.get(name):
                del metadata[name]
        if loose:
            metadata |= loose[row]
        if row in failed:
            metadata[ERROR] = [failed[row]]
        if row in rejected:
            metadata[REJECTED] = [rejected[row]]
        content = original.content if text is None else text
        yield original._with(content, metadata, stated[row] if is_parsed[row] else None)


def changed_document(batch: Batch, original: Document) -> Document:
    return next(changed_documents(batch, [original]))


def _columns(batch: Batch, named_by: NamedBy) -> dict[str, pa.ChunkedArray]:
    written = batch.fields.written
    return {name: _column(batch, name) for name in written if written[name] is named_by}


def _column(batch: Batch, name: str) -> pa.ChunkedArray:
    field = batch.fields.field(name)
    if batch.fields.is_single(name):
        values = _lasts(batch, field.values)
        # A row that the step passed over, such as a failed one, may still have the input's list.
        if columns.all_of(values.are_last()):
            return values.as_scalars(batch.size)
    return field.values.as_lists(field.present)


def _lasts(batch: Batch, values: Values) -> Values:
    """A loose value may have joined a field that holds one. It then goes to the other fields."""
    return values if batch.fields.loose is None else values.keep(values.are_last())


def _without_column(batch: Batch) -> Iterator[tuple[str, Values]]:
    fields = batch.fields
    for name in fields.written:
        values = fields.typed_values(name)
        if fields.is_loose(name):
            yield name, values.as_text()
        elif fields.is_single(name):
            yield name, values.keep(~values.are_last()).as_text()
    yield from fields.aside.items()
    yield from (fields.loose or {}).items()


def _by_document(fields: Iterable[tuple[str, Values]], size: int) -> list[dict[str, list[str]]]:
    documents: list[dict[str, list[str]]] = [{} for _ in range(size)]
    for name, values in fields:
        for row, text in zip(values.rows.tolist(), columns.in_python(values.items), strict=True):
            documents[row].setdefault(name, []).append(text)
    return documents


def _as_json(fields: Iterable[tuple[str, Values]], size: int) -> pa.ChunkedArray:
    documents = _by_document(fields, size)
    texts = [
        json.dumps(own, ensure_ascii=False, sort_keys=True) if own else None for own in documents
    ]
    return columns.in_arrow(texts)


def _is_taken(batch: Batch, name: str) -> bool:
    source = batch.input
    is_replaced = source.assigns and name not in (source.content_name, source.reference_name)
    return name in source and not is_replaced


def _over_earlier_text(batch: Batch, name: str, text: pa.ChunkedArray) -> pa.ChunkedArray:
    """The rows that no step worked on keep what the column had."""
    if name not in batch.fields or columns.all_of(batch.replaced):
        return text
    earlier = batch.fields.values(name).within(~batch.replaced)
    return columns.either(text, earlier.as_column(batch.size), TEXT)


def _by_row(texts: dict[int, str]) -> Values:
    rows = sorted(texts)
    return Values(np.array(rows, np.int64), [texts[row] for row in rows])


def _errors(batch: Batch) -> pa.ChunkedArray:
    """Why each row failed. An earlier run's cause stays, unless this one found something there."""
    errors = _by_row(batch.outcomes.failed)
    if ERROR in batch.input:
        earlier = batch.input.field(ERROR, batch.fail).values.as_text()
        earlier = earlier.within(~batch.fields.gained)
        errors = Values.join([errors, earlier]).firsts()
    return errors.as_scalars(batch.size)
