"""Office files, Markdown and passages on one thread, each beside its fastest peer."""

from functools import partial

import anydoc
import pyarrow as pa
import rubricate as rb
import turbohtml
from common import Inputs, each, enriching, megabytes, race
from semantic_text_splitter import TextSplitter


def by_turbohtml(pages: list[bytes]) -> list[str]:
    articles = (turbohtml.parse(page.decode(errors="replace")).article() for page in pages)
    return [each.element.to_markdown() for each in articles if each.element is not None]


def main(inputs: Inputs) -> None:
    for suffix in ("docx", "pptx", "xlsx"):
        contents = inputs.files("office", suffix)
        ours = {"text and title": enriching(contents)}
        race(
            suffix, megabytes(contents), ours, {"anydoc": each(anydoc.to_markdown_bytes, contents)}
        )
    rb.set_threads(1)
    pages = inputs.files("pages", "html")
    ours = {"rubricate": partial(rb.markdown, pa.array(pages), main_content=True)}
    race("Markdown", megabytes(pages), ours, {"turbohtml": partial(by_turbohtml, pages)})
    texts, splitter = inputs.prose(), TextSplitter(1000)
    peers = {"semantic-text-splitter": each(splitter.chunks, texts)}
    race("passages", megabytes(texts), {"rubricate": partial(rb.passages, pa.array(texts))}, peers)
