"""Timing, and the texts to time on."""

import gzip
import json
import time
from collections.abc import Callable
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

Job = Callable[[], object]
ENGLISH = ["abstracts_inspec", "blogs_tech", "news_reuters", "proposals_peps"]


def read_sets(folder: Path) -> dict[str, list[Any]]:
    paths = sorted(folder.glob("*.jsonl.gz"))
    return {
        path.name.partition(".")[0]: [
            json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()
        ]
        for path in paths
    }


def prose(data: Path | None) -> list[str]:
    """The English title sets, or Python's own help topics."""
    if data is None:
        return list(topics.values()) * 20
    sets = read_sets(data / "titles")
    return [row["text"] for name in ENGLISH for row in sets[name]]


def megabytes(texts: list[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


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
        print(f"  {name:28}{size / taken:9.1f} MB/s{ratio}")
