"""The harness: inputs, and contenders that take turns."""

import gzip
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import pyarrow as pa
import rubricate as rb

Job = Callable[[], object]
ENGLISH = ["abstracts_inspec", "blogs_tech", "news_reuters", "proposals_peps"]
ARTICLES = rb.Pipeline([rb.Parse(main_content=True), rb.TitleGenerator(to_field="title")])


def read_sets(folder: Path) -> dict[str, list[Any]]:
    paths = sorted(folder.glob("*.jsonl.gz"))
    return {
        path.name.partition(".")[0]: [
            json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()
        ]
        for path in paths
    }


@dataclass
class Inputs:
    folders: dict[str, Path | None]
    scratch: Path

    def folder(self, name: str) -> Path:
        if (folder := self.folders[name]) is None:
            raise SystemExit(f"this group needs --{name}")
        return folder

    def files(self, name: str, suffix: str) -> list[bytes]:
        return [path.read_bytes() for path in sorted(self.folder(name).rglob(f"*.{suffix}"))]

    def pages(self, name: str = "pages") -> list[str]:
        return [page.decode(errors="replace") for page in self.files(name, "html")]

    def prose(self) -> list[str]:
        """The English title sets, or without --data Python's own help topics."""
        if self.folders["data"] is None:
            return list(topics.values()) * 20
        sets = read_sets(self.folder("data") / "titles")
        return [row["text"] for name in ENGLISH for row in sets[name]]


def each(function: Callable[[Any], object], items: list[Any]) -> Job:
    return lambda: [function(item) for item in items]


def enriching(contents: list[Any], step: Any = ARTICLES, threads: int = 1) -> Job:
    table = pa.table({"content": contents})

    def job() -> pa.Table:
        rb.set_threads(threads)
        return rb.enrich(table, step, progress=False)

    return job


def running(step: Any, source: Path, **options: Any) -> Job:
    return partial(
        step.run, source, source.with_name("out"), overwrite=True, progress=False, **options
    )


def megabytes(contents: list[str] | list[bytes]) -> float:
    return sum(len(one.encode() if isinstance(one, str) else one) for one in contents) / 1e6


def seconds(job: Job) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def best_times(jobs: dict[str, Job], rounds: int = 5) -> dict[str, float]:
    """The contenders take turns, so that a noisy moment does not hit just one."""
    times = [{name: seconds(job) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: min(each[name] for each in times) for name in jobs}


def race(
    heading: str, size: float, ours: dict[str, Job], peers: dict[str, Job], rounds: int = 5
) -> None:
    times = best_times(ours | peers, rounds)
    fastest = min(times[peer] for peer in peers)
    print(f"\n{heading}, {size:.1f} MB")
    for name, taken in times.items():
        ratio = f"  {fastest / taken:.2f}x the fastest peer" if name in ours else ""
        print(f"  {name:28}{taken * 1000:9.1f} ms{size / taken:9.1f} MB/s{ratio}", flush=True)
