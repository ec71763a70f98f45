"""The model-labelled titles that the judge learns readability from.

Each line of the file has a `set`, a document's `id`, and `grades`. These are a title's offsets in
code points and its grade: A for acceptable, W for weak or B for broken.
"""

import gzip
import json
from collections import defaultdict

import numpy as np
from common import ROOT, json_lines
from network import Floats

FILE = ROOT / "training/ratings.jsonl.gz"
# `auto` keeps a whole sentence's full stop and `phrase` drops it. One rating serves both.
FULL_STOPS = ".。।۔"

Grade = tuple[int, int, str]
OfSet = dict[str, list[Grade]]


def read() -> dict[str, OfSet]:
    """The grades by set and document."""
    sets: dict[str, OfSet] = defaultdict(dict)
    for row in json_lines(gzip.decompress(FILE.read_bytes())):
        sets[row["set"]][row["id"]] = row["grades"]
    return sets


def add(name: str, graded: OfSet) -> None:
    rows = ({"set": name, "id": id, "grades": grades} for id, grades in graded.items())
    lines = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows).encode()
    FILE.write_bytes(gzip.compress(gzip.decompress(FILE.read_bytes()) + lines, mtime=0))


def targets(
    text: str, spans: list[tuple[int, int]], grades: list[Grade]
) -> tuple[list[int], Floats]:
    """The places of the `spans` that were rated, and whether each is acceptable and is broken."""

    def bare(start: int, end: int) -> tuple[int, str]:
        return start, text[start:end].rstrip(FULL_STOPS)

    known = {bare(start, end): grade for start, end, grade in grades}
    found = {at: known[bare(*span)] for at, span in enumerate(spans) if bare(*span) in known}
    flags = [[grade == "A", grade == "B"] for grade in found.values()]
    return list(found), np.array(flags, np.float32)
