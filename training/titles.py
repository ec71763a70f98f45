"""Fit the title models' weights: python training/titles.py DATA [--validate]."""

import json
import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import judge
import numpy as np
import ratings
import vocabulary
from common import WEIGHTS, arguments, features, json_lines, read_set, write_weights
from network import Floats, Group, fit, unfitted

# How often each set is drawn. Pages, abstracts, news and users' text count more than the rest.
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
    "titles-users/issues_trackers": 5,
    "titles-users/questions_hobbies": 5,
}


class Stage(NamedTuple):
    units: int
    ranking: float
    max_draws: int


# Each stage's features come from the stages before it.
STAGES = {
    "words": Stage(units=8, ranking=0.0, max_draws=10),
    "sentences": Stage(units=16, ranking=1.0, max_draws=12),
}
# The judge comes last, and learns from the parts that both strategies weigh.
JUDGE_DRAWS = {"phrases": 7, "auto": 7}
# Users' text has few ratings, and is what most often lacks a title.
RATED_DRAWS = {"titles-users": 4}
# The networks are small, and learn no more from a larger sample of a set.
MAX_DOCUMENTS = 1500
FOLDS = 3
DECAY = 1.5e-4
STEPS = 18_000


def sample(rows: bytes) -> bytes:
    lines = rows.splitlines()
    return b"\n".join(random.Random(0).sample(lines, min(len(lines), MAX_DOCUMENTS)))


def read_tables(rows: bytes, weights: Path, stage: str) -> list[Floats]:
    """A table for each row, with a line for each example: its target, then its inputs."""
    numbers = np.frombuffer(features(rows, "titles", weights, stage), "<f4")
    tables = []
    while len(numbers):
        height, width = map(int, numbers[:2])
        tables.append(numbers[2 : 2 + height * width].reshape(height, width))
        numbers = numbers[2 + height * width :]
    return tables


def drawn(rows: bytes, weights: Path, stage: str, max_draws: int) -> Iterator[tuple[Floats, int]]:
    """A document is drawn as often as its title has words, up to `max_draws`: many of these
    titles are labels of a few words, whereas a title should say what its document is about."""
    for row, table in zip(json_lines(rows), read_tables(rows, weights, stage), strict=True):
        if len(table):
            yield table, min(len(re.findall(r"[ぁ-鿿]{1,3}|[^\sぁ-鿿]+", row["title"])), max_draws)


def read_groups(rows: bytes, weights: Path, stage: str, max_draws: int) -> list[Group]:
    groups = []
    for table, draws in drawn(rows, weights, stage, max_draws):
        groups += [Group(table[:, 1:], table[:, 0])] * draws
    return groups


def as_parts(table: Floats, targets: Floats) -> judge.Parts:
    """A line has the overlap, two offsets, the number of measures, these, and the signs' rows."""
    end = 4 + int(table[0, 3])
    return judge.Parts(table[:, 4:end].copy(), table[:, end:].astype(np.int16), targets.copy())


def read_titled(rows: bytes, weights: Path) -> list[judge.Parts]:
    titled = []
    for stage, max_draws in JUDGE_DRAWS.items():
        for table, draws in drawn(rows, weights, stage, max_draws):
            titled += [as_parts(table, table[:, 0])] * draws
    return titled


def read_rated(rows: bytes, weights: Path, grades: ratings.OfSet) -> list[judge.Parts]:
    lines = b"\n".join(line for line in rows.splitlines() if json.loads(line)["id"] in grades)
    rated = []
    for stage in JUDGE_DRAWS:
        for row, table in zip(json_lines(lines), read_tables(lines, weights, stage), strict=True):
            spans = [(int(start), int(end)) for start, end in table[:, 1:3]]
            places, targets = ratings.targets(row["text"], spans, grades[row["id"]])
            if places:
                rated.append(as_parts(table[places], targets))
    return rated


def fit_stages(sets: dict[str, bytes], path: Path) -> None:
    networks = {name: unfitted(stage.units) for name, stage in STAGES.items()}
    networks["judge"] = judge.unfitted()

    def write(table: bytes) -> None:
        write_weights(path, "titles", table + b"".join(networks.values()))

    write(vocabulary.EMPTY)
    counts = [vocabulary.count(read_tables(rows, path, "vocabulary")) for rows in sets.values()]
    # A set is seen through the words of the others, as a user's documents will be.
    tables = {name: vocabulary.table(counts, own) for name, own in zip(sets, counts, strict=True)}
    for stage, (units, ranking, max_draws) in STAGES.items():
        groups = []
        for name, rows in sets.items():
            write(tables[name])
            groups += SETS[name] * [read_groups(sample(rows), path, stage, max_draws)]
        networks[stage] = fit(groups, units=units, ranking=ranking, steps=STEPS, decay=DECAY)
    grades, titled, rated = ratings.read(), [], []
    for name, rows in sets.items():
        write(tables[name])
        titled += SETS[name] * [read_titled(sample(rows), path)]
        rated += RATED_DRAWS.get(name.partition("/")[0], 1) * read_rated(rows, path, grades[name])
    networks["judge"] = judge.fit(titled, rated)
    write(vocabulary.table(counts))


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
