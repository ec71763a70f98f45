"""Fit the title models' weights: python training/titles.py DATA [--validate]."""

import tempfile
from pathlib import Path

import numpy as np
from common import WEIGHTS, arguments, features, json_lines, read_set
from network import INPUTS, Group, fit

SETS = ["proposals_peps", "blogs_tech", "docs_tech", "law_de", "docs_ja"]
# Each stage's features come from the stages before it: (ranking loss, weight decay).
STAGES = {"words": (0.0, 3e-4), "sentences": (0.5, 1e-3), "phrases": (0.5, 1e-3)}
STEPS = 3000


def read_groups(rows: bytes, weights: Path, stage: str) -> list[Group]:
    records = np.frombuffer(features(rows, "titles", weights, stage), "<f4").reshape(-1, 2 + INPUTS)
    documents = np.split(records, np.flatnonzero(np.diff(records[:, 0])) + 1)
    return [Group(document[:, 2:], document[:, 1]) for document in documents]


def fit_stages(sets: list[bytes], path: Path) -> None:
    path.write_bytes(b"")
    for stage, (ranking, decay) in STAGES.items():
        groups = [read_groups(rows, path, stage) for rows in sets]
        path.write_bytes(path.read_bytes() + fit(groups, ranking=ranking, steps=STEPS, decay=decay))


def main() -> None:
    options = arguments(__doc__)
    sets = {name: read_set(options.data, name) for name in SETS}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "titles.bin")
        if not options.validate:
            fit_stages(list(sets.values()), path)
            (WEIGHTS / path.name).write_bytes(path.read_bytes())
            return
        print(f"{'set left out':16}{'sentence':>10}{'phrase':>10}")
        scores = []
        for name, rows in sets.items():
            fit_stages([other for other in sets.values() if other is not rows], path)
            scores.append(100 * np.mean(json_lines(features(rows, "scores", path)), axis=0))
            print(f"{name:16}{scores[-1][0]:10.1f}{scores[-1][1]:10.1f}")
        print(f"{'mean':16}" + "".join(f"{score:10.1f}" for score in np.mean(scores, axis=0)))


if __name__ == "__main__":
    main()
