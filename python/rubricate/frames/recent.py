"""All cells of the large columns that this process wrote last. A frame carries only a sample."""

import hashlib

import numpy as np
from numpy.typing import NDArray

MAX_BYTES = 128 << 20
_NAME_DIGITS = 16

_kept: dict[str, NDArray[np.uint64]] = {}
"""Oldest first."""


def keep(hashes: NDArray[np.uint64]) -> str:
    """Their name, which says that a note is of this very column and not of one much like it."""
    name = hashlib.sha256(hashes.data).hexdigest()[:_NAME_DIGITS]
    _kept.pop(name, None)
    _kept[name] = hashes
    size = 0
    # A copy, as another thread may keep a column too.
    for other, own in reversed(_kept.copy().items()):
        size += own.nbytes
        if size > MAX_BYTES and other != name:
            _kept.pop(other, None)
    return name


def get(name: str | None) -> NDArray[np.uint64] | None:
    return None if name is None else _kept.get(name)
