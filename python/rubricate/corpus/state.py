"""The folder that a run writes, and what it says about how far the run has come.

All state is in the names of empty files, because polars refuses a folder with any other file in
it than Parquet. `_rubricate/job-VERSION-PIPELINE-INPUT` says whose parts these are, a part that
exists is finished, and `_rubricate/done-PARTS` says that all are.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import filelock
import pyarrow as pa
import pyarrow.parquet as pq

from ..base.errors import RubricateError
from ..data.columns import is_list
from .sinks.parts import PartWriter
from .sources.kinds import table_format
from .sources.pieces import File

VERSION = 2
FORMATS = ("parquet", "jsonl")
_PART = re.compile(r"part-\d{6,}\.(?:parquet|jsonl)")


class JobName(NamedTuple):
    version: str
    pipeline: str
    source: str

    @classmethod
    def of(cls, settings: list[object], files: list[File], version: int = VERSION) -> "JobName":
        inputs = ((file.reference, file.size, file.modified) for file in files)
        return cls(str(version), _fingerprint(settings), _fingerprint(inputs))

    def __str__(self) -> str:
        return "-".join(["job", *self])


def _fingerprint(items: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for item in items:
        digest.update(json.dumps(item, sort_keys=True).encode())
    return digest.hexdigest()[:20]


def real(path: Path) -> Path:
    """`Path.resolve` fails on a link to itself."""
    return Path(os.path.realpath(path))


class Output:
    """A folder of parts, or one file that is joined from the parts of a hidden folder beside it."""

    def __init__(self, to: Path, format: str | None) -> None:
        self.to, suffix = to, to.suffix.lower().removeprefix(".")
        self.is_file = not to.is_dir() and (table_format(to) is not None or suffix == "json")
        if self.is_file and (suffix not in FORMATS or format not in (None, suffix)):
            raise RubricateError(
                f"to: {to} does not fit the format; "
                f"name a folder, or a file that ends in .{format or 'parquet or .jsonl'}"
            )
        self.format = suffix if self.is_file else format or "parquet"
        self.folder = to.with_name(f".{to.name}.rubricate") if self.is_file else to
        self.state = self.folder / "_rubricate"

    def part(self, number: int) -> Path:
        return self.folder / f"part-{number:06}.{self.format}"

    def parts(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("part-*") if _PART.fullmatch(path.name))

    def files(self) -> list[Path]:
        return [self.to] if self.is_file else self.parts()

    def list_columns(self) -> frozenset[str]:
        """The columns that hold lists in the Parquet parts so far."""
        if self.format != "parquet" or not (parts := self.parts()):
            return frozenset()
        return frozenset(field.name for field in pq.read_schema(parts[0]) if is_list(field.type))

    def job(self) -> JobName | None:
        """Whose parts these are."""
        for path in self.state.glob("job-*"):
            version, _, fingerprints = path.name.removeprefix("job-").partition("-")
            pipeline, _, source = fingerprints.partition("-")
            return JobName(version, pipeline, source)
        return None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out. The system holds the lock, so a kill releases it."""
        self.state.mkdir(parents=True, exist_ok=True)
        try:
            held = filelock.FileLock(self.state / "lock").acquire(timeout=0)
        except filelock.Timeout:
            raise RubricateError(
                f"to: another run is writing {self.to}; wait until it ends, or choose another place"
            ) from None
        with held:
            yield

    def start(self, job: JobName) -> None:
        """Give the folder to `job`, without any earlier parts."""
        # In this order, a kill leaves a folder that is still true to the earlier job.
        for path in [*self.state.glob("done-*"), *self.parts(), *self.state.glob("job-*")]:
            path.unlink()
        (self.state / str(job)).touch()

    def hand_over(self, earlier: JobName, job: JobName) -> None:
        """Give the folder to `job`, with its parts."""
        for path in self.state.glob("done-*"):
            path.unlink()
        (self.state / str(earlier)).rename(self.state / str(job))

    def is_empty(self) -> bool:
        if not self.to.exists():
            return True
        return not self.is_file and all(path == self.state for path in self.to.iterdir())

    def is_done(self) -> bool:
        if self.is_file:
            return self.to.exists() and any(self.state.glob("done-*"))
        return (self.state / f"done-{len(self.parts())}").exists()

    def sweep(self) -> None:
        """Remove the parts that were begun and never finished."""
        for leftover in self.state.glob("*.tmp"):
            leftover.unlink(missing_ok=True)

    def writer(self, number: int, schema: pa.Schema) -> PartWriter:
        return PartWriter(self.part(number), self.state, schema)

    def finish(self, schema: pa.Schema) -> None:
        if not self.parts():  # An empty table still has its columns.
            self.writer(0, schema).finish()
        parts = self.parts()
        if self.is_file:
            self._join(parts, schema)
        self.sweep()
        (self.state / f"done-{len(parts)}").touch()
        if self.is_file:
            for part in parts:
                part.unlink()

    def _join(self, parts: list[Path], schema: pa.Schema) -> None:
        writer = PartWriter(self.to, self.state, schema)
        try:
            for part in parts:
                writer.append(part)
            writer.finish()
        finally:
            writer.discard()
