"""From a PDF's bytes to its text and title, beside PDFium's bare text on one core."""

import argparse
from functools import partial
from pathlib import Path

import pypdfium2
from common import race
from pages import enriching


def bare_text(contents: list[bytes]) -> None:
    for content in contents:
        with pypdfium2.PdfDocument(content) as pdf:
            for page in pdf:
                page.get_textpage().get_text_bounded()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of PDFs")
    contents = [path.read_bytes() for path in sorted(parser.parse_args().folder.rglob("*.pdf"))]
    print(__doc__)
    ours = {"one core": enriching(contents, 1), "two cores": enriching(contents, 2)}
    peers = {"pypdfium2": partial(bare_text, contents)}
    race("text and title", sum(map(len, contents)) / 1e6, ours, peers, rounds=3)


if __name__ == "__main__":
    main()
