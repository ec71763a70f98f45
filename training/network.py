"""Fits the one-hidden-layer networks that `rust/core/src/titles/network.rs` runs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
INPUTS = 48
DOCUMENTS_A_STEP = 16
TYPICAL_GROUP = 50
SHARPNESS = 3
# The inputs are scaled by the mean and spread of every so many documents.
SAMPLE_STEP = 25


@dataclass
class Group:
    """The examples of one document."""

    inputs: Floats
    targets: Floats


def unfitted(units: int) -> bytes:
    """The zeros that stand for a network until it is fitted."""
    return np.zeros((INPUTS + 2) * units + 1, "<f4").tobytes()


def ranking_gradient(logits: Floats, targets: Floats) -> Floats:
    """Of minus the winner's expected score, if it is drawn by a softmax of the logits."""
    chosen = np.exp(SHARPNESS * (logits - logits.max()))
    chosen /= chosen.sum()
    return np.asarray(-chosen * (targets - chosen @ targets))


def fit(sets: list[list[Group]], *, units: int, ranking: float, steps: int, decay: float) -> bytes:
    """Adam over documents drawn evenly from the sets, and the mean of the later steps' weights.

    The loss is cross-entropy, which keeps the outputs calibrated, plus `ranking` times a loss on
    which example of a document wins.
    """
    random = np.random.default_rng(0)
    sample = np.concatenate([group.inputs for groups in sets for group in groups[::SAMPLE_STEP]])
    mean, spread = sample.mean(axis=0), sample.std(axis=0)
    scale = np.where(spread > 0, 1 / np.maximum(spread, 0.05), 0)
    weights = [
        random.normal(0, 0.1, (len(mean), units)),
        np.zeros(units),
        random.normal(0, 0.1, units),
        np.array([-2.0]),
    ]
    weights = [layer.astype(np.float32) for layer in weights]
    moments, squares, averaged = ([np.zeros_like(w) for w in weights] for _ in range(3))
    for step in range(1, steps + 1):
        drawn = [sets[i] for i in random.integers(len(sets), size=DOCUMENTS_A_STEP)]
        groups = [groups[random.integers(len(groups))] for groups in drawn]
        inputs = (np.concatenate([group.inputs for group in groups]) - mean) * scale
        hidden = np.maximum(inputs @ weights[0] + weights[1], 0)
        targets = np.concatenate([group.targets for group in groups])
        logits = hidden @ weights[2] + weights[3]
        error = (1 / (1 + np.exp(-logits)) - targets) / TYPICAL_GROUP
        if ranking:
            cuts = np.cumsum([len(group.targets) for group in groups])[:-1]
            pieces = map(ranking_gradient, np.split(logits, cuts), np.split(targets, cuts))
            error += ranking * np.concatenate(list(pieces))
        inner = np.outer(error, weights[2]) * (hidden > 0)
        slopes = [inputs.T @ inner, inner.sum(axis=0), hidden.T @ error, error.sum(keepdims=True)]
        for i, slope in enumerate(slopes):
            pull = slope / DOCUMENTS_A_STEP + (decay * weights[i] if i % 2 == 0 else 0)
            moments[i] += 0.1 * (pull - moments[i])
            squares[i] += max(0.001, 1 / step) * (pull**2 - squares[i])
            weights[i] -= 0.004 * moments[i] / (np.sqrt(squares[i]) + 1e-8)
            if step > steps // 2:
                averaged[i] += (weights[i] - averaged[i]) / (step - steps // 2)
    first = averaged[0] * scale[:, None]
    unused = np.zeros((INPUTS - len(mean)) * units)
    folded = [first.ravel(), unused, averaged[1] - mean @ first, averaged[2], averaged[3]]
    # Dead units decay towards subnormal numbers, which are slow to multiply.
    return bytes(np.concatenate(folded).round(6).astype("<f4").tobytes())
