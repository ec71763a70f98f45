"""Labels for each run of a page, from a full body or from a few passages and the votes of peers."""

import re
from collections.abc import Iterator
from typing import Any

import lxml.html
import numpy as np
import readability
import trafilatura
from resiliparse.extract.html2text import extract_plain_text

SHINGLE_WORDS = 4
# A peer's vote is multiplied by this for each passage of the page that it gets wrong.
TRUST_PER_ERROR = 0.25
# How much more a run counts if a passage decides it, or a full body.
PASSAGE_WEIGHT = 6.0
BODY_WEIGHT = 2.5
# Past this many letters, a longer run counts no more.
FULL_LETTERS = 400


def peer_texts(html: str) -> list[str]:
    return [
        trafilatura.extract(html, include_comments=False) or "",
        lxml.html.fromstring(readability.Document(html).summary()).text_content(),
        extract_plain_text(html, main_content=True, list_bullets=False, alt_texts=False),
    ]


def letters(text: str) -> str:
    return "".join(re.findall(r"\w+", text))


def shingles(text: str) -> Iterator[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    for start in range(max(1, len(words) - SHINGLE_WORDS + 1)):
        yield tuple(words[start : start + SHINGLE_WORDS])


def found_in(text: str, runs: list[str]) -> np.ndarray:
    """Whether each run is in `text`. A short one must also be next to a neighbour that is."""
    whole, packed, size = letters(text), [letters(run) for run in runs], 20
    found = np.zeros(len(runs))
    for at, run in enumerate(packed):
        if len(run) >= 2 * size:
            pieces = [run[start : start + size] for start in range(0, len(run) - size, size)]
            found[at] = np.mean([piece in whole for piece in pieces]) > 0.5
        elif run:
            before = "".join(packed[max(0, at - 2) : at])[-size // 2 :]
            after = "".join(packed[at + 1 : at + 3])[: size // 2]
            found[at] = before + run in whole or run + after in whole
    return found


def holders(passages: list[str], runs: list[str]) -> list[list[int]]:
    """For each passage, the runs that hold it."""
    packed = [letters(run) for run in runs]
    wanted = filter(None, map(letters, passages))
    return [[at for at, run in enumerate(packed) if passage in run] for passage in wanted]


def votes(page: dict[str, Any], runs: list[str]) -> np.ndarray:
    trust = []
    for text in map(letters, page["peers"]):
        missed = sum(letters(passage) not in text for passage in page["with"])
        leaked = sum(letters(passage) in text for passage in page["without"])
        trust.append(TRUST_PER_ERROR ** (missed + leaked))
    return np.average([found_in(text, runs) for text in page["peers"]], axis=0, weights=trust)


def labels(page: dict[str, Any], runs: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """How likely each run is to be main content, and how much it counts in a fit."""
    sizes = np.array([min(len(run), FULL_LETTERS) for run in runs])
    weights = np.sqrt(sizes / FULL_LETTERS)
    # A very long page is still one page.
    weights /= max(1.0, weights.sum() / 40)
    if "body" in page:
        return found_in(page["body"], runs), BODY_WEIGHT * weights
    likely = votes(page, runs)
    wanted = [places[0] for places in holders(page["with"], runs) if len(places) == 1]
    unwanted = [at for places in holders(page["without"], runs) for at in places]
    if wanted:
        between = slice(min(wanted), max(wanted))
        likely[between] = np.sqrt(likely[between])
    weights *= np.maximum(0.3, np.abs(2 * likely - 1))
    likely[wanted], likely[unwanted] = 1, 0
    weights[wanted + unwanted] = PASSAGE_WEIGHT * np.maximum(weights[wanted + unwanted], 0.5)
    return likely, weights
