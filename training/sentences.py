"""Fit the sentence model's weights: python training/sentences.py DATA [--validate]."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from common import WEIGHTS, arguments, features, json_lines, read_set, write_weights
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

SETS = [
    *("en-ewt-train", "en-ewt-dev", "de-gsd-dev", "es-gsd-dev", "fr-gsd-dev", "ja-gsd-dev"),
    *("nl-alpino-dev", "pt-bosque-dev", "ru-gsd-dev", "zh-gsd-dev", "cs-cac-dev", "da-ddt-dev"),
    *("fa-seraji-dev", "fi-tdt-dev", "he-iahltwiki-dev", "id-gsd-dev", "ko-gsd-dev"),
    *("no-bokmaal-dev", "ro-rrt-dev", "sl-ssj-dev", "sv-talbanken-dev", "tr-boun-dev"),
]
BUCKETS = 1 << 13
FIXED_POINT = 1024
FOLDS = 5
ROUNDS = 3


@dataclass
class Marks:
    """The doubtful marks of a set, and how the rules did on all the others."""

    buckets: NDArray[np.int64]
    ends: NDArray[np.bool_]
    fold: NDArray[np.int64]
    ruled: int
    ruled_right: int
    true: int

    def f1(self, predicted: NDArray[np.bool_]) -> float:
        hits = self.ruled_right + (predicted & self.ends).sum()
        return float(200 * hits / (self.ruled + predicted.sum() + self.true))


def read_marks(folder: Path, name: str, weights: Path) -> Marks:
    data = read_set(folder, name)
    buckets, ends, fold = [], [], []
    ruled = ruled_right = true = 0
    traces = json_lines(features(data, "sentences", weights))
    for number, (row, trace) in enumerate(zip(json_lines(data), traces, strict=True)):
        wanted = set(row["ends"][:-1])
        by_rule = set(trace["ends"][:-1]) - {end for end, _ in trace["doubts"]}
        ruled += len(by_rule)
        ruled_right += len(by_rule & wanted)
        true += len(wanted)
        for end, active in trace["doubts"]:
            buckets.append(active)
            ends.append(end in wanted)
            fold.append(number % FOLDS)
    shaped = np.array(buckets, np.int64).reshape(-1, traces[0]["width"])
    return Marks(shaped, np.array(ends, bool), np.array(fold), ruled, ruled_right, true)


def fit(sets: list[Marks], without_fold: int | None = None) -> NDArray[np.int16]:
    kept = np.concatenate([marks.fold != without_fold for marks in sets])
    buckets = np.concatenate([marks.buckets for marks in sets])[kept]
    ends = np.concatenate([marks.ends for marks in sets])[kept]
    # English web text is most of the data, and must not drown the other languages.
    balance = np.concatenate([np.full(len(m.ends), (1000 / m.true) ** 0.5) for m in sets])[kept]
    starts = np.arange(len(buckets) + 1) * buckets.shape[1]
    matrix = csr_matrix((np.ones(buckets.size), buckets.ravel(), starts), (len(buckets), BUCKETS))
    model = LogisticRegression(C=0.5, fit_intercept=False, max_iter=1000, tol=1e-8)
    weights: NDArray[np.float64] = model.fit(matrix, ends, sample_weight=balance).coef_[0]
    return np.round(weights * FIXED_POINT).astype("<i2")


def fit_rounds(folder: Path, path: Path) -> None:
    """Features depend on where the sentence began, and so on the weights: start from none."""
    write_weights(path, "sentences", np.zeros(BUCKETS, "<i2").tobytes())
    for _ in range(ROUNDS):
        weights = fit([read_marks(folder, name, path) for name in SETS])
        write_weights(path, "sentences", weights.tobytes())


def main() -> None:
    options = arguments(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sentences.bin")
        fit_rounds(options.data, path)
        if not options.validate:
            (WEIGHTS / path.name).write_bytes(path.read_bytes())
            return
        sets = {name: read_marks(options.data, name, path) for name in SETS}
    by_fold = np.stack([fit(list(sets.values()), fold) for fold in range(FOLDS)])
    print(f"{'set':16}{'5-fold F1':>10}")
    for name, marks in sets.items():
        sums = by_fold[marks.fold.astype(int)[:, None], marks.buckets].sum(axis=1)
        print(f"{name:16}{marks.f1(sums > 0):10.2f}")


if __name__ == "__main__":
    main()
