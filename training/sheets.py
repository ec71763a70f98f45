"""The sheets that raters get, and their answers. rubric.md describes both."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import median_low
from string import ascii_lowercase

OPENING_CHARACTERS = 1000
WORST_FIRST = "BWA"


def letters(text: str, titles: Iterable[str]) -> dict[str, str]:
    distinct = sorted(set(titles))
    random.Random(text).shuffle(distinct)
    return dict(zip(distinct, ascii_lowercase, strict=False))


def print_item(number: int, text: str, titles: Iterable[str]) -> None:
    opening = " ".join(re.sub(r"\n\s*\n", " ¶ ", text.strip()).split())
    print(f"#{number} {opening[:OPENING_CHARACTERS]}")
    for title, letter in letters(text, titles).items():
        print(f"  {letter}) {title}")


def read_answers(paths: list[Path]) -> dict[tuple[int, str], str]:
    """The middle grade that the raters gave each item's each letter."""
    given = defaultdict(list)
    for path in paths:
        for number, grades in re.findall(r"(?m)^(\d+) (.*)", path.read_text()):
            for letter, grade in grades.split():
                given[int(number), letter].append(WORST_FIRST.index(grade))
    return {title: WORST_FIRST[median_low(grades)] for title, grades in given.items()}
