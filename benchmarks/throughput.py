"""Speed beside the peers. Each ratio is of best times in five rounds, taken in turns in one
process, on one thread unless it says otherwise."""

import importlib
import re
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import pandas as pd
import polars as pl
import pyarrow as pa
import regex
import rubricate as rb
from common import Inputs, Job, best_times, each, megabytes, race

SPLITTERS: dict[str, Callable[[Any], Callable[[str], object]]] = {
    "sentencex": lambda module: partial(module.segment, "en"),
    "icu4py.breakers": lambda module: lambda text: list(module.SentenceBreaker(text, "en")),
    "sakurs": lambda module: module.load("en", threads=1).split,
    "blingfire": lambda module: module.text_to_sentences,
}


def splitters(texts: list[str]) -> dict[str, Job]:
    jobs = {}
    for name, make in SPLITTERS.items():
        try:
            jobs[name.partition(".")[0]] = each(make(importlib.import_module(name)), texts)
        except (ImportError, OSError) as error:
            print(f"{name} does not run here: {error}")
    return jobs


def markers(pages: list[str], name: str, start: Any, end: Any, ignore_case: bool = False) -> None:
    left, right = (getattr(marker, "pattern", marker) for marker in (start, end))
    source = f"(?{'si' if ignore_case else 's'}){left}(.*?){right}"
    ours = partial(rb.between, pa.array(pages), start, end, ignore_case=ignore_case)
    if ours().to_pylist() != [re.findall(source, page) for page in pages]:
        raise SystemExit(f"{name}: the values differ from those of re.findall")
    peers = {module.__name__: each(module.compile(source).findall, pages) for module in (re, regex)}
    peers["polars"] = partial(pl.Series(pages).str.extract_all, source)
    race(f"between, {name}", megabytes(pages), {"rubricate": ours}, peers)


def as_page(text: str) -> str:
    body = "".join(f"<p>{escape(paragraph)}</p>\n" for paragraph in text.split("\n\n"))
    return f"<title>Help</title><h1 id=top>Help</h1>{body}"


def main(inputs: Inputs) -> None:
    rb.set_threads(1)
    texts = inputs.prose()
    column, size, peers = pa.array(texts), megabytes(texts), splitters(texts)
    ours = {
        "rubricate, str": each(partial(rb.sentences, language="en"), texts),
        "rubricate, Arrow": partial(rb.sentences, column, "en"),
    }
    race("sentences", size, ours, peers)
    ours = {
        name: partial(rb.title, column, name)
        for name in ("auto", "frequency", "sentence", "phrase")
    }
    race("titles, beside a peer that only splits", size, ours, {"sentencex": peers["sentencex"]})
    joined = "\n\n".join(texts)
    for strategy in ours:
        sizes = {str(n): partial(rb.title, joined[:n], strategy) for n in (100_000, 1_000_000)}
        small, large = best_times(sizes).values()
        print(f"  {strategy}: a 1 MB document costs {large / small:.1f} times a 100 KB one")

    pages = inputs.pages("manual") if inputs.folders["manual"] else list(map(as_page, texts))
    markers(pages, "rare literal", "<title>", "</title>")
    markers(pages, "frequent literal", "<p>", "</p>")
    markers(pages, "ignoring case", "<P>", "</P>", ignore_case=True)
    markers(pages, "regex", re.compile("<h[1-3][^>]*>"), re.compile("</h[1-3]>"))
    series = pd.Series(pages)
    findall = partial(series.str.findall, "(?s)<p>(.*?)</p>")
    race(
        "between, pandas",
        megabytes(pages),
        {"rubricate": partial(series.rb.between, "<p>", "</p>")},
        {"str.findall": findall},
    )

    def on_threads(count: int) -> None:
        rb.set_threads(count)
        rb.title(column)

    race(
        "titles on threads", size, {"two": partial(on_threads, 2)}, {"one": partial(on_threads, 1)}
    )
