"""Short rows, small files and the start of a program, where overhead decides. On one thread."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import rubricate as rb
import turbohtml
from common import ARTICLES, Inputs, each, enriching, megabytes, race, running
from fastwarc.warc import ArchiveIterator
from web_archive import record

ROWS = 50_000
FILES = 5_000
ROW_CHARACTERS = 100
PATTERNS = [r"(\d+)-(\d+)", r"(?i)\b(?:price|profit|loss)\b"]


def handlers(rows: list[str]) -> None:
    size, strings = megabytes(rows), pl.Series(rows).str
    for pattern in PATTERNS:
        ours = {"Regex": enriching(rows, rb.Regex(pattern, to_field="found"))}
        race(pattern, size, ours, {"polars": partial(strings.extract_all, pattern)})
    column = pa.array(rows)
    peers = {"a loop": lambda: pa.array(list(map(str.title, column.to_pylist())))}
    race("a function", size, {"Function": enriching(rows, rb.Function(str.title, "out"))}, peers)


def tables(rows: list[str], folder: Path) -> None:
    pl.DataFrame({"content": rows}).write_csv(source := folder / "rows.csv")
    ours = {"read_documents": partial(rb.read_documents, source)}
    peers = {"pyarrow": lambda: pa.csv.read_csv(source).to_pandas()}
    race("reading CSV", megabytes(rows), ours, peers)
    step = rb.TextBetween("(", ")", to_field="aside", first=True)
    query = pl.scan_csv(source).with_columns(aside=pl.col("content").str.extract(r"\((.*?)\)"))
    for form, sink in {"parquet": query.sink_parquet, "jsonl": query.sink_ndjson}.items():
        ours = {"run": running(step, source, format=form)}
        race(f"CSV to {form}", megabytes(rows), ours, {"polars": partial(sink, folder / "peer")})


def small_pages(rows: list[str], folder: Path) -> None:
    pages = [f"<h1>{row[:20]}</h1><p>{row}</p>".encode() for row in rows[:FILES]]
    size = megabytes(pages)
    ours = {
        "a column": partial(rb.plain_text, pa.array(pages)),
        "one by one": each(rb.plain_text, pages),
    }
    peers = {"turbohtml": each(lambda page: turbohtml.parse(page).to_text(), pages)}
    race("the text of small pages", size, ours, peers)
    (site := folder / "site").mkdir()
    for number, page in enumerate(pages):
        (site / f"{number}.html").write_bytes(page)
    race("small files", size, {"run": running(ARTICLES, site)}, {"enrich": enriching(pages)})
    warc = folder / "site.warc.gz"
    warc.write_bytes(b"".join(record("https://example.org/", page) for page in pages))

    def by_fastwarc() -> list[bytes]:
        with warc.open("rb") as file:
            return [one.reader.read() for one in ArchiveIterator(file)]

    ours = {"read_documents": partial(rb.read_documents, warc)}
    race("small WARC records", size, ours, {"FastWARC": by_fastwarc})


def wide_frames() -> None:
    frames = {
        f"{count} columns": pd.DataFrame(
            dict.fromkeys(["content", *map(str, range(count))], "x"), [0]
        )
        for count in (2000, 200)
    }
    wide, narrow = (
        {name: partial(frame.rb.enrich, rb.KeepOnly("1"))} for name, frame in frames.items()
    )
    race("KeepOnly, where linear growth gives 0.1x", 0, wide, narrow)


def start() -> None:
    def python(code: str) -> partial[object]:
        return partial(subprocess.run, [sys.executable, "-c", code], check=True)

    ours = {"a first title": python("import rubricate as rb; rb.title('Tides turn at noon.')")}
    race("a new process", 0, ours, {"importing pyarrow": python("import pyarrow")})


def main(inputs: Inputs) -> None:
    rb.set_threads(1)
    pa.set_cpu_count(1)
    text = " ".join(" ".join(inputs.prose()).split())
    rows = [text[at : at + ROW_CHARACTERS] for at in range(0, len(text), ROW_CHARACTERS)][:ROWS]
    handlers(rows)
    tables(rows, inputs.scratch)
    small_pages(rows, inputs.scratch)
    wide_frames()
    start()
