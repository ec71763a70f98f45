"""Finds the files of a source, and the reader for them."""

import itertools
import os
import stat
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

import pyarrow as pa

from ...base.errors import RubricateError, brief, check_choice
from ...base.options import known_charset, user_path
from ..options import SourceFormat
from .delimited import DelimitedFiles
from .documents import DocumentFiles
from .jsonl import JsonLinesFiles
from .lines import COMPRESSIONS, readable
from .parquet import ParquetFiles
from .pieces import File, Names, Piece

Location = str | os.PathLike[str]
Locations = Location | Sequence[Location]
_TABLES = {
    ".parquet": "parquet",
    ".pq": "parquet",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
}


class Source(Protocol):
    schema: pa.Schema

    def pieces(self) -> Iterator[Piece]: ...


def table_format(path: Path) -> str | None:
    path = path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path
    return _TABLES.get(path.suffix.lower())


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "_rubricate"


def _unlisted(folder: Path) -> list[Path]:
    """The subfolders that cannot be read, which `Path.glob` passes over in silence."""
    errors: list[OSError] = []
    for parent, names, _ in os.walk(folder, onerror=errors.append):
        names[:] = [name for name in names if not _is_hidden(name)]
        for link in filter(Path.is_symlink, (Path(parent, name) for name in names)):
            warnings.warn(
                f"{link} links to a folder, and is left out; add it as a source", stacklevel=1
            )
    return [Path(error.filename) for error in errors]


def _matching(location: Location, glob: str | None) -> Iterator[tuple[Path, str]]:
    """The paths at `location`, each with its reference."""
    path = user_path(location).absolute()
    if os.path.lexists(path) and not path.is_dir():
        yield path, path.name
        return
    folder = path
    if not path.is_dir():
        folder = Path(*itertools.takewhile(lambda part: not set(part) & set("*?["), path.parts))
        if folder == path:
            raise RubricateError(f"source: {location} does not exist; check the path")
        glob = path.relative_to(folder).as_posix()
    shows_hidden = any(part.startswith(".") for part in (glob or "").split("/"))
    try:
        found = list(folder.glob(glob or "**/*"))
    except (ValueError, NotImplementedError) as error:
        raise RubricateError(
            f"glob: {glob!r} is no pattern ({error}); give one such as '**/*.html'"
        ) from None
    found += _unlisted(folder) if "**" in (glob or "**") else []
    for parts in sorted({match.parts[len(folder.parts) :] for match in found}):
        if shows_hidden or not any(map(_is_hidden, parts)):
            yield folder.joinpath(*parts), "/".join(parts)


def list_files(source: Locations, glob: str | None, excluded: Sequence[Path] = ()) -> list[File]:
    """`excluded` are a run's own outputs, which may lie inside its source."""
    locations = source if isinstance(source, list | tuple) else [source]
    if not isinstance(glob, str | None):
        raise RubricateError(f"glob: got {brief(glob)}; give one pattern, such as '**/*.html'")
    files = []
    for location in locations:
        if not isinstance(location, str | os.PathLike) or not str(location):
            raise RubricateError(
                f"source: got {brief(location)}; "
                "give a folder, a glob or a file. For a DataFrame, use df.rb.enrich"
            )
        own = tuple(
            f"{path}{os.sep}"
            for path in excluded
            if not Path(location).resolve().is_relative_to(path)
        )
        for path, name in _matching(location, glob):
            if own and f"{path.resolve()}{os.sep}".startswith(own):
                continue
            reference = readable(name)
            try:
                status = path.stat()
            except OSError:  # Reading will fail too, and record why.
                files.append(File(path, reference, 0, 0))
                continue
            if stat.S_ISREG(status.st_mode) or (
                stat.S_ISDIR(status.st_mode) and not os.access(path, os.R_OK)
            ):
                files.append(File(path, reference, status.st_size, status.st_mtime_ns))
    if not files:
        hint = "'**/*.html' also looks in subfolders" if glob else "check the path"
        raise RubricateError(
            f"source: no file matches {source}{f' with glob {glob!r}' * bool(glob)}; {hint}"
        )
    if len(locations) > 1:  # Then a name alone could stand for two files.
        paths = [Path(os.path.normpath(file.path)) for file in files]
        base = os.path.commonpath(path.parent for path in paths)
        files = [
            file._replace(reference=readable(path.relative_to(base).as_posix()))
            for file, path in zip(files, paths, strict=True)
        ]
    return files


def open_source(
    files: list[File], names: Names, source_format: SourceFormat | None, encoding: str | None
) -> Source:
    """Files are tables if all of them are, apart from a writer's notes such as `_SUCCESS`."""
    check_choice("source_format", source_format, None, "files", "parquet", "jsonl", "csv")
    tables = [
        file for file in files if table_format(file.path) or not file.path.name.startswith("_")
    ]
    formats = {source_format or table_format(file.path) for file in tables}
    if not formats or formats & {None, "files"}:
        if encoding is not None:
            raise RubricateError(
                "encoding: it is for tables; for files, give the handlers source_charset"
            )
        return DocumentFiles(files, names)
    if len(formats) > 1:
        raise RubricateError(
            f"source: it mixes {' and '.join(sorted(map(str, formats)))} tables; "
            "choose one kind with glob"
        )
    if formats == {"parquet"}:
        return ParquetFiles(tables, names)
    try:
        encoding = known_charset(encoding)
    except ValueError as error:
        raise RubricateError(f"encoding: {error}") from None
    return (JsonLinesFiles if formats == {"jsonl"} else DelimitedFiles)(tables, names, encoding)
