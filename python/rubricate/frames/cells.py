"""Short records of a column's cells, by which they are known after filtering and sorting."""

import base64

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from .. import _native
from ..data import columns
from ..data.columns import Mask, Positions
from ..data.values import Values

SAMPLED_CELLS = 256
_SHARED = np.dtype([("hash", "<u8"), ("users", "<u4")])
_HASH = _SHARED["hash"]
_SPREAD = np.uint64(0x9E3779B97F4A7C15)
"""Carries a change in any bit up to the high ones, which decide what is sampled."""


def _hashes(values: Values, size: int) -> NDArray[np.uint64]:
    """One for each row. An empty cell has zero."""
    digests, _ = _native.Kernel.digest().column(columns.in_arrow(values.strings))
    own = pa.array(digests).to_numpy().astype(np.uint64) + values.ranks().astype(np.uint64)
    hashes = np.zeros(size, np.uint64)
    np.add.at(hashes, values.rows, (own ^ (own >> np.uint64(32))) * _SPREAD)
    return hashes


def _encoded(records: np.ndarray) -> str:
    return base64.b64encode(records.tobytes()).decode()


def distinct(values: Values, size: int) -> NDArray[np.uint64]:
    """The hashes of a column that `enrich` made, in order."""
    hashes = _hashes(values, size)
    return np.unique(hashes[hashes > 0])


def sample_of(hashes: NDArray[np.uint64]) -> str:
    """The smallest of those."""
    return _encoded(hashes[:SAMPLED_CELLS].astype(_HASH))


def rows_outside(known: NDArray[np.uint64], values: Values, size: int) -> Mask:
    """The cells that the user has put into such a column since, given all of its hashes."""
    hashes = _hashes(values, size)
    nearest = known[np.searchsorted(known[:-1], hashes)]
    return np.asarray((hashes > 0) & (nearest != hashes))


def foreign_rows(sample: str, values: Values, size: int) -> Mask:
    """The same, given only the sample.

    A cell beyond the sample is taken to be what most of those within it are.
    """
    known, hashes = np.frombuffer(base64.b64decode(sample), _HASH), _hashes(values, size)
    sampled = filled = hashes > 0
    if len(known) == SAMPLED_CELLS:
        sampled = filled & (hashes <= known[-1])
    foreign = sampled & ~np.isin(hashes, known)
    if 2 * np.count_nonzero(foreign) > np.count_nonzero(sampled):
        foreign |= filled & ~sampled
    return np.asarray(foreign)


def record_of(values: Values, users: Values, size: int) -> str:
    """For a user's column: the cells that were added to, each with its count of user's values."""
    cells = np.empty(size, _SHARED)
    cells["hash"], cells["users"] = _hashes(values, size), np.bincount(users.rows, minlength=size)
    was_added_to = cells["users"] < np.bincount(values.rows, minlength=size)
    # A cell that is all the user's in some row is never cut short.
    cells = cells[was_added_to & ~np.isin(cells["hash"], cells["hash"][~was_added_to])]
    return _encoded(np.unique(cells))


def users_counts(record: str, values: Values, size: int) -> Positions:
    """A cell that is not on record, such as one that was edited since, is all the user's."""
    # The cells are sorted, so of two with one hash the larger count wins.
    known = dict(np.frombuffer(base64.b64decode(record), _SHARED).tolist())
    counts = [known.get(cell, len(values.rows)) for cell in _hashes(values, size).tolist()]
    return np.array(counts, np.int64)
