"""Builds the table of words that `rust/core/src/titles/vocabulary.rs` reads."""

from dataclasses import dataclass

import numpy as np
from network import Floats
from numpy.typing import NDArray

PLACES = 1 << 16
ENTRY = np.dtype([("check", "<u2"), ("commonness", "u1"), ("title_rate", "u1")])
EMPTY = np.zeros(PLACES, ENTRY).tobytes()
# A word in fewer documents says more about them than about itself.
MIN_DOCUMENTS = 4
# A set counts for at most this many documents, so that no source's habits prevail.
MAX_VOTES = 60
# A word's title rate starts from this many documents at the usual rate.
PRIOR_VOTES = 15
USUAL_RATE = 0.04
# Commonness is the logarithm of a word's documents in this many.
PER_DOCUMENTS = 10_000


@dataclass
class Counts:
    """For each word of a set, how many of the documents have it, and how many titles too."""

    addresses: NDArray[np.int64]
    documents: NDArray[np.int64]
    titles: NDArray[np.float64]
    size: int


def count(records: Floats) -> Counts:
    rows, in_title, places, checks = records.astype(np.int64).T
    addresses, words = np.unique(places * PLACES + checks, return_inverse=True)
    return Counts(addresses, np.bincount(words), np.bincount(words, in_title), rows.max() + 1)


def table(sets: list[Counts]) -> bytes:
    addresses, words = np.unique(np.concatenate([s.addresses for s in sets]), return_inverse=True)
    documents = np.concatenate([s.documents for s in sets])
    titles = np.concatenate([s.titles for s in sets])
    shares = np.concatenate([s.documents / s.size for s in sets])
    damping = 1 / (1 + documents / MAX_VOTES)
    votes = np.bincount(words, documents * damping) + PRIOR_VOTES
    rate = (np.bincount(words, titles * damping) + PRIOR_VOTES * USUAL_RATE) / votes
    share = np.bincount(words, shares) / len(sets)
    commonness = np.log1p(PER_DOCUMENTS * share) / np.log1p(PER_DOCUMENTS)

    known = np.flatnonzero(np.bincount(words, documents) >= MIN_DOCUMENTS)
    commonest_first = known[np.argsort(-share[known], kind="stable")]
    places, firsts = np.unique(addresses[commonest_first] // PLACES, return_index=True)
    kept = commonest_first[firsts]
    entries = np.zeros(PLACES, ENTRY)
    entries["check"][places] = addresses[kept] % PLACES
    entries["commonness"][places] = np.round(255 * commonness[kept])
    entries["title_rate"][places] = np.round(255 * np.sqrt(rate[kept]))
    return entries.tobytes()
