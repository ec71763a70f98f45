"""Runs over JSON Lines beside pyarrow's copy of the file, and how their cost grows."""

import argparse
import itertools
import json
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow.json
import pyarrow.parquet as pq
import rubricate as rb
from common import Job, prose

EXTRACTION = rb.TextBetween("(", ")", to_field="aside")
SHORT_TEXT = 200
ROUNDS = 3
Row = dict[str, Any]


def write(path: Path, rows: Iterable[Row]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def documents(texts: list[str], count: int) -> Iterator[Row]:
    """No two are equal, or Parquet would store each text once."""
    for number, text in zip(range(count), itertools.cycle(texts)):
        yield {"reference": f"{number}.txt", "content": f"{text} {number}", "n": number}


def wide(texts: list[str], columns: int) -> Iterator[Row]:
    cells = {f"column {number}": number for number in range(columns)}
    return (row | cells for row in documents(texts, 5000))


def new_keys(texts: list[str], count: int) -> Iterator[Row]:
    return (row | {f"key {row['n']}": 1} for row in documents(texts, count))


def timed(job: Job) -> tuple[float, float]:
    """Seconds on the clock, and of all cores."""
    clock, cores = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - clock, time.process_time() - cores


def compare(heading: str, job: Job, base: Job) -> None:
    """The two take turns, and the best round of each counts."""
    rounds = [(*timed(job), *timed(base)) for _ in range(ROUNDS)]
    clock, cores, base_clock, base_cores = map(min, zip(*rounds, strict=True))
    print(
        f"  {heading:36}{clock:6.2f} s /{base_clock:5.2f} s = {clock / base_clock:5.2f}"
        f"   (CPU time: {cores / base_cores:.2f})"
    )


def run(source: Path) -> None:
    EXTRACTION.run(source, source.with_name("out"), overwrite=True, progress=False)


def plain_copy(source: Path) -> None:
    pq.write_table(pyarrow.json.read_json(source), source.with_name("copy.parquet"))


def growth(heading: str, folder: Path, rows: Callable[[int], Iterable[Row]], size: int) -> None:
    small = write(folder / "small.jsonl", rows(size))
    large = write(folder / "large.jsonl", rows(10 * size))
    compare(f"{10 * size:,} {heading}", partial(run, large), partial(run, small))


def main(data: Path | None) -> None:
    texts = prose(data)
    short = [text[:SHORT_TEXT] for text in texts]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("A run with one extraction, over pyarrow's read and write")
        for kind, some, count in [("documents", texts, 50_000), ("short rows", short, 500_000)]:
            source = write(folder / "in.jsonl", documents(some, count))
            heading = f"{count:,} {kind}, {source.stat().st_size / 1e6:.0f} MB"
            compare(heading, partial(run, source), partial(plain_copy, source))
        print("A run, over one with a tenth as many")
        growth("rows", folder, partial(documents, short), 50_000)
        growth("columns", folder, partial(wide, short), 200)
        for count in (200, 2000, 10_000):
            growth("rows with a new key each", folder, partial(new_keys, short), count)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder with titles/")
    main(parser.parse_args().data)
