"""Fits the network that `rust/core/src/titles/phrase/judge.rs` runs.

Its hidden layer serves three outputs. The overlap is learnt from the authors' titles, and the two
chances from the rated titles.
"""

from dataclasses import dataclass

import numpy as np
from network import TYPICAL_GROUP, Adam, Floats, logistic, ranking_gradient, scaling
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

UNITS = 16
MEASURES = 64
ROWS = 1 << 15
ROW_STEP = 1 / 64
OUTPUTS = 3

STEPS = 16_000
TITLED_A_STEP = 16
RATED_A_STEP = 96
RANKING = 0.1
RATED_WEIGHT = 0.025
DECAY = 1e-3
ROW_DECAY = 1.5e-3
# The share of a part's signs that a step leaves out, so that none is relied on alone.
DROPOUT = 0.1


@dataclass
class Parts:
    """Parts of one document."""

    measures: Floats
    # A line for each part: the rows of its signs, padded with -1.
    rows: NDArray[np.int16]
    # Its overlap, or whether it was rated acceptable and whether broken.
    targets: Floats


def unfitted() -> bytes:
    return bytes(4 * ((MEASURES + 1 + OUTPUTS) * UNITS + OUTPUTS) + ROWS * UNITS)


def _signs(batch: list[Parts], random: np.random.Generator) -> csr_matrix:
    """A line for each part, with a column for each row of weights."""
    rows = np.concatenate([parts.rows.ravel() for parts in batch])
    widths = np.repeat([parts.rows.shape[1] for parts in batch], [len(p.rows) for p in batch])
    kept = (rows >= 0) & (random.random(len(rows), np.float32) >= DROPOUT)
    ends = np.concatenate([[0], np.cumsum(kept)[np.cumsum(widths) - 1]])
    values = np.full(ends[-1], 1 / (1 - DROPOUT), np.float32)
    return csr_matrix((values, rows[kept], ends), shape=(len(widths), ROWS))


def _errors(logits: Floats, titled: list[Parts], rated: list[Parts]) -> Floats:
    """The slope of the loss for each part and output. The titled parts come first."""
    errors = np.zeros_like(logits)
    overlaps = np.concatenate([parts.targets for parts in titled])
    own = logits[: len(overlaps), 0]
    cuts = np.cumsum([len(parts.targets) for parts in titled])[:-1]
    pieces = map(ranking_gradient, np.split(own, cuts), np.split(overlaps, cuts))
    errors[: len(own), 0] = (logistic(own) - overlaps) / TYPICAL_GROUP
    errors[: len(own), 0] += RANKING * np.concatenate(list(pieces))
    grades = np.concatenate([parts.targets for parts in rated])
    errors[len(own) :, 1:] = RATED_WEIGHT * (logistic(logits[len(own) :, 1:]) - grades)
    return errors / TITLED_A_STEP


def fit(titled_sets: list[list[Parts]], rated: list[Parts]) -> bytes:
    """Each step draws titled documents evenly from the sets, and some rated ones."""
    random = np.random.default_rng(0)
    mean, scale = scaling([[parts.measures for parts in own] for own in titled_sets])
    first = [
        random.normal(0, 0.1, (len(mean), UNITS)),
        np.zeros(UNITS),
        random.normal(0, 0.1, (UNITS, OUTPUTS)),
        np.array([-2.0, 0, 0]),
        np.zeros((ROWS, UNITS)),
    ]
    adam = Adam(first, decays=[DECAY, 0, DECAY, 0, ROW_DECAY], steps=STEPS)
    weights, biases, outputs, output_biases, rows = adam.weights
    for _ in range(STEPS):
        drawn = [titled_sets[i] for i in random.integers(len(titled_sets), size=TITLED_A_STEP)]
        titled = [own[random.integers(len(own))] for own in drawn]
        graded = [rated[i] for i in random.integers(len(rated), size=RATED_A_STEP)]
        measures = (np.concatenate([parts.measures for parts in titled + graded]) - mean) * scale
        signs = _signs(titled + graded, random)
        hidden = np.maximum(measures @ weights + signs @ rows + biases, 0)
        errors = _errors(hidden @ outputs + output_biases, titled, graded)
        inner = errors @ outputs.T * (hidden > 0)
        slopes = [measures.T @ inner, inner.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)]
        adam.step([*slopes, signs.T @ inner])
    return _as_bytes(adam.averaged, mean, scale)


def _as_bytes(fitted: list[Floats], mean: Floats, scale: Floats) -> bytes:
    weights, biases, outputs, output_biases, rows = fitted
    scaled = weights * scale[:, None]
    unused = np.zeros((MEASURES - len(mean)) * UNITS)
    numbers = [scaled.ravel(), unused, biases - mean @ scaled, outputs.T.ravel(), output_biases]
    steps = np.clip(np.round(rows / ROW_STEP), -127, 127).astype(np.int8)
    return bytes(np.concatenate(numbers).round(6).astype("<f4").tobytes() + steps.tobytes())
