"""Harder copies of a labelled page, so that no fit leans on class names or on length alone."""

import html
import itertools
import re

from page_labels import letters

NAME = re.compile(r"\s(?:class|id|role|itemprop)=", re.IGNORECASE)
PARAGRAPH = re.compile(r"<p[\s>](?:(?!<p[\s>]).)*?</p>", re.IGNORECASE | re.DOTALL)
TAG = re.compile(r"<[^>]*>")
SHORT_PARAGRAPHS = 2


def without_names(markup: str) -> str:
    return NAME.sub(" data-name=", markup)


def shortened(markup: str, article: list[str]) -> str:
    """With only the first few of the paragraphs whose text is in `article`."""
    wanted, seen = set(map(letters, article)) - {""}, itertools.count()

    def shorten(paragraph: re.Match[str]) -> str:
        is_wanted = letters(html.unescape(TAG.sub("", paragraph[0]))) in wanted
        return "" if is_wanted and next(seen) >= SHORT_PARAGRAPHS else paragraph[0]

    return PARAGRAPH.sub(shorten, markup)
