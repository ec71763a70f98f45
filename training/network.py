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


def logistic(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits)))


def scaling(sets: list[list[Floats]]) -> tuple[Floats, Floats]:
    """What to take from each input, and what to multiply it by then."""
    sample = np.concatenate([inputs for documents in sets for inputs in documents[::SAMPLE_STEP]])
    spread = sample.std(axis=0)
    return sample.mean(axis=0), np.where(spread > 0, 1 / np.maximum(spread, 0.05), 0)


class Adam:
    """Moves `weights` in place, and keeps their mean over the later half of the steps."""

    def __init__(self, weights: list[NDArray[np.float64]], decays: list[float], steps: int) -> None:
        self.weights = [layer.astype(np.float32) for layer in weights]
        self.averaged, self._moments, self._squares = (
            [np.zeros_like(layer) for layer in self.weights] for _ in range(3)
        )
        self._decays, self._half, self._step = decays, steps // 2, 0

    def step(self, slopes: list[Floats]) -> None:
        self._step += 1
        for i, slope in enumerate(slopes):
            pull = slope + self._decays[i] * self.weights[i]
            self._moments[i] += 0.1 * (pull - self._moments[i])
            self._squares[i] += max(0.001, 1 / self._step) * (pull**2 - self._squares[i])
            self.weights[i] -= 0.004 * self._moments[i] / (np.sqrt(self._squares[i]) + 1e-8)
            if self._step > self._half:
                self.averaged[i] += (self.weights[i] - self.averaged[i]) / (self._step - self._half)


def fit(sets: list[list[Group]], *, units: int, ranking: float, steps: int, decay: float) -> bytes:
    """Draws documents evenly from the sets.

    The loss is cross-entropy, which keeps the outputs calibrated, plus `ranking` times a loss on
    which example of a document wins.
    """
    random = np.random.default_rng(0)
    mean, scale = scaling([[group.inputs for group in groups] for groups in sets])
    start = [
        random.normal(0, 0.1, (len(mean), units)),
        np.zeros(units),
        random.normal(0, 0.1, units),
        np.array([-2.0]),
    ]
    adam = Adam(start, decays=[decay, 0, decay, 0], steps=steps)
    weights, averaged = adam.weights, adam.averaged
    for _ in range(steps):
        drawn = [sets[i] for i in random.integers(len(sets), size=DOCUMENTS_A_STEP)]
        groups = [groups[random.integers(len(groups))] for groups in drawn]
        inputs = (np.concatenate([group.inputs for group in groups]) - mean) * scale
        hidden = np.maximum(inputs @ weights[0] + weights[1], 0)
        targets = np.concatenate([group.targets for group in groups])
        logits = hidden @ weights[2] + weights[3]
        error = (logistic(logits) - targets) / TYPICAL_GROUP
        if ranking:
            cuts = np.cumsum([len(group.targets) for group in groups])[:-1]
            pieces = map(ranking_gradient, np.split(logits, cuts), np.split(targets, cuts))
            error += ranking * np.concatenate(list(pieces))
        error /= DOCUMENTS_A_STEP
        inner = np.outer(error, weights[2]) * (hidden > 0)
        adam.step([inputs.T @ inner, inner.sum(axis=0), hidden.T @ error, error.sum(keepdims=True)])
    first = averaged[0] * scale[:, None]
    unused = np.zeros((INPUTS - len(mean)) * units)
    folded = [first.ravel(), unused, averaged[1] - mean @ first, averaged[2], averaged[3]]
    # Dead units decay towards subnormal numbers, which are slow to multiply.
    return bytes(np.concatenate(folded).round(6).astype("<f4").tobytes())
