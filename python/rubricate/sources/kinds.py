"""Tells what kind of source some files are, and opens it."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath
from typing import Protocol

import pyarrow as pa

from ..base.errors import RubricateError
from .documents import DocumentFiles, DocumentsAndArchives
from .options import SourceOptions
from .pieces import File, Pending, Piece
from .tables.delimited import DelimitedFiles
from .tables.jsonl import JsonLinesFiles
from .tables.parquet import ParquetFiles
from .tables.text import COMPRESSIONS


class Source(Protocol):
    schema: pa.Schema
    files: list[File]
    """Those that it reads, which leaves out the notes beside tables."""

    def pieces(self, pending: Sequence[Pending]) -> Iterator[Piece]:
        """Pieces that together cover just this work, in order."""


_READERS: dict[str, Callable[[list[File], SourceOptions, pa.Schema | None], Source]] = {
    "files": DocumentFiles,
    "archives": DocumentsAndArchives,
    "parquet": ParquetFiles,
    "jsonl": JsonLinesFiles,
    "csv": DelimitedFiles,
}
_DOCUMENTS = ("files", "archives")
_TABLES = {
    ".parquet": "parquet",
    ".pq": "parquet",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
}
_NOTE = re.compile(
    r"(_|~\$|readme).*|thumbs\.db|desktop\.ini"
    r"|(licen[cs]e(-mit|-apache)?|copying|notice|changelog|citation|(check|md5|sha\d+)sums?)"
    r"(\.(txt|md|rst|cff))?",
    re.IGNORECASE,
)
"""The name of a file that people or programs leave beside their tables."""


def table_format(path: PurePath | File) -> str | None:
    stem, dot, suffix = path.name.lower().rpartition(".")
    if dot + suffix in COMPRESSIONS:
        stem, dot, suffix = stem.rpartition(".")
    return _TABLES.get(dot + suffix) if stem else None


def open_source(
    files: list[File], options: SourceOptions, known_schema: pa.Schema | None = None
) -> Source:
    """`known_schema` is that of an earlier run over the same files, and spares a survey of them."""
    kind, data = kind_and_data(files, options)
    return _READERS[kind](data, options, known_schema)


def kind_and_data(files: list[File], options: SourceOptions) -> tuple[str, list[File]]:
    """The `source_format` of a whole source, and the files that are read.

    Files are tables if all of them are, apart from notes such as a README or `_SUCCESS`.
    """
    kind, data = _chosen(files, options)
    if kind in _DOCUMENTS and options.encoding is not None:
        raise RubricateError(
            "encoding: it is for tables; for files, give the handlers source_charset"
        )
    for option in ("separator", "quoting"):
        if kind != "csv" and getattr(options, option) is not None:
            raise RubricateError(
                f"{option}: it is for CSV and TSV files; if these are, set source_format='csv'"
            )
    return kind, data


def _chosen(files: list[File], options: SourceOptions) -> tuple[str, list[File]]:
    if options.source_format in _DOCUMENTS:
        return options.source_format, files
    if options.source_format:
        return options.source_format, _without_notes(files) or files
    # A large folder has few endings, so one file of each shows whether it has tables.
    samples = {file.ending: file for file in files}
    if any(map(table_format, samples.values())):
        data = _without_notes(files)
        if (kind := _kind(data, options)) != "files":
            return kind, data
    return "archives", files


def _is_note(file: File) -> bool:
    if "_temporary" in file.folders:  # Spark's unfinished work, in any format.
        return True
    if table_format(file):
        return False
    return bool(_NOTE.fullmatch(file.name)) or file.leads_nowhere()


def _without_notes(files: list[File]) -> list[File]:
    data = [file for file in files if not _is_note(file)]
    # As for pyarrow.dataset, no folder that starts with `_` is part of a Parquet data set.
    public = [file for file in data if not any(name.startswith("_") for name in file.folders)]
    return public if {table_format(file) for file in public} == {"parquet"} else data


def _kind(files: list[File], options: SourceOptions) -> str:
    kinds = {table_format(file) or "files" for file in files if not file.listing_error}
    if "files" in kinds:
        _refuse_tables_among_files(files, options)
        return "files"
    if len(kinds) > 1:
        raise RubricateError(
            f"source: it mixes {' and '.join(sorted(kinds))} tables; choose one kind with glob"
        )
    return kinds.pop() if kinds else "files"


def _refuse_tables_among_files(files: list[File], options: SourceOptions) -> None:
    """A site may hold a table, but where tables of documents prevail, either could be meant."""
    tables = [file for file in files if table_format(file)]
    others = [file for file in files if not table_format(file)]
    prevail = len(tables) >= len(others) or _size(tables) > _size(others)
    if prevail and _holds_documents(tables[0], options):
        suffix = tables[0].path.suffix
        raise RubricateError(
            f"source: it mixes tables such as {tables[0].reference} with files such as "
            f"{others[0].reference}; read the tables' rows with glob='**/*{suffix}', "
            "or each file as one document with source_format='files'"
        )


def _size(files: list[File]) -> int:
    return sum(file.size for file in files)


def _holds_documents(table: File, options: SourceOptions) -> bool:
    try:
        _READERS[table_format(table) or "files"]([table], options, None)
    except RubricateError:
        return False
    return True
