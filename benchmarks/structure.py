"""Office files, Markdown and passages on one thread, each beside its fastest peer."""

import argparse
from functools import partial
from pathlib import Path

import anydoc
import pyarrow as pa
import rubricate as rb
import turbohtml
from common import megabytes, prose, race
from pages import enriching
from semantic_text_splitter import TextSplitter


def files(folder: Path, suffix: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.rglob(f"*.{suffix}"))]


def size(contents: list[bytes]) -> float:
    return sum(map(len, contents)) / 1e6


def by_anydoc(contents: list[bytes]) -> list[str]:
    return list(map(anydoc.to_markdown_bytes, contents))


def by_turbohtml(pages: list[bytes]) -> list[str]:
    articles = (turbohtml.parse(page.decode(errors="replace")).article() for page in pages)
    return [each.element.to_markdown() for each in articles if each.element is not None]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("office", type=Path, help="a folder of office files")
    parser.add_argument("pages", type=Path, help="a folder of web pages")
    parser.add_argument("--data", type=Path, help="the folder of the title sets")
    folders = parser.parse_args()
    for suffix in ("docx", "pptx", "xlsx"):
        contents = files(folders.office, suffix)
        ours = {"text and title": enriching(contents, 1)}
        race(suffix, size(contents), ours, {"anydoc": partial(by_anydoc, contents)})
    rb.set_threads(1)
    pages = files(folders.pages, "html")
    ours = {"rubricate": partial(rb.markdown, pa.array(pages), main_content=True)}
    race("Markdown", size(pages), ours, {"turbohtml": partial(by_turbohtml, pages)})
    texts, splitter = prose(folders.data), TextSplitter(1000)
    peers = {"semantic-text-splitter": lambda: list(map(splitter.chunks, texts))}
    race("passages", megabytes(texts), {"rubricate": partial(rb.passages, pa.array(texts))}, peers)


if __name__ == "__main__":
    main()
