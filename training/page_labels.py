"""Labels for each run of a page, from a full body or from a few passages and the votes of peers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import lxml.html
import numpy as np
import readability
import trafilatura
from resiliparse.extract.html2text import extract_plain_text

SHINGLE_WORDS = 4
# A long run is looked for in pieces of so many letters.
PIECE = 16
# A short run that opens or ends a line of at most so many letters is a field of that line.
FIELDS_LETTERS = 120
# So many runs on each side tell which of several equal runs is meant.
NEIGHBOURS = 4
# A peer's vote is multiplied by this for each passage of the page that it gets wrong.
TRUST_PER_ERROR = 0.25
# How much more a run counts if a passage decides it.
PASSAGE_WEIGHT = 3.0
# A run counts by its bytes, as it does in a score, but a heading has some weight and a licence
# no more than a long paragraph. All that is wanted of a page adds up to about PAGE_WEIGHT.
LEAST_BYTES, MOST_BYTES = 40, 600
SHORT_PAGE_BYTES = 1000
PAGE_WEIGHT = 40


def peer_texts(html: str) -> list[str]:
    return [
        trafilatura.extract(html, include_comments=False) or "",
        lxml.html.fromstring(readability.Document(html).summary()).text_content(),
        extract_plain_text(html, main_content=True, list_bullets=False, alt_texts=False),
    ]


def letters(text: str) -> str:
    return "".join(re.findall(r"\w+", text.lower()))


def shingles(text: str) -> Iterator[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    for start in range(max(1, len(words) - SHINGLE_WORDS + 1)):
        yield tuple(words[start : start + SHINGLE_WORDS])


def found_in(text: str, runs: list[str]) -> np.ndarray:
    """How much of each run is in `text`. A short one must be a line or a field there, or be next
    to its neighbour."""
    whole, packed = letters(text), [letters(run) for run in runs]
    lines = map(letters, text.splitlines())
    short_lines = "\n{}\n".format("\n".join(one for one in lines if len(one) <= FIELDS_LETTERS))
    found = np.zeros(len(runs))
    for at, run in enumerate(packed):
        if len(run) >= 2 * PIECE:
            pieces = [run[start : start + PIECE] for start in range(0, len(run) - PIECE + 1, PIECE)]
            found[at] = np.clip(2 * np.mean([piece in whole for piece in pieces]) - 0.7, 0, 1)
        elif run and run in whole:
            before = "".join(packed[max(0, at - 2) : at])[-PIECE // 2 :]
            after = "".join(packed[at + 1 : at + 3])[: PIECE // 2]
            is_field = f"\n{run}" in short_lines or f"{run}\n" in short_lines
            is_line = f"\n{run}\n" in short_lines or (is_field and len(run) >= PIECE)
            found[at] = is_line or before + run in whole or run + after in whole
    return without_repeats(found, packed, whole)


def without_repeats(found: np.ndarray, packed: list[str], whole: str) -> np.ndarray:
    """Of equal runs, only as many are wanted as the text has: those in the best company."""
    places = defaultdict(list)
    for at in np.flatnonzero(found):
        places[packed[at]].append(at)
    company = np.convolve([*found, 0], np.ones(2 * NEIGHBOURS + 1))[NEIGHBOURS:]
    for run, equal in places.items():
        best_first = sorted(equal, key=lambda at: -round(company[at] / 2))
        found[best_first[max(1, whole.count(run)) :]] = 0
    return found


def holders(passages: list[str], runs: list[str]) -> list[list[int]]:
    """For each passage, the runs that hold it."""
    packed = [letters(run) for run in runs]
    wanted = filter(None, map(letters, passages))
    return [[at for at, run in enumerate(packed) if passage in run] for passage in wanted]


def votes(page: dict[str, Any], runs: list[str]) -> np.ndarray:
    trust, texts = [], peer_texts(page["html"])
    for text in map(letters, texts):
        missed = sum(letters(passage) not in text for passage in page["with"])
        leaked = sum(letters(passage) in text for passage in page["without"])
        trust.append(TRUST_PER_ERROR ** (missed + leaked))
    return np.average([found_in(text, runs) for text in texts], axis=0, weights=trust)


def labels(page: dict[str, Any], runs: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """How likely each run is to be main content, and how sure that is."""
    if "body" in page:
        return found_in(page["body"], runs), np.ones(len(runs))
    likely = votes(page, runs)
    wanted = [places[0] for places in holders(page["with"], runs) if len(places) == 1]
    unwanted = [at for places in holders(page["without"], runs) for at in places]
    if wanted:
        between = slice(min(wanted), max(wanted))
        likely[between] = np.sqrt(likely[between])
    sureness = np.maximum(0.3, np.abs(2 * likely - 1))
    likely[wanted], likely[unwanted] = 1, 0
    sureness[wanted + unwanted] = PASSAGE_WEIGHT
    return likely, sureness


def weights(runs: list[str], likely: np.ndarray) -> np.ndarray:
    sizes = np.array([min(len(run.encode()), MOST_BYTES) + LEAST_BYTES for run in runs])
    return PAGE_WEIGHT * sizes / (sizes @ likely + SHORT_PAGE_BYTES)


def past_the_cut(page: dict[str, Any]) -> np.ndarray:
    """The lines after the last wanted one that fill a slot of which most was wanted until then."""
    slots, likely, counts = np.array(page["slots"]), page["labels"], page["weights"]
    is_early = np.cumsum(likely[::-1] > 0.5)[::-1] > 0
    wanted, every = (np.bincount(slots, own * is_early) for own in (counts * likely, counts))
    return ~is_early & ((wanted > 0.7 * every) & (wanted > 0.2 * wanted.sum()))[slots]
