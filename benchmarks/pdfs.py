"""From a PDF's bytes to its text and title, beside PDFium's bare text on one core."""

from functools import partial

import pypdfium2
from common import Inputs, enriching, megabytes, race


def bare_text(contents: list[bytes]) -> None:
    for content in contents:
        with pypdfium2.PdfDocument(content) as pdf:
            for page in pdf:
                page.get_textpage().get_text_bounded()


def main(inputs: Inputs) -> None:
    contents = inputs.files("pdfs", "pdf")
    ours = {"one core": enriching(contents), "two cores": enriching(contents, threads=2)}
    peers = {"pypdfium2": partial(bare_text, contents)}
    race("text and title", megabytes(contents), ours, peers, rounds=3)
