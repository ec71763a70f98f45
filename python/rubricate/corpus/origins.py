"""Knows the folder that each of an output's files came from, so that a reference means one file."""

import functools
import hashlib
import os
import posixpath
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic_core import to_json

from ..sources.locations import Location
from ..sources.pieces import File
from .output.records import Entry, Record
from .plan import Plan


class Origins:
    def __init__(
        self, files: list[File], to: Location, records: Sequence[Record], prune: bool
    ) -> None:
        """With `prune`, the user has said that all of the output is from this source."""
        self._records, self._fingerprint = (
            records,
            functools.cache(functools.partial(_fingerprint, to)),
        )
        self._first = files[0]
        folders = files[0].path.parents
        self.base = self._fingerprint(folders[min(files[0].reference.count("/"), len(folders) - 1)])
        roots = {id(file.root): file for file in files}.values()
        found = {self._fingerprint(file.path.parents[file.below.count("/")]) for file in roots}
        self.own = frozenset({self.base, *found})
        """The fingerprints of the folders that count as this source."""
        self._held = {origin for record in records for origin in record.entries.columns["origin"]}
        if prune:
            self.own |= self._held
        if records and not self.own.isdisjoint(records[-1].header.origins):
            self.own |= records[-1].header.origins

    def conflict(self, plan: Plan) -> str | None:
        """Why doing `plan` would replace the rows of another file, or store a file twice."""
        if not plan.pending or self._held <= {self.base}:
            return None
        held = {
            reference: origin
            for record in self._records
            for reference, origin in zip(
                record.entries.references, record.entries.columns["origin"], strict=True
            )
        }
        for name in plan.changed:
            if held[name] not in self.own:
                return (
                    f"has a {name} from another folder. "
                    "If the source has only moved, give prune=True (--prune)"
                )
        for file, _ in plan.pending:
            if file.reference not in held and (other := self._other_name(file, held)):
                return (
                    f"has {file.reference} as {other}, since the sources shared another folder. "
                    "To replace those rows, give prune=True (--prune)"
                )
        return None

    def vacated(self, entries: list[Entry]) -> set[str]:
        """The references of those whose files are no longer where they were.

        A file is also missing from a listing if `glob` leaves it out, or if it is another source's.
        """
        base = self._first.location
        for _ in self._first.reference.split("/"):
            base = base.parent
        return {
            entry.reference
            for entry in entries
            if entry.origin == self.base and not _may_exist(base / entry.reference)
        }

    def _other_name(self, file: File, held: dict[str, str]) -> str | None:
        path = Path(os.path.normpath(file.path))
        for depth, folder in enumerate(path.parents, 1):
            name = "/".join(path.parts[-depth:])
            if name in held and held[name] == self._fingerprint(folder):
                return name
        return None


def _may_exist(file: Location) -> bool:
    if file.is_local:
        return os.path.isfile(file.path)  # noqa: PTH113
    with suppress(Exception):  # Each store has errors of its own.
        return bool(file.filesystem.isfile(file.path))
    return True


def _fingerprint(to: Location, folder: Path) -> str:
    """As seen from the output where that can be, so that the two may move together."""
    seen = str(folder)
    with suppress(ValueError):  # They are on two drives.
        if to.is_local and folder.is_absolute():
            seen = os.path.relpath(folder, to.path)
    return hashlib.sha256(to_json(ascii(seen))).hexdigest()[:16]


def as_named_before_format_3(files: list[File], held: Collection[str]) -> list[File]:
    """The references of several sources began at the deepest folder that their files shared."""
    if any(file.reference in held for file in files):
        return files
    # The files of a source that was empty then had no say.
    earlier = [file for file in files if _ends_with_any(file.reference, held)] or files
    folders = [posixpath.dirname(file.reference).lstrip("/") for file in earlier]
    shared = posixpath.commonpath(folders)
    return [file._replace(reference=file.reference.removeprefix(f"{shared}/")) for file in files]


def _ends_with_any(reference: str, names: Collection[str]) -> bool:
    parts = reference.split("/")
    return any("/".join(parts[start:]) in names for start in range(1, len(parts)))
