"""Runs handlers over a polars DataFrame."""

import sys
from collections.abc import Sequence
from typing import Any

from ..data.inputs import TableInput
from ..handlers.base import Handler
from . import recent
from .changing import EnrichOptions, changes_to
from .memory import Note, among

_written: dict[str, Note] = {}
"""polars carries nothing of ours along with a frame. So the notes stay in this process, by column
name, and hold for any frame whose cells bear them out."""


def enrich_polars(frame: Any, handlers: Sequence[Handler], options: EnrichOptions) -> Any:
    given = {column.name: column for column in frame.get_columns()}
    source = TableInput(given, frame.height, options.content, options.reference)
    notes = {name: note for name, note in among(_written, given).items() if _is_exact(note)}
    outcome = changes_to(source, notes, handlers, options)
    _written.update(outcome.notes)
    series = sys.modules["polars"].Series
    new = [series(name, column) for name, column in outcome.changes.columns.items()]
    return frame.drop(outcome.changes.deleted).with_columns(new)


def _is_exact(note: Note) -> bool:
    """A sample may hold none of a small frame's cells, and so cannot tell whose they are."""
    return "whole" not in note or recent.get(note["whole"]) is not None
