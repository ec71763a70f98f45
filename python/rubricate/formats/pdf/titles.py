"""The title on a PDF's first pages: the largest type near the top, checked against the metadata."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ..requests import StatedTitle
from .pages import Line

Text = Callable[[], str]
"""Gives the text of the first pages, which few titles need."""

LARGER = 1.12
"""Type that is this many times the body's size stands out."""
MAX_PITCH = 2.1
"""In ems, how far apart the lines of one title may be."""
MAX_LINES = 6
MAX_LENGTH = 300
MAX_PAGE_LINES = 400
"""Lines further down than this are not near the top."""
FEW_LINES = 5
MANY_LINES = 12
"""Of running text. A notice above a title has few, and a page that is no cover has many."""
OPENING_BLOCKS = 5
PROSE_LINE = 45
"""The least number of characters in a line of running text."""

_NO_TITLE = re.compile(
    r"""^(?:[\dIVX]+\.?\s*)?(?:abstract|introduction|(?:table\ of\ )?contents|preface|summary
        |draft|confidential|references|acknowledge?ments)\W*$
    | ^(?:chapter|part|section|lecture|volume|version|release)\ [\dIVX.]+\W*$
    | ^(?:research|original|review|technical|regular)\ (?:article|paper|report|note)[\W\d]*$
    | ^(?:arXiv:|doi:|https?://|www\.|©|copyright\ ) | \w@\w+\.\w
    | ^(?:(?:the\ )?(?:international\ )?journal\ of|proceedings\ of)\b
    | \bvol(?:ume|\.)\ ?\d+\W+(?:no|number|issue)\b | \(\d{4}\)\W+\d+\ ?[-\u2013]\ ?\d+""",
    re.IGNORECASE | re.VERBOSE,
)
"""Headings that any document has, and the lines that say where one was published."""
_UNFINISHED = re.compile(r"(?:[:,\u2013\u2014-]|\b(?:a|an|and|for|in|of|on|the|to|with))$", re.I)
_CONTENTS_ENTRY = re.compile(r"[ .]\d{1,3}$")
_MARKS = "*\u2217\u22c6†‡§¶ \xad"


class Block(NamedTuple):
    """Lines of one size, one under another."""

    lines: list[Line]
    prose_above: int
    """How many lines of running text stand above it on its page."""

    @property
    def size(self) -> float:
        return max(line.size for line in self.lines)


def stated_titles(pages: list[list[Line]], metadata: str | None, text: Text) -> list[StatedTitle]:
    """Best first."""
    largest, searched = None, 0
    for lines in pages:
        searched += 1
        largest = _largest_type(lines, pages, text)
        # A page with little on it and no title is a cover sheet.
        if largest or sum(map(_is_prose, lines)) >= MANY_LINES:
            break
    titles = [StatedTitle(largest, "largest type", 2)] if largest else []
    if metadata:
        weight = _metadata_weight(metadata, largest, pages[:searched])
        titles.append(StatedTitle(metadata, "metadata", weight))
    return sorted(titles, key=lambda title: -title.weight)


def _metadata_weight(metadata: str, largest: str | None, pages: list[list[Line]]) -> float:
    """It counts if whole lines spell it, and wins if it agrees with the largest type."""
    key = _key(metadata)
    if not any(_spells(lines, key) for lines in pages) or _NO_TITLE.search(metadata):
        return 0
    if largest is None:
        return 1
    shown = _key(largest)
    is_cut = shown.startswith(key) and shown != key
    return 3 if shown in key or (key in shown and not is_cut) else 1


def _spells(lines: list[Line], key: str) -> bool:
    keys = [_key(line.text) for line in lines[:MAX_PAGE_LINES]]
    return bool(key) and any(
        "".join(keys[start : start + count]) == key
        for start, first in enumerate(keys)
        if key.startswith(first)
        for count in range(1, MAX_LINES + 1)
    )


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _largest_type(lines: list[Line], pages: list[list[Line]], text: Text) -> str | None:
    downwards = _without_contents(sorted(lines, key=lambda line: line.baseline)[:MAX_PAGE_LINES])
    blocks = [block for block in _blocks(downwards) if _may_be_title(block)]
    if not blocks:
        return None
    body = _body_size(pages)
    best = max(blocks, key=lambda block: _prominence(block, body))
    if best.size >= LARGER * body and best.prose_above < MANY_LINES:
        return _joined(_with_subtitle(best, blocks), text)
    opening = [block for block in blocks[:OPENING_BLOCKS] if _is_set_apart(block, downwards, body)]
    titles = [_joined(block.lines, text) for block in opening]
    # Two words in the body's size are more often a name.
    return min(titles, key=lambda title: len(title.split()) <= 2, default=None)


