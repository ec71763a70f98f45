"""Each job through each interface, as a multiple of its speed on an Arrow column."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import rubricate as rb
from common import Inputs, best_times, each, enriching, running

SHORT_CHARACTERS = 200
ROUNDS = 3
JOBS: dict[str, tuple[Callable[[Any], object], rb.Handler]] = {
    "title": (rb.title, rb.TitleGenerator(to_field="title")),
    "confidence": (rb.title, rb.TitleGenerator(to_field="title", confidence_to_field="sure")),
    "text": (rb.plain_text, rb.Parse()),
    "Markdown": (rb.markdown, rb.Parse(output="markdown")),
    "passages": (rb.passages, rb.Passages("passages")),
    "between": (
        partial(rb.between, start=re.compile(r"\bthe "), end=".", last=True, strip=True),
        rb.TextBetween(re.compile(r"\bthe "), ".", to_field="found", last=True, strip=True),
    ),
}


def interfaces(kind: str, contents: list[Any], folder: Path) -> None:
    column, series = pa.array(contents), pd.Series(contents)
    pq.write_table(pa.table({"content": column}), source := folder / "in.parquet")
    print(f"\n{len(contents):,} {kind}")
    for name, (function, step) in JOBS.items():
        jobs = {
            "column": partial(function, column),
            "one by one": each(function, contents),
            "list": partial(function, contents),
            "Series": partial(function, series),
            "enrich": enriching(contents, step),
            "DataFrame": partial(series.to_frame("content").rb.enrich, step, progress=False),
            "run": running(step, source, keep_content=False),
        }
        times = best_times(jobs, ROUNDS)
        base = times.pop("column")
        ratios = ", ".join(f"{way} {base / taken:.2f}" for way, taken in times.items())
        print(f"  {name:11}{base * 1000:7.1f} ms; {ratios}", flush=True)


def main(inputs: Inputs) -> None:
    rb.set_threads(1)
    texts = inputs.prose()
    kinds = {"short rows": [text[:SHORT_CHARACTERS] for text in texts], "documents": texts[::3]}
    for name, suffix in {"pages": "html", "pdfs": "pdf", "office": "docx"}.items():
        if inputs.folders[name]:
            kinds[f"{suffix} files"] = inputs.files(name, suffix)[::5]
    for kind, contents in kinds.items():
        interfaces(kind, contents, inputs.scratch)
