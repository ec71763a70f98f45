"""Have generated titles rated blind, by rubric.md.

python training/blind_rating.py DATA            prints the sheet for the raters
python training/blind_rating.py DATA ANSWERS... scores their answers, a file for each rater
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median_low
from string import ascii_lowercase
from typing import NamedTuple

import ratings
import rubricate as rb
from common import json_lines, read_set

DOCUMENTS_A_SET = 50
OPENING_CHARACTERS = 1000
WORST_FIRST = "BWA"


class Item(NamedTuple):
    set: str
    text: str
    # By strategy. The author's own title shows how strict the raters are.
    titles: dict[str, str]

    def lettered(self) -> dict[str, str]:
        distinct = sorted(set(self.titles.values()))
        random.Random(self.text).shuffle(distinct)
        return dict(zip(distinct, ascii_lowercase, strict=False))


def sample(data: Path, seed: int) -> list[Item]:
    """Documents of which the judge has seen no rating."""
    items, rated, chance = [], ratings.read(), random.Random(seed)
    for path in sorted(data.glob("titles/*.jsonl.gz")):
        name = f"titles/{path.name.partition('.')[0]}"
        rows = [row for row in json_lines(read_set(data, name)) if row["id"] not in rated[name]]
        for row in chance.sample(rows, DOCUMENTS_A_SET):
            titles = {own: rb.title(row["text"], own) or "" for own in ("auto", "phrase")}
            items.append(Item(name, row["text"], titles | {"author": row["title"]}))
    chance.shuffle(items)
    return items


def print_sheet(items: list[Item]) -> None:
    for number, item in enumerate(items):
        opening = " ".join(re.sub(r"\n\s*\n", " ¶ ", item.text.strip()).split())
        print(f"#{number} {opening[:OPENING_CHARACTERS]}")
        for title, letter in item.lettered().items():
            print(f"  {letter}) {title}")


def read_answers(paths: list[Path]) -> dict[tuple[int, str], str]:
    """The middle grade that the raters gave each item's each letter."""
    given = defaultdict(list)
    for path in paths:
        for number, grades in re.findall(r"(?m)^(\d+) (.*)", path.read_text()):
            for letter, grade in grades.split():
                given[int(number), letter].append(WORST_FIRST.index(grade))
    return {title: WORST_FIRST[median_low(grades)] for title, grades in given.items()}


def print_scores(items: list[Item], grades: dict[tuple[int, str], str]) -> None:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for number, item in enumerate(items):
        for strategy, title in item.titles.items():
            for group in (item.set, "all"):
                counts[strategy, group][grades[number, item.lettered()[title]]] += 1
    print(f"{'':36}{'acceptable':>12}{'weak':>12}{'broken':>12}")
    for (strategy, group), own in sorted(counts.items()):
        shares = "".join(f"{100 * own[grade] / own.total():12.1f}" for grade in "AWB")
        print(f"{strategy:8}{group:28}{shares}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder that holds titles/")
    parser.add_argument("answers", type=Path, nargs="*")
    parser.add_argument("--seed", type=int, default=0, help="draws another sample")
    options = parser.parse_args()
    items = sample(options.data, options.seed)
    if options.answers:
        print_scores(items, read_answers(options.answers))
    else:
        print_sheet(items)


if __name__ == "__main__":
    main()
