"""Fit the title models' weights: python training/titles.py DATA [--validate]."""

import random
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vocabulary
from common import WEIGHTS, arguments, features, json_lines, read_set, write_weights
from network import Floats, Group, fit, unfitted

# How often each set is drawn. Whole pages, abstracts and news count more than the rest.
SETS = {
    "titles/proposals_peps": 3,
    "titles/blogs_tech": 3,
    "titles/docs_tech": 3,
    "titles/law_de": 3,
    "titles/docs_ja": 3,
    "titles-fit/abstracts_acl": 4,
    "titles-fit/blogs_more": 1,
    "titles-fit/changes_go": 1,
    "titles-fit/docs_kubernetes": 1,
    "titles-fit/gov_blogs": 1,
    "titles-fit/help_gnome": 1,
    "titles-fit/law_canada": 1,
    "titles-fit/news_wikinews": 2,
    "titles-fit/press_congress": 2,
    "titles-fit/proposals_more": 1,
    "titles-fit/reference_glossary": 1,
    "titles-fit/reference_health": 1,
}


class Stage(NamedTuple):
    units: int
    ranking: float
    max_draws: int


# Each stage's features come from the stages before it.
STAGES = {
    "words": Stage(units=8, ranking=0.0, max_draws=10),
    "sentences": Stage(units=16, ranking=1.0, max_draws=12),
    "phrases": Stage(units=16, ranking=0.3, max_draws=7),
    "auto": Stage(units=16, ranking=0.2, max_draws=12),
}
# The networks are small, and learn no more from a larger sample of a set.
MAX_DOCUMENTS = 1500
FOLDS = 3
DECAY = 1.5e-4
STEPS = 18_000


def sample(rows: bytes) -> bytes:
    lines = rows.splitlines()
    return b"\n".join(random.Random(0).sample(lines, min(len(lines), MAX_DOCUMENTS)))


def read_records(rows: bytes, weights: Path, stage: str) -> Floats:
    """A line for each example: its row's number, its target, then its inputs."""
    numbers = np.frombuffer(features(rows, "titles", weights, stage), "<f4")
    return np.delete(numbers.reshape(-1, 3 + int(numbers[2])), 2, axis=1)


def read_groups(rows: bytes, weights: Path, stage: str, max_draws: int) -> list[Group]:
    """A document is drawn as often as its title has words, up to `max_draws`: many of these
    titles are labels of a few words, whereas a title should say what its document is about."""
    titles = [row["title"] for row in json_lines(rows)]
    records = read_records(rows, weights, stage)
    groups = []
    for document in np.split(records, np.flatnonzero(np.diff(records[:, 0])) + 1):
        words = re.findall(r"[ぁ-鿿]{1,3}|[^\sぁ-鿿]+", titles[int(document[0, 0])])
        groups += [Group(document[:, 2:], document[:, 1])] * min(len(words), max_draws)
    return groups


def fit_stages(sets: dict[str, bytes], path: Path) -> None:
    networks = {name: unfitted(stage.units) for name, stage in STAGES.items()}

    def write(table: bytes) -> None:
        write_weights(path, "titles", table + b"".join(networks.values()))

    write(vocabulary.EMPTY)
    counts = {
        name: vocabulary.count(read_records(rows, path, "vocabulary"))
        for name, rows in sets.items()
    }
    # A set is seen through the words of the others, as a user's documents will be.
    tables = {
        name: vocabulary.table([own for other, own in counts.items() if other != name])
        for name in sets
    }
    for stage, (units, ranking, max_draws) in STAGES.items():
        groups = []
        for name, rows in sets.items():
            write(tables[name])
            groups += SETS[name] * [read_groups(sample(rows), path, stage, max_draws)]
        networks[stage] = fit(groups, units=units, ranking=ranking, steps=STEPS, decay=DECAY)
    write(vocabulary.table(list(counts.values())))


def validate(sets: dict[str, bytes], path: Path) -> None:
    print(f"{'set left out':32}{'auto':>10}{'sentence':>10}{'phrase':>10}")
    scores = []
    for fold in range(FOLDS):
        left_out = list(sets)[fold::FOLDS]
        fit_stages({name: rows for name, rows in sets.items() if name not in left_out}, path)
        for name in left_out:
            scores.append(100 * np.mean(json_lines(features(sets[name], "scores", path)), axis=0))
            print(f"{name:32}" + "".join(f"{score:10.1f}" for score in scores[-1]))
    print(f"{'mean':32}" + "".join(f"{score:10.1f}" for score in np.mean(scores, axis=0)))


def main() -> None:
    options = arguments(__doc__)
    sets = {name: read_set(options.data, name) for name in SETS}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "titles.bin")
        if options.validate:
            validate(sets, path)
        else:
            fit_stages(sets, path)
            (WEIGHTS / path.name).write_bytes(path.read_bytes())


if __name__ == "__main__":
    main()
