"""Have generated titles rated blind, by rubric.md.

python training/blind_rating.py DATA TITLES --as NAME   adds this build's titles to the file TITLES
python training/blind_rating.py DATA TITLES             prints the sheet for the raters
python training/blind_rating.py DATA TITLES ANSWERS...  scores their answers

To compare two builds, add the titles of each to one file.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import ratings
import rubricate as rb
from common import json_lines, read_set
from scipy.special import logit
from sheets import letters, print_item, read_answers
from sklearn.linear_model import LogisticRegression

# Of each kind of text, spread evenly over its sets.
DOCUMENTS = 150
KINDS = ("titles", "titles-users")
# A model is learnt from so many of a set's first rows, and the sample is of the others.
LEARNT_FROM = 1000

Item = dict[str, Any]
"""A document's `set` and `text`, its `titles` by their makers, and their `confidences`."""


def sample(data: Path, seed: int) -> list[Item]:
    """Documents of which the judge has seen no rating."""
    items, rated, chance = [], ratings.read(), random.Random(seed)
    for kind in KINDS:
        names = sorted(f"{kind}/{p.name.partition('.')[0]}" for p in data.glob(f"{kind}/*.gz"))
        for place, name in enumerate(names):
            rows = json_lines(read_set(data, name))[LEARNT_FROM * (kind == KINDS[1]) :]
            rows = [row for row in rows if row["id"] not in rated[name]]
            for row in chance.sample(rows, len(range(place, DOCUMENTS, len(names)))):
                titles = {
                    "author": row["title"],
                    "first sentence": rb.sentences(row["text"])[0][:300],
                }
                items.append(
                    {"set": name, "text": row["text"], "titles": titles, "confidences": {}}
                )
    chance.shuffle(items)
    return items


def add_titles(items: list[Item], maker: str, data: Path, learns: bool) -> None:
    for name in {item["set"] for item in items if not learns or item["set"].startswith(KINDS[1])}:
        first = json_lines(read_set(data, name))[:LEARNT_FROM]
        examples = ([row[key] for row in first] for key in ("text", "title"))
        options = {"model": rb.TitleModel.learn(*examples)} if learns else {}
        for item in (item for item in items if item["set"] == name):
            why = rb.explain_title(item["text"], **options)
            item["titles"][maker] = why.title or ""
            item["confidences"][maker] = getattr(why, "confidence", None)


def print_scores(items: list[Item], grades: dict[tuple[int, str], str]) -> None:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    chances: dict[str, dict[bool, list[float]]] = defaultdict(lambda: {True: [], False: []})
    for number, item in enumerate(items):
        lettered = letters(item["text"], item["titles"].values())
        for maker, title in item["titles"].items():
            grade = grades[number, lettered[title]]
            for group in (item["set"], item["set"].partition("/")[0]):
                counts[group, maker][grade] += 1
            if (confidence := item["confidences"].get(maker)) is not None:
                chances[maker][grade == "A"].append(confidence)
    print(f"{'':48}{'acceptable':>12}{'weak':>12}{'broken':>12}")
    for (group, maker), own in sorted(counts.items()):
        shares = "".join(f"{100 * own[grade] / own.total():12.1f}" for grade in "AWB")
        print(f"{group:32}{maker:16}{shares}")
    for maker, own in chances.items():
        wins = [(good > bad) + (good == bad) / 2 for good in own[True] for bad in own[False]]
        every = own[True] + own[False]
        logits = logit(np.clip(every, 0.005, 0.995))[:, None]
        fitted = LogisticRegression(C=100).fit(logits, np.arange(len(every)) < len(own[True]))
        print(
            f"confidence of {maker}: AUC {sum(wins) / len(wins):.2f}, mean "
            f"{sum(every) / len(every):.2f}, acceptable {len(own[True]) / len(every):.2f}; "
            f"its logit wants a slope of {fitted.coef_[0, 0]:.2f} and {fitted.intercept_[0]:+.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder that holds titles/ and titles-users/")
    parser.add_argument("titles", type=Path)
    parser.add_argument("answers", type=Path, nargs="*")
    parser.add_argument("--as", dest="maker")
    parser.add_argument("--learn", action="store_true", help="with a model of each users' set")
    parser.add_argument("--seed", type=int, default=0, help="draws another sample")
    options = parser.parse_args()
    is_drawn = options.titles.exists()
    items = (
        json.loads(options.titles.read_text()) if is_drawn else sample(options.data, options.seed)
    )
    if options.maker:
        add_titles(items, options.maker, options.data, options.learn)
        options.titles.write_text(json.dumps(items))
    elif options.answers:
        print_scores(items, read_answers(options.answers))
    else:
        for number, item in enumerate(items):
            print_item(number, item["text"], item["titles"].values())


if __name__ == "__main__":
    main()
