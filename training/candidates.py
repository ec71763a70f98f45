"""Have the judge's best candidates rated by rubric.md, and add the grades to its ratings.

python training/candidates.py DATA SET COUNT            prints the sheet for the raters
python training/candidates.py DATA SET COUNT ANSWERS... adds their answers

The build must be the same for both, as it decides the candidates.
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import ratings
import rubricate as rb
from common import json_lines, read_set
from sheets import letters, print_item, read_answers

CANDIDATES = 7
# So that several sentences get a turn, and parts of several lengths.
MOST_FROM_ONE_START = 2


class Item(NamedTuple):
    id: str
    text: str
    spans: dict[str, tuple[int, int]]


def best_spans(text: str) -> dict[str, tuple[int, int]]:
    spans: dict[str, tuple[int, int]] = {}
    starts: Counter[int] = Counter()
    why = rb.explain_title(text)
    for candidate in why.candidates if why.text == text else []:
        starts[candidate.start] += 1
        if starts[candidate.start] <= MOST_FROM_ONE_START and len(spans) < CANDIDATES:
            spans.setdefault(" ".join(candidate.text.split()), candidate.span)
    return spans


def sample(data: Path, name: str, count: int) -> list[Item]:
    rated = ratings.read()[name]
    rows = [row for row in json_lines(read_set(data, name)) if row["id"] not in rated]
    drawn = random.Random(len(rated)).sample(rows, count)
    items = (Item(row["id"], row["text"], best_spans(row["text"])) for row in drawn)
    return [item for item in items if item.spans]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("set", help="such as titles-users/issues_trackers")
    parser.add_argument("count", type=int, help="of documents that have no rating yet")
    parser.add_argument("answers", type=Path, nargs="*")
    options = parser.parse_args()
    items = sample(options.data, options.set, options.count)
    if not options.answers:
        for number, item in enumerate(items):
            print_item(number, item.text, item.spans)
        return
    given, graded = read_answers(options.answers), {}
    for number, item in enumerate(items):
        lettered = letters(item.text, item.spans).items()
        own = [(*item.spans[t], given[number, a]) for t, a in lettered if (number, a) in given]
        graded |= {item.id: own} if own else {}
    ratings.add(options.set, graded)


if __name__ == "__main__":
    main()
