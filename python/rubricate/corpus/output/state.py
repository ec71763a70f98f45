"""The files of an output, each with a record of what it holds.

A part and its record appear in one step, so the parts are all the state there is. A folder of
Parquet parts keeps each record in its part's footer, because polars refuses a folder with any
other file in it that is not empty. Other records are files in `_rubricate`.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq

from ...base.errors import RubricateError
from ...sources.kinds import table_format
from ...sources.locations import Location
from .locks import locked
from .parts import DRAFT_SUFFIX, RECORD_KEY, Draft, Drafts
from .records import Record
from .stores import Disk, Remote, Store

VERSION = 3
FORMATS = ("parquet", "jsonl")
STATE = "_rubricate"
_MARKER = f"job-{VERSION}"
_PART = re.compile(r"part-(\d{6,})\.(?:parquet|jsonl)")
_STAGED = ".staged"
"""Ends the name of a part that waits in `_rubricate` until the rows that it replaces are gone."""
_RECORD = ".record"
_NEXT_RECORD = re.compile(r"(.+)\.([0-9a-f]{64})\.next")
"""The record of a file that is about to replace another, named by the new file's checksum."""
_WHOLE = "whole"
"""Stands for a single output file in the name of its record."""
_REMOTE_READERS = 16


class Part(NamedTuple):
    name: str
    path: str
    record: Record


def real(path: Path) -> Path:
    """`Path.resolve` fails on a link to itself."""
    return Path(os.path.realpath(path))


def _number(name: str) -> int | None:
    match = _PART.fullmatch(name)
    return int(match[1]) if match else None


