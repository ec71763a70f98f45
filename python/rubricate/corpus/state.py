"""The folder that a run writes, and what it says about how far the run has come.

All state is in the names of empty files, because polars refuses a folder with any other file in
it than Parquet. `_rubricate/job-VERSION-PIPELINE-INPUT` says whose parts these are, a part that
exists is finished, and `_rubricate/done-PARTS` says that all are.
"""

import re
from pathlib import Path

import pyarrow as pa

from ..base.errors import RubricateError, check_choice
from .sinks.parts import PartWriter
from .sources.listing import table_format

VERSION = 1
FORMATS = ("parquet", "jsonl")
_PART = re.compile(r"part-\d{6,}\.(?:parquet|jsonl)")


class Output:
    """A folder of parts, or one file that is joined from the parts of a hidden folder beside it."""

    def __init__(self, to: Path, format: str | None) -> None:
        check_choice("format", format, None, *FORMATS)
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

    def _parts(self) -> list[Path]:
        return sorted(path for path in self.folder.iterdir() if _PART.fullmatch(path.name))

    def files(self) -> list[Path]:
        return [self.to] if self.is_file else self._parts()

    def claim(self, pipeline: str, source: str, overwrite: bool) -> None:
        """Take the folder for this job, unless that would lose or mix up what is in it."""
        job = self.state / f"job-{VERSION}-{pipeline}-{source}"
        earlier = next(self.state.glob("job-*"), None)
        if not overwrite and earlier != job:
            self._refuse_unless_empty(earlier, pipeline)
        self.state.mkdir(parents=True, exist_ok=True)
        if overwrite or earlier != job:
            # In this order, a kill leaves a folder that is still true to the earlier job.
            for path in [*self.state.glob("done-*"), *self._parts(), *self.state.glob("job-*")]:
                path.unlink()
            job.touch()
        self._sweep()

    def _refuse_unless_empty(self, earlier: Path | None, pipeline: str) -> None:
        if not (
            self.to.exists()
            if self.is_file
            else self.to.exists() and any(path != self.state for path in self.to.iterdir())
        ):
            return
        if earlier is None:
            reason = "already holds something else"
        elif earlier.name.split("-")[1] != str(VERSION):
            reason = "was written by a newer rubricate"
        elif earlier.name.split("-")[2] != pipeline:
            reason = "was written with another pipeline or other options"
        else:
            reason = "was written from input that has changed since"
        raise RubricateError(
            f"to: {self.to} {reason}; choose another place, or replace the output with "
            "overwrite=True (--overwrite)"
        )

    def _sweep(self) -> None:
        for leftover in self.state.glob("*.tmp"):
            leftover.unlink(missing_ok=True)

    def is_done(self) -> bool:
        if self.is_file:
            return self.to.exists() and any(self.state.glob("done-*"))
        return (self.state / f"done-{len(self._parts())}").exists()

    def writer(self, number: int, schema: pa.Schema) -> PartWriter:
        return PartWriter(self.part(number), self.state, schema)

    def finish(self, schema: pa.Schema) -> None:
        if not self._parts():  # An empty table still has its columns.
            self.writer(0, schema).finish()
        parts = self._parts()
        if self.is_file:
            writer = PartWriter(self.to, self.state, schema)
            try:
                for part in parts:
                    writer.append(part)
                writer.finish()
            finally:
                writer.discard()
        self._sweep()
        (self.state / f"done-{len(parts)}").touch()
        for part in parts if self.is_file else ():
            part.unlink()