def _without_contents(lines: list[Line]) -> list[Line]:
    """Where most lines end in a page number, those are a table of contents."""
    others = [line for line in lines if not _CONTENTS_ENTRY.search(line.text)]
    return others if len(lines) > max(FEW_LINES, 2 * len(others)) else lines


def _with_subtitle(title: Block, blocks: list[Block]) -> list[Line]:
    """A title that ends in a colon or a dash goes on in the smaller type below it."""
    last = title.lines[-1]
    if not last.text.endswith((":", "\u2013", "\u2014")):
        return title.lines
    for block in blocks:
        if 0 < block.lines[0].baseline - last.baseline < MAX_PITCH * last.size:
            return title.lines + block.lines
    return title.lines


def _prominence(block: Block, body: float) -> float:
    """A single word in large type is often a logo, and a heading below prose a section's."""
    size = round(block.size * 2) / 2
    first = block.lines[0].text
    if len(block.lines) == 1 and " " not in first and first.isascii():
        size = 0.75 * size if len(first) > 2 else min(size, LARGER * body)
    if block.prose_above > FEW_LINES:
        size *= 0.7
    return size


def _is_set_apart(block: Block, lines: list[Line], body: float) -> bool:
    """A title in the body's size opens the page, in another font, in capitals or centred."""
    first, last = block.lines[0], block.lines[-1]
    rest = [line for line in lines if line.baseline > last.baseline]
    if (
        not rest
        or block.prose_above > FEW_LINES
        or block.size < 0.95 * body
        or last.text.endswith(".")
    ):
        return False
    left, right = min(line.left for line in rest), max(line.right for line in rest)
    is_centred = (
        first.left > left + body and abs(first.left - left - right + first.right) < 2 * body
    )
    body_font = Counter(line.font for line in rest).most_common(1)[0][0]
    return is_centred or first.text.isupper() or first.font != body_font


def _body_size(pages: list[list[Line]]) -> float:
    """The size of most of the text. On a cover that would be the title's, so there the least."""
    sizes: Counter[float] = Counter()
    for lines in pages:
        for line in lines:
            sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0] if sizes.total() > MAX_LENGTH else min(sizes)


def _is_prose(line: Line) -> bool:
    return len(line.text) >= PROSE_LINE


def _blocks(downwards: list[Line]) -> list[Block]:
    blocks: list[Block] = []
    prose: list[Line] = []
    for line in downwards:
        # Something in a margin or another column may stand between two lines of a block.
        above = next((block for block in blocks[:-4:-1] if _continues(block, line)), None)
        if above:
            above.lines.append(line)
        else:
            blocks.append(Block([line], sum(_overlap(line, other) for other in prose)))
        if _is_prose(line):
            prose.append(line)
    return blocks


def _overlap(one: Line, other: Line) -> bool:
    return one.left < other.right and other.left < one.right


def _continues(block: Block, line: Line) -> bool:
    last = block.lines[-1]
    pitch = (line.baseline - last.baseline) / max(last.size, 1)
    if not _overlap(last, line) or abs(line.size - last.size) > 0.06 * last.size:
        return False
    if _UNFINISHED.search(last.text) or line.text[:1].islower():
        return pitch < 1.5 * MAX_PITCH
    if _NO_TITLE.search(last.text) or _NO_TITLE.search(line.text):
        return False
    if len(block.lines) > 1:
        return pitch < 1.25 * (last.baseline - block.lines[-2].baseline) / max(last.size, 1)
    return pitch < (MAX_PITCH if line.font == last.font else 1.4)


def _may_be_title(block: Block) -> bool:
    text = " ".join(line.text for line in block.lines)
    if len(block.lines) > MAX_LINES or len(text) > MAX_LENGTH:
        return False
    letters = sum(map(str.isalpha, text))
    return letters >= max(2, 0.4 * len(text.replace(" ", ""))) and not _NO_TITLE.search(text)


def _joined(lines: list[Line], text: Text) -> str:
    """A word that is broken over two lines is spelt as in the document's text."""
    title = lines[0].text
    for line in lines[1:]:
        head, tail = title.rpartition(" ")[2], line.text.partition(" ")[0]
        if len(head) < 2 or not head.endswith(("-", "\xad")):
            title += " "
        elif head.endswith("\xad") or (head + tail not in text() and head[:-1] + tail in text()):
            title = title[:-1]
        title += line.text
    return " ".join(title.strip(_MARKS).split())
