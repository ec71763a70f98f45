"""How near the main content of pages comes to their truth."""

import re
from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

from page_labels import shingles

Page = dict[str, Any]

UNSPACED = "\u3040-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")


def report(pages: list[Page]) -> str:
    """Of pages that have their main content as `text`."""
    by_type = defaultdict(list)
    for page in pages:
        if "type" in page:
            by_type[page["type"]].append(word_f1(page))
    figures = {name: fmean(each) for name, each in sorted(by_type.items())}
    figures["types"] = fmean(figures.values())
    figures["all"] = fmean(score for each in by_type.values() for score in each)
    untyped = [page for page in pages if "type" not in page]
    figures["bodies"] = shingle_f1([page for page in untyped if "body" in page])
    figures["passages"] = passage_f1([page for page in untyped if "body" not in page])
    return ", ".join(f"{name} {figure:.1f}" for name, figure in figures.items())


def word_f1(page: Page) -> float:
    ours, true = (Counter(WORD.findall(page[key].lower())) for key in ("text", "body"))
    return 200 * (ours & true).total() / (ours.total() + true.total())


def shingle_f1(pages: list[Page]) -> float:
    counts = [[Counter(shingles(page[key])) for key in ("text", "body")] for page in pages]
    precision = fmean((ours & true).total() / ours.total() for ours, true in counts)
    recall = fmean((ours & true).total() / true.total() for ours, true in counts)
    return 200 * precision * recall / (precision + recall)


def passage_f1(pages: list[Page]) -> float:
    """Over the passages to keep and to drop."""
    wanted, leaked = [], 0
    for page in pages:
        packed = "".join(page["text"].split())
        wanted += ["".join(passage.split()) in packed for passage in page["with"]]
        leaked += sum("".join(passage.split()) in packed for passage in page["without"])
    return 200 * sum(wanted) / (sum(wanted) + len(wanted) + leaked)
