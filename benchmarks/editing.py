"""Replace and Regex beside pandas, on whole pages and one thread."""

import re
from collections.abc import Callable
from functools import partial

import pandas as pd
import rubricate as rb
from common import Inputs, megabytes, race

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


def compare(heading: str, size: float, ours: Job, peers: dict[str, Job]) -> None:
    """The first peer runs Python's `re`, whose results ours must equal."""
    if ours().tolist() != next(iter(peers.values()))().tolist():
        raise SystemExit(f"{heading}: the results differ")
    race(heading, size, {"rubricate": ours}, peers, ROUNDS)


def enriched(frame: pd.DataFrame, handler: rb.Handler) -> pd.Series:
    return frame.rb.enrich(handler, progress=False)["result"]


def main(inputs: Inputs) -> None:
    pages = inputs.pages()
    size = megabytes(pages)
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
