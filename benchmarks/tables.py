"""Runs over JSON Lines beside pyarrow's copy of the file, and how their cost grows."""

import itertools
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow.json
import pyarrow.parquet as pq
import rubricate as rb
from common import Inputs, best_times, race, running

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


def plain_copy(source: Path) -> None:
    pq.write_table(pyarrow.json.read_json(source), source.with_name("copy.parquet"))


def growth(heading: str, folder: Path, rows: Callable[[int], Iterable[Row]], size: int) -> None:
    small = write(folder / "small.jsonl", rows(size))
    large = write(folder / "large.jsonl", rows(10 * size))
    times = best_times({path.name: running(EXTRACTION, path) for path in (large, small)}, ROUNDS)
    print(f"{10 * size:,} {heading} take {times[large.name] / times[small.name]:.1f} times a tenth")


def main(inputs: Inputs) -> None:
    texts, folder = inputs.prose(), inputs.scratch
    short = [text[:SHORT_TEXT] for text in texts]
    for kind, some, count in [("documents", texts, 50_000), ("short rows", short, 500_000)]:
        source = write(folder / "in.jsonl", documents(some, count))
        ours, peers = {"run": running(EXTRACTION, source)}, {"pyarrow": partial(plain_copy, source)}
        race(f"{count:,} {kind}", source.stat().st_size / 1e6, ours, peers, ROUNDS)
    growth("rows", folder, partial(documents, short), 50_000)
    growth("columns", folder, partial(wide, short), 200)
    for count in (200, 2000, 10_000):
        growth("rows with a new key each", folder, partial(new_keys, short), count)
