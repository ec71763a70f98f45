"""Replace and Regex beside pandas, on whole pages and one thread, in CPU time."""

import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
import rubricate as rb
from common import megabytes

ROUNDS = 3
REPLACEMENTS = [
    (r"\s+", " "),
    (r"<[^>]+>", ""),
    (r"(?s)<!--.*?-->", ""),
    (r"(\d{4})-(\d\d)-(\d\d)", r"\3/\2/\1"),
    (r"(?i)copyright|all rights reserved", ""),
]
SEARCHES = [
    r'href="([^"]*)"',
    r"\d+",
    r"[\w.]+@[\w.]+\.[a-z]+",
    r"(?s)<h[1-3][^>]*>(.*?)</h[1-3]>",
    r"\b[A-Z][a-z]+ [A-Z][a-z]+\b",
]
Job = Callable[[], pd.Series]


def timed(job: Job) -> tuple[float, pd.Series]:
    began = time.process_time()
    result = job()
    return time.process_time() - began, result


def compare(heading: str, size: float, ours: Job, peers: dict[str, Job]) -> None:
    """The first peer runs Python's `re`, whose results ours must equal."""
    jobs = {"rubricate": ours} | peers
    best, results = dict.fromkeys(jobs, float("inf")), {}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            taken, results[name] = timed(job)
            best[name] = min(best[name], taken)
    if results["rubricate"].tolist() != results[next(iter(peers))].tolist():
        raise SystemExit(f"{heading}: the results differ")
    speeds = ", ".join(f"{name} {size / taken:.0f}" for name, taken in best.items())
    ratio = min(best[peer] for peer in peers) / best["rubricate"]
    print(f"{heading:45} {ratio:5.1f}x the fastest peer; MB/s: {speeds}", flush=True)


def enriched(frame: pd.DataFrame, handler: rb.Handler) -> pd.Series:
    return frame.rb.enrich(handler, progress=False)["result"]


def main(html: Path) -> None:
    pages = [path.read_bytes().decode(errors="replace") for path in sorted(html.rglob("*.html"))]
    size = megabytes(pages)
    print(f"{__doc__} {len(pages)} pages, {size:.1f} MB.")
    rb.set_threads(1)
    frame = pd.DataFrame({"content": pd.Series(pages, dtype="string[pyarrow]")})
    objects, arrow = pd.Series(pages, dtype=object).str, frame["content"].str
    for pattern, template in REPLACEMENTS:
        handler = rb.Replace(re.compile(pattern), template, to_field="result")
        peers: dict[str, Job] = {
            name: partial(column.replace, pattern, template, regex=True)
            for name, column in {"pandas objects": objects, "pandas Arrow": arrow}.items()
        }
        compare(f"Replace {pattern}", size, partial(enriched, frame, handler), peers)
    for pattern in SEARCHES:
        finder = rb.Regex(pattern, to_field="result", value_group=re.compile(pattern).groups)
        peers = {"pandas objects": partial(objects.findall, pattern)}
        compare(f"Regex {pattern}", size, partial(enriched, frame, finder), peers)
