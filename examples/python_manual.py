"""The whole job on Python's manual: python examples/python_manual.py HTML_FOLDER OUT_FOLDER.

Debian's package python3.11-doc has the pages, with their text sources under _sources/.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import rubricate as rb


@contextmanager
def step(name: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    print(f"{name:8}{time.perf_counter() - began:6.2f} s")


html, out = map(Path, sys.argv[1:])
with step("read"):
    pages = rb.read_documents(html, glob="**/*.html")
    sources = rb.read_documents(html, glob="_sources/**/*.txt")
with step("extract"):
    pages = pages.rb.enrich(rb.TextBetween("<p>", "</p>", to_field="paragraphs", clean=True))
with step("title"):
    pages = pages.rb.enrich([rb.Parse(main_content=True), rb.TitleGenerator(to_field="title")])
    sources = sources.rb.enrich(rb.TitleGenerator(to_field="title", detect_heading=True))
with step("save"):
    pages, sources = pages.rb.save(out / "raw"), sources.rb.save(out / "raw")
with step("write"):
    pages.to_parquet(out / "pages.parquet")
    sources.to_parquet(out / "sources.parquet")

print(f"{len(pages)} pages, {pages.paragraphs.map(len).sum():,} paragraphs, {len(sources)} sources")
for row in pages.sample(10, random_state=0).itertuples():
    print(f"{row.reference}: {row.title}")
