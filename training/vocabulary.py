"""Builds the table of words that `rust/core/src/titles/vocabulary.rs` reads."""

from dataclasses import dataclass

import numpy as np
from network import Floats
from numpy.typing import NDArray

PLACES = 1 << 16
ENTRY = np.dtype(
    [
        ("check", "<u2"),
        ("commonness", "u1"),
        ("title_rate", "u1"),
        ("neighbours", "u1", 3),
        ("is_familiar", "u1"),
    ]
)
EMPTY = np.zeros(PLACES, ENTRY).tobytes()
# A word in fewer documents says more about them than about itself.
MIN_DOCUMENTS = 4
# A word in this many documents gets weights of its own in the judge.
FAMILIAR_DOCUMENTS = 150
# A set counts for at most this many documents, so that no source's habits prevail.
MAX_VOTES = 60
# A word's title rate starts from this many documents at the usual rate.
PRIOR_VOTES = 15
USUAL_RATE = 0.04
# The same for its neighbours.
PRIOR_OCCURRENCES = 3
USUAL_NEIGHBOURS = 0.1
# Commonness is the logarithm of a word's documents in this many.
PER_DOCUMENTS = 10_000


@dataclass
class Counts:
    """For each word of a set, how many of the documents have it, and how many titles too."""

    addresses: NDArray[np.int64]
    documents: NDArray[np.int64]
    titles: NDArray[np.float64]
    # Its occurrences, then those before punctuation, before a determiner and after one.
    occurrences: NDArray[np.float64]
    size: int


def _sums(words: NDArray[np.int64], columns: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.stack([np.bincount(words, column) for column in columns.T], axis=1)


def count(documents: list[Floats]) -> Counts:
    records = np.concatenate([terms for terms in documents if len(terms)])
    in_title, places, checks = records[:, :3].astype(np.int64).T
    addresses, words = np.unique(places * PLACES + checks, return_inverse=True)
    titles, occurrences = np.bincount(words, in_title), _sums(words, records[:, 3:])
    return Counts(addresses, np.bincount(words), titles, occurrences, len(documents))


def table(sets: list[Counts], left_out: Counts | None = None) -> bytes:
    """The set that is `left_out` adds nothing but which words are familiar."""
    addresses, words = np.unique(np.concatenate([s.addresses for s in sets]), return_inverse=True)
    counted = np.concatenate([np.full(len(s.addresses), s is not left_out) for s in sets])
    all_documents = np.concatenate([s.documents for s in sets])
    documents = counted * all_documents
    titles = counted * np.concatenate([s.titles for s in sets])
    shares = counted * np.concatenate([s.documents / s.size for s in sets])
    damping = 1 / (1 + documents / MAX_VOTES)
    votes = np.bincount(words, documents * damping) + PRIOR_VOTES
    rate = (np.bincount(words, titles * damping) + PRIOR_VOTES * USUAL_RATE) / votes
    share = np.bincount(words, shares) / sum(s is not left_out for s in sets)
    commonness = np.log1p(PER_DOCUMENTS * share) / np.log1p(PER_DOCUMENTS)
    occurrences = _sums(words, counted[:, None] * np.concatenate([s.occurrences for s in sets]))
    neighbours = occurrences[:, 1:] + PRIOR_OCCURRENCES * USUAL_NEIGHBOURS
    neighbours /= occurrences[:, :1] + PRIOR_OCCURRENCES

    is_known = np.bincount(words, documents) >= MIN_DOCUMENTS
    is_familiar = np.bincount(words, all_documents) >= FAMILIAR_DOCUMENTS
    listed = np.flatnonzero(is_known | is_familiar)
    commonest_first = listed[np.lexsort((-share[listed], ~is_familiar[listed]))]
    places, firsts = np.unique(addresses[commonest_first] // PLACES, return_index=True)
    kept = commonest_first[firsts]
    top = 255 * is_known[kept]
    entries = np.zeros(PLACES, ENTRY)
    entries["check"][places] = addresses[kept] % PLACES
    entries["commonness"][places] = np.round(top * commonness[kept])
    entries["title_rate"][places] = np.round(top * np.sqrt(rate[kept]))
    entries["neighbours"][places] = np.round(top[:, None] * np.sqrt(neighbours[kept]))
    entries["is_familiar"][places] = is_familiar[kept]
    return entries.tobytes()
