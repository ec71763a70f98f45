"""Saves a batch of documents into one folder."""

import contextlib
import hashlib
import secrets
import sqlite3
import time
from pathlib import Path

import pyarrow as pa

from .. import _native
from ..base.errors import Fail, RubricateError
from ..base.progress import Progress
from .ledger import BOOKKEEPING, CHECKSUM, DATABASE, Copy, open_ledger, shortened

SCRATCH = Path(BOOKKEEPING, "incoming")
STALE_SECONDS = 3600


def save(
    root: str,
    wanted: dict[int, tuple[str, str]],
    contents: pa.ChunkedArray,
    default_file_name: str,
    mark: str,
    room: int | None,
    fail: Fail,
    progress: Progress | None,
) -> dict[int, str]:
    """Takes each row's reference and wanted path, and gives the path that it got."""
    try:
        _prepare(root)
        asked = {
            row: (Copy(reference, _checksum(contents[row])), shortened(path, reference, room))
            for row, (reference, path) in wanted.items()
        }
        with open_ledger(root, default_file_name, mark) as ledger:
            # Folders first, so that `a` makes way for `a/b` in either order.
            for _, path in asked.values():
                ledger.folder(path.rpartition("/")[0])
            paths = {row: ledger.file(copy, path, room) for row, (copy, path) in asked.items()}
        # Rows that share a path have the same bytes, so one of them is written.
        row_for = {path: row for row, path in paths.items()}
        files = [(row, path) for path, row in row_for.items()]
        if progress:
            sizes = (contents[row].as_buffer().size for row, _ in files)
            progress.begin(sum(sizes), "bytes")
        failures = _native.write_files(
            root, SCRATCH, secrets.token_hex(8), files, contents, progress
        )
    except (OSError, sqlite3.Error) as error:
        raise RubricateError(
            f"save_dir: cannot save under {root} ({error}); "
            "check that it is a writable folder with free space"
        ) from error
    causes = {paths[row]: cause for row, cause in failures}
    for row, path in paths.items():
        if path in causes:
            fail(
                row,
                f"cannot write {path} under {root} ({causes[path]}); "
                "try escape=True or max_path_length",
            )
    return paths


def _checksum(content: pa.LargeBinaryScalar) -> bytes:
    return hashlib.new(CHECKSUM, content.as_buffer()).digest()


def _prepare(root: str) -> None:
    for own in (Path(root, BOOKKEEPING), Path(root, SCRATCH), Path(root, DATABASE)):
        if own.is_symlink():
            raise RubricateError(
                f"{own} is a symbolic link, which could lead out of save_dir; remove it"
            )
    Path(root, SCRATCH).mkdir(parents=True, exist_ok=True)
    # A killed process leaves its last file here. A recent one may be a live process's.
    for leftover in Path(root, SCRATCH).iterdir():
        with contextlib.suppress(OSError):
            if time.time() - leftover.stat().st_mtime > STALE_SECONDS:
                leftover.unlink()
