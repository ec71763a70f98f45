"""Corpus runs and saving, on every core. Each corpus figure is from a fresh process,
timed after its imports. It needs Linux, 8 GB of memory and 6 GB of temporary space."""

import itertools
import multiprocessing
import re
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import rubricate as rb
from common import Inputs, best_times, seconds

PIPELINE = rb.Pipeline(
    [rb.TitleGenerator(to_field="title"), rb.TextBetween("(", ")", to_field="aside")]
)
SPAWN = multiprocessing.get_context("spawn")


def write_corpus(path: Path, texts: list[str], size: float, group_size: float = 128e6) -> None:
    """No two rows are equal, or Parquet would store each text once."""
    numbered = (f"{text}\n\n{number}" for number, text in enumerate(itertools.cycle(texts)))
    per_byte = len(texts) / sum(map(len, texts))
    rows, step = int(size * per_byte), int(group_size * per_byte)
    schema = pa.schema({"reference": pa.string(), "content": pa.large_string()})
    with pq.ParquetWriter(path, schema) as writer:
        for first in range(0, rows, step):
            names = [f"{row % 50}/{row}.txt" for row in range(first, min(first + step, rows))]
            writer.write_table(
                pa.table([names, list(itertools.islice(numbered, len(names)))], schema=schema)
            )


def measured(job: Callable[[], object]) -> tuple[float, float]:
    taken = seconds(job)
    peak = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]
    return taken, int(peak) / 1000


def in_fresh_process(job: Callable[[], object]) -> tuple[float, float]:
    with ProcessPoolExecutor(1, SPAWN) as pool:
        return pool.submit(measured, job).result()


def plain_copy(source: Path, to: Path) -> None:
    pq.write_table(pq.read_table(source), to)


def corpus(folder: Path, texts: list[str]) -> None:
    figures = []
    for size in (215e6, 2150e6):
        source = folder / "corpus.parquet"
        write_corpus(source, texts, size)
        figures.append(in_fresh_process(partial(PIPELINE.run, source, folder / "out")))
        shutil.rmtree(folder / "out")
        print(f"run over {size / 1e6:.0f} MB: {figures[-1][0]:.1f} s, peak {figures[-1][1]:.0f} MB")
    (small, small_peak), (large, large_peak) = figures
    print(f"  {large / small:.1f} times as long, and {large_peak / small_peak:.2f} times the peak")
    copy, _ = in_fresh_process(partial(plain_copy, source, folder / "copy.parquet"))
    column = pq.read_table(source)["content"].combine_chunks()
    frame = pd.DataFrame({"content": pd.arrays.ArrowExtensionArray(column)})
    in_memory = seconds(partial(frame.rb.enrich, PIPELINE, dtype_backend="pyarrow"))
    print(f"  one array of {column.nbytes / 2**30:.2f} GiB in memory: {in_memory:.1f} s")
    print(
        f"  plain copy: {copy:.1f} s; "
        f"the run takes {large / (in_memory + copy):.2f} times their sum"
    )


def saving(folder: Path) -> None:
    frame = pd.DataFrame(
        {"reference": [f"{i // 1000}/{i}.txt" for i in range(100_000)], "content": "x" * 500}
    )
    fresh = (folder / f"saved{number}" for number in itertools.count())

    def plain_loop() -> None:
        root = next(fresh)
        for number in range(100):
            (root / str(number)).mkdir(parents=True)
        for name, text in zip(frame.reference.tolist(), frame.content.tolist(), strict=True):
            with open(f"{root}/{name}", "wb") as file:  # noqa: PTH123 (the quickest plain way)
                file.write(text.encode())

    ours, plain = best_times(
        {"ours": lambda: frame.rb.save(next(fresh)), "plain": plain_loop}, 3
    ).values()
    print(
        f"saving 100,000 files: {ours:.1f} s, {ours / plain:.2f} times a plain loop's {plain:.1f} s"
    )


def main(inputs: Inputs) -> None:
    corpus(inputs.scratch, inputs.prose())
    saving(inputs.scratch)
