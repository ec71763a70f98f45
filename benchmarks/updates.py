"""A folder that grows: runs with little or nothing to do, and kills at random moments.
It needs a system that can fork, and 2 GB of temporary space."""

import itertools
import json
import multiprocessing
import os
import random
import shutil
import signal
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import pandas  # noqa: F401 (pyarrow would import it anew in each forked run)
import pyarrow.parquet as pq
import rubricate as rb
from common import Inputs, best_times, seconds
from rubricate.corpus.runners import writing
from rubricate.sources import pieces

FILES = 200_000
KILLS = 1000
ROWS_IN_A_PART = 6
"""In the runs that are killed, so that most of their time goes into the steps that could fail."""
OUTPUTS = [("out", "parquet"), ("out", "jsonl"), ("out.parquet", None), ("out.jsonl", None)]


def add_files(folder: Path, numbers: range, texts: list[str]) -> None:
    for number in numbers:
        path = folder / f"{number // 1000}/{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{texts[number % len(texts)][:3000]}\n\n{number}", encoding="utf-8")


def walk(folder: Path) -> None:
    for parent, _, names in os.walk(folder):
        for name in names:
            os.stat(f"{parent}/{name}")  # noqa: PTH116 (the quickest plain way)


def growth(folder: Path, texts: list[str], files: int = FILES) -> None:
    source = folder / "in"
    add_files(source, range(files), texts)
    pipeline = rb.Pipeline([rb.Parse(), rb.TitleGenerator(to_field="title")])
    run = partial(pipeline.run, source, folder / "out", progress=False)
    first = seconds(run)
    ours, plain = best_times({"ours": run, "plain": partial(walk, source)}, 3).values()
    print(f"first run over {files:,} files: {first:.1f} s")
    print(f"  nothing to do: {ours:.2f} s, {ours / plain:.2f} times os.walk with stat")
    add_files(source, range(files, files + files // 100), texts)
    update = seconds(run)
    print(f"  1% more files: {update:.2f} s, {update / first:.1%} of the first run")
    if run().documents != files + files // 100:
        raise SystemExit("a document was lost or doubled")


class Trial:
    """A source that is run, changed and run again, and what the output must then hold."""

    def __init__(self, folder: Path, to: str, format: str | None, rng: random.Random) -> None:
        self.source, self.to, self.raw = folder / "in", folder / to, folder / "raw"
        self.source.mkdir(parents=True)
        self._rng, self._names, self._is_table = rng, itertools.count(), rng.random() < 0.5
        self.files: dict[str, dict[str, str]] = {}
        self.texts: set[str] = set()
        steps = [
            rb.SaveDocument(self.raw, path_to_field="path"),
            rb.TextBetween("<", ">", to_field="text"),
        ]
        self.run = partial(
            rb.Pipeline(steps).run, self.source, self.to, format=format, prune=True, progress=False
        )

    def change(self) -> None:
        """Adds files, changes one and deletes one."""
        names = [f"{next(self._names)}" for _ in range(2 if self._is_table else 12)]
        if self.files:
            gone, changed = self._rng.sample(sorted(self.files), 2)
            self._path(gone).unlink()
            del self.files[gone]
            names.append(changed)
        for name in names:
            references = [f"{name}-{row}" for row in range(8)] if self._is_table else [name]
            rows = {reference: f"<{self._rng.random()}>" for reference in references}
            self.files[name] = rows
            self.texts.update(rows.values())
            lines = ["reference,content", *map(",".join, rows.items())]
            self._path(name).write_text("\n".join(lines) if self._is_table else rows[name])

    def _path(self, name: str) -> Path:
        return self.source / (f"{name}.csv" if self._is_table else name)

    def check(self, is_finished: bool) -> None:
        """At any time, every part is whole, no row is there twice, and each copy has its bytes."""
        rows = []
        for path in [self.to] if self.to.is_file() else self.to.glob("part-*"):
            if path.suffix == ".parquet":
                rows += pq.ParquetFile(path).read(use_threads=False).to_pylist()
            else:
                rows += map(json.loads, path.read_bytes().splitlines())
        found = {row["reference"]: f"<{row['text'][0]}>" for row in rows}
        if len(found) != len(rows):
            raise SystemExit("a document was doubled")
        if any(Path(row["path"]).read_text() != found[row["reference"]] for row in rows):
            raise SystemExit("a row's copy has other bytes")
        copies = self.raw.glob("[0-9]*")
        if any(path.read_text() not in self.texts for path in copies):
            raise SystemExit("a saved file is corrupt")
        expected = {name: text for rows in self.files.values() for name, text in rows.items()}
        if is_finished and found != expected:
            raise SystemExit("a document was lost, or is out of date")


def with_small_parts(job: Callable[[], object]) -> None:
    pieces.ROW_OVERHEAD = pieces.BATCH_BYTES // ROWS_IN_A_PART
    writing.PART_BYTES = 1
    job()


def was_killed(job: Callable[[], object], after: float | None) -> bool:
    child = multiprocessing.get_context("fork").Process(target=with_small_parts, args=[job])
    child.start()
    child.join(after)
    child.kill()
    child.join()
    if child.exitcode not in (0, -signal.SIGKILL):
        raise SystemExit("a run failed")
    return child.exitcode != 0


def kills(folder: Path, wanted: int = KILLS, seed: int = 0) -> Counter[str]:
    """Call it in a process that has started no threads, which a fork would not have."""
    rng, killed = random.Random(seed), Counter[str]()
    duration = None
    for number, (to, format) in enumerate(itertools.cycle(OUTPUTS)):
        trial = Trial(folder / str(number), to, format, rng)
        for kind in ("first runs", "updates", "updates"):
            trial.change()
            if duration is None:
                duration = seconds(partial(was_killed, trial.run, None))
            while was_killed(
                trial.run, rng.uniform(0, duration) if killed.total() < wanted else None
            ):
                killed[kind] += 1
                duration *= 1.03  # So that it follows the machine's load, and every run ends.
                trial.check(is_finished=False)
            duration *= 0.88
            trial.check(is_finished=True)
        shutil.rmtree(folder / str(number))
        if killed.total() >= wanted:
            break
    return killed


def report_kills(wanted: int = KILLS, seed: int = 0) -> None:
    with tempfile.TemporaryDirectory() as folder:
        killed = kills(Path(folder), wanted, seed)
    counts = " and ".join(f"{count:,} of {kind}" for kind, count in killed.items())
    print(f"{killed.total():,} kills, {counts}: no document lost, doubled or corrupt", flush=True)


def main(inputs: Inputs) -> None:
    growth(inputs.scratch, inputs.prose())
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        fresh.submit(report_kills).result()