class Output:
    """A folder of parts, or one file that is joined from the parts of a hidden folder beside it."""

    def __init__(self, to: Location, format: str | None) -> None:
        self.to = to = Location.local(real(Path(to.path))) if to.is_local else to
        self.store: Store = Disk() if to.is_local else Remote(to)
        suffix = Path(to.name).suffix.lower().removeprefix(".")
        is_named_as_file = table_format(Path(to.name)) is not None or suffix == "json"
        self.is_file = is_named_as_file and not self.store.is_folder(to.path)
        if self.is_file and (suffix not in FORMATS or format not in (None, suffix)):
            raise RubricateError(
                f"to: {to} does not fit the format; "
                f"name a folder, or a file that ends in .{format or 'parquet or .jsonl'}"
            )
        self.format = suffix if self.is_file else format or "parquet"
        self.folder = (to.parent / f".{to.name}.rubricate" if self.is_file else to).path
        self.state = f"{self.folder}/{STATE}"
        self.drafts = Drafts(self.store, self.state, self.format, self._has_footers(self.format))
        self.parts: list[Part] = []
        """Oldest first, once `load` has read them."""
        self._check_lock: Callable[[], None] = lambda: None

    def _has_footers(self, format: str) -> bool:
        return format == "parquet" and not self.is_file

    def markers(self) -> list[str]:
        """The empty files that say that a run wrote here, and in which format. Oldest first."""
        return sorted(name for name in self.store.sizes(self.state) if name.startswith("job-"))

    def version(self) -> str | None:
        markers = self.markers()
        return markers[-1].split("-")[1] if markers else None

    def mark(self) -> None:
        """Say that the output is in this format."""
        names = self.store.sizes(self.state)
        if _MARKER not in names:
            self.store.touch(f"{self.state}/{_MARKER}")
        for name in names:
            if name.startswith(("job-", "done-")) and name != _MARKER:
                self._delete(f"{self.state}/{name}")

    def is_empty(self) -> bool:
        if self.is_file or not self.store.is_folder(self.to.path):
            return self.store.size(self.to.path) is None
        return self.store.sizes(self.folder).keys() <= {STATE}

    def part_paths(self) -> list[str]:
        """Of the parts in the folder, in order."""
        names = filter(_PART.fullmatch, self.store.sizes(self.folder))
        return [
            f"{self.folder}/{name}" for name in sorted(names, key=lambda name: _number(name) or 0)
        ]

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.store.make_folder(self.state)
        with locked(self.store, self.state, str(self.to)) as self._check_lock:
            yield

    def clear(self) -> None:
        """Remove all parts. A single file stays until another takes its place."""
        state = self.store.sizes(self.state)
        # In this order, a kill leaves an output that is still true to the earlier runs.
        done = [name for name in state if name.startswith("done-")]
        staged = [name for name in state if name.endswith(_STAGED)]
        records = [name for name in state if name.endswith(_RECORD) or _NEXT_RECORD.match(name)]
        for name in done + staged:
            self._delete(f"{self.state}/{name}")
        for path in reversed(self.part_paths()):
            self._delete(path)
        for name in records:
            self._delete(f"{self.state}/{name}")
        self.mark()

    def sweep(self) -> None:
        """Remove the files that were begun and never became parts."""
        for name in self.store.sizes(self.state):
            if name.endswith(DRAFT_SUFFIX):
                self._delete(f"{self.state}/{name}")

    def load(self) -> None:
        """Read the records, and complete or undo the step that a kill cut short."""
        state = self.store.sizes(self.state)
        files = self._files(state)
        for name in state:
            if match := _NEXT_RECORD.fullmatch(name):
                self._recover_record(name, match[1], match[2], files)
                state = self.store.sizes(self.state)
        if _WHOLE + _RECORD not in state:  # It is from before an overwrite.
            files.pop(_WHOLE, None)
        for name in state:
            if name.endswith(_RECORD) and name.removesuffix(_RECORD) not in files:
                self._delete(f"{self.state}/{name}")
        with ThreadPoolExecutor(1 if self.to.is_local else _REMOTE_READERS) as readers:
            self.parts = list(readers.map(lambda name: self._read(name, *files[name]), files))
        self._drop_joined_parts()

    def _files(self, state: dict[str, int]) -> dict[str, tuple[str, int]]:
        """The path and size of each, by name and oldest first."""
        sizes = self.store.sizes(self.folder)
        files = {
            name: (f"{self.folder}/{name}", sizes[name]) for name in filter(_PART.fullmatch, sizes)
        }
        for name, size in state.items():
            if not name.endswith(_STAGED):
                continue
            if (
                name.removesuffix(_STAGED) in files
            ):  # A store had copied it, and not yet deleted it.
                self._delete(f"{self.state}/{name}")
            else:
                files[name.removesuffix(_STAGED)] = f"{self.state}/{name}", size
        files = {name: files[name] for name in sorted(files, key=lambda name: _number(name) or 0)}
        if self.is_file and (whole := self.store.size(self.to.path)) is not None:
            return {_WHOLE: (self.to.path, whole)} | files
        return files

    def _recover_record(
        self, record: str, name: str, checksum: str, files: dict[str, tuple[str, int]]
    ) -> None:
        if name in files and self._checksum(files[name][0]) == checksum:
            self._move(f"{self.state}/{record}", f"{self.state}/{name}{_RECORD}")
        else:
            self._delete(f"{self.state}/{record}")

    def _checksum(self, path: str) -> str:
        digest = hashlib.sha256()
        with self.store.open(path) as file:
            while block := file.read(1 << 20):
                digest.update(block)
        return digest.hexdigest()

    def _read(self, name: str, path: str, size: int) -> Part:
        try:
            if self._has_footers(name.rpartition(".")[2]):
                with self.store.open(path) as file:
                    notes = pq.read_metadata(file).metadata
                return Part(name, path, Record.decoded((notes or {})[RECORD_KEY]))
            if self.store.size(f"{self.state}/{name}{_RECORD}") is not None:
                with self.store.open(f"{self.state}/{name}{_RECORD}") as file:
                    data = file.read()
                stored_size, record = data.split()
                if int(stored_size) == size:
                    return Part(name, path, Record.decoded(record))
        except (KeyError, ValueError):
            pass
        raise self.edited(path)

    def edited(self, path: str) -> RubricateError:
        shown = self.to.name if path == self.to.path else path.rpartition("/")[2]
        return RubricateError(
            f"to: {shown} in {self.to.parent if self.is_file else self.to} was changed after it "
            "was written; delete it and run again"
        )

    def _drop_joined_parts(self) -> None:
        if not self.parts or self.parts[0].name != _WHOLE:
            return
        whole, *parts = self.parts
        for part in parts:
            if (_number(part.name) or 0) < whole.record.joined:
                self.remove(part)

    def next_number(self) -> int:
        if not self.parts:
            return 0
        number = _number(self.parts[-1].name)
        return self.parts[-1].record.joined if number is None else number + 1

    def is_staged(self, part: Part) -> bool:
        return part.path.endswith(_STAGED) and part.name != _WHOLE

    def uncommitted(self) -> list[Part]:
        """The parts that readers do not see yet."""
        if self.is_file:
            return [part for part in self.parts if part.name != _WHOLE]
        return list(filter(self.is_staged, self.parts))

    def is_joined(self) -> bool:
        return [part.name for part in self.parts] == [_WHOLE]

    def add(self, draft: Draft, is_staged: bool) -> None:
        """Make it the newest part. Those of a single file have no readers, and never wait."""
        name = f"part-{self.next_number():06}.{self.format}"
        waits = is_staged and not self.is_file
        path = f"{self.state}/{name}{_STAGED}" if waits else f"{self.folder}/{name}"
        if not self.drafts.has_footers:
            self._write_record(name + _RECORD, draft.size, draft.record)
        self._move(draft.path, path)
        self.parts.append(Part(name, path, draft.record))

    def replace(self, part: Part, draft: Draft) -> None:
        self.put(part.path, draft)
        self.parts[self._index(part)] = part._replace(record=draft.record)

    def put(self, path: str, draft: Draft) -> None:
        """Put it in the place of a file that may exist."""
        if self.drafts.has_footers:
            self._move(draft.path, path)
            return
        name = self._name(path)
        coming = f"{name}.{self._checksum(draft.path)}.next"
        self._write_record(coming, draft.size, draft.record)
        self._move(draft.path, path)
        self._move(f"{self.state}/{coming}", f"{self.state}/{name}{_RECORD}")

    def put_record(self, path: str, record: Record) -> None:
        """For a file that has no footer, and that stays as it is."""
        self._write_record(self._name(path) + _RECORD, self.store.size(path) or 0, record)

    def put_whole(self, draft: Draft) -> None:
        """Make it the single file, in place of that and all parts."""
        self.put(self.to.path, draft)
        parts = [part for part in self.parts if part.name != _WHOLE]
        self.parts = [Part(_WHOLE, self.to.path, draft.record), *parts]
        self._drop_joined_parts()

    def publish(self, part: Part) -> None:
        """Move a staged part to where readers see it."""
        path = f"{self.folder}/{part.name}"
        self._move(part.path, path)
        self.parts[self._index(part)] = part._replace(path=path)

    def remove(self, part: Part) -> None:
        self._delete(part.path)
        if not self.drafts.has_footers:
            self._delete(f"{self.state}/{part.name}{_RECORD}")
        del self.parts[self._index(part)]

    def _index(self, part: Part) -> int:
        return [other.name for other in self.parts].index(part.name)

    def _name(self, path: str) -> str:
        return _WHOLE if path == self.to.path else path.rpartition("/")[2].removesuffix(_STAGED)

    def _write_record(self, name: str, size: int, record: Record) -> None:
        path = self.drafts.new_path()
        with self.store.create(path) as file:
            file.write(b"%d %b\n" % (size, record.encoded()))
            self.store.keep(file, path)
        self._move(path, f"{self.state}/{name}")

    def _move(self, path: str, to: str) -> None:
        self._check_lock()
        self.store.move(path, to)

    def _delete(self, path: str) -> None:
        self._check_lock()
        self.store.delete(path)
