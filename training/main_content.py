"""Fits the forest that finds a page's main content."""

import argparse
import re
from collections.abc import Iterator
from itertools import compress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import lightgbm
import numpy as np
from common import WEIGHTS, json_lines
from page_core import ask, names, table
from page_labels import labels, past_the_cut, weights
from page_scores import report
from page_variants import shortened, without_names
from sklearn.model_selection import GroupKFold
from trafilatura.utils import decode_file

Page = dict[str, Any]

# These three are as in forest.rs.
DEPTH = 4
SPLITS = 2**DEPTH - 1
SCORE_UNIT = 128
TREES = 240
FOLDS = 5
VARIANT_WEIGHT = 0.2
# What counts where the truth may have been cut short, lest the forest learn to drop late posts.
CUT_WEIGHT = 0.2
# English articles are half of the typed pages, and would drown the rest. The pages without
# a type are articles in many languages.
TYPE_WEIGHTS = {"article": 0.5, None: 1.0}
# These features may only raise a score, or only lower it, which carries over to other sites.
RAISING = re.compile(
    r"bytes|group_(credit|prose)|slot_prose|shared_with_top|in_(code|lead)|is_headline"
)
LOWERING = re.compile(
    r"in_(furniture|comment|related|sharing|side|menu|footer|byline|author|caption|promotion"
    r"|notice|form|hidden|filter)|(group_|parent_)?(links|controls)|is_repeat"
)
SETTINGS = {
    "objective": "cross_entropy",
    "max_depth": DEPTH,
    "num_leaves": 2**DEPTH,
    "learning_rate": 0.15,
    "extra_trees": True,
    "feature_fraction": 0.4,
    "min_sum_hessian_in_leaf": 10,
    "lambda_l2": 60,
    "boost_from_average": False,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 2,
    "seed": 0,
    "verbose": -1,
}


def read_pages(folder: Path) -> list[Page]:
    rows = json_lines((folder / "truth.jsonl").read_bytes())
    return [
        row | {"html": decode_file((folder / row["file"]).read_bytes())}
        for row in rows
        if "body" in row or ("with" in row and "type" not in row)
    ]


def with_looks(pages: list[Page]) -> list[Page]:
    seen = (page | ask("read", page["html"]) for page in pages)
    return [page | {"looks": table(page["looks"])} for page in seen]


def labelled(pages: list[Page]) -> list[Page]:
    """The pages and their variants, with the features, labels and weights of their lines."""
    pages, variants = with_looks(pages), []
    for page in pages:
        likely, sureness = labels(page, page["runs"])
        counts = sureness * weights(page["runs"], likely) * TYPE_WEIGHTS.get(page.get("type"), 1)
        page.update(labels=likely[page["lines"]], weights=counts[page["lines"]], site=site(page))
        if "type" in page and page["lines"]:
            page["weights"][past_the_cut(page)] *= CUT_WEIGHT
        known = dict(zip(page["runs"], zip(likely, counts, strict=True), strict=True))
        markups = [without_names(page["html"])]
        if page.get("type") in TYPE_WEIGHTS:
            article = [run for run, (label, _) in known.items() if label > 0.5]
            markups.append(shortened(page["html"], article))
        variants += [{"html": markup, "site": page["site"], "known": known} for markup in markups]
    variants = with_looks(variants)
    for page in variants:
        found = [page["known"].get(page["runs"][at], (0, 0)) for at in page["lines"]]
        likely, counts = np.reshape(found, (-1, 2)).T
        page.update(labels=likely, weights=VARIANT_WEIGHT * counts)
    return pages + variants


def site(page: Page) -> str:
    """Pages without an address are grouped by the end of their text, where a site signs."""
    if "url" not in page:
        return page["runs"][-1]
    address = page["url"][page["url"].rfind("http") :]
    return (urlsplit(address).hostname or address).removeprefix("www.")


def folds(pages: list[Page]) -> Iterator[tuple[list[Page], list[Page]]]:
    splitter = GroupKFold(FOLDS, shuffle=True, random_state=0)
    for fitted, held in splitter.split(pages, groups=[page["site"] for page in pages]):
        yield [pages[at] for at in fitted], [pages[at] for at in held]


def full_tree(root: dict[str, Any]) -> np.ndarray:
    """Each split's feature, each split's threshold and each leaf, with early leaves repeated."""
    nodes = [root]
    for at in range(SPLITS):
        nodes += [nodes[at].get(side, nodes[at]) for side in ("left_child", "right_child")]
    features = [node.get("split_feature", 0) for node in nodes[:SPLITS]]
    thresholds = np.floor([node.get("threshold", 0) for node in nodes[:SPLITS]])
    leaves = np.round([SCORE_UNIT * node["leaf_value"] for node in nodes[SPLITS:]])
    return np.concatenate([features, thresholds, leaves.clip(-127, 127)]).astype(np.int16)


def directions() -> list[int]:
    return [bool(RAISING.fullmatch(name)) - bool(LOWERING.fullmatch(name)) for name in names()]


def fit(pages: list[Page]) -> np.ndarray:
    x, y, counts = (
        np.concatenate([page[key] for page in pages]) for key in ("looks", "labels", "weights")
    )
    settings = SETTINGS | {"monotone_constraints": directions()}
    model = lightgbm.train(settings, lightgbm.Dataset(x, y, weight=counts), TREES)
    return np.array([full_tree(tree["tree_structure"]) for tree in model.dump_model()["tree_info"]])


def scores(forest: np.ndarray, rows: np.ndarray) -> list[int]:
    trees, lines = np.arange(len(forest))[:, None], np.arange(len(rows))
    nodes = np.zeros((len(forest), len(rows)), int)
    for _ in range(DEPTH):
        is_over = rows[lines, forest[trees, nodes]] > forest[trees, SPLITS + nodes]
        nodes = 2 * nodes + 1 + is_over
    return forest[trees, SPLITS + nodes].sum(axis=0).tolist()


def with_texts(pages: list[Page], forest: np.ndarray) -> Iterator[Page]:
    """The real pages among `pages`, each with the text that the forest gives."""
    for page in pages:
        if "file" in page:
            kept = ask("choice", page["number"], scores(forest, page["looks"]))
            yield page | {"text": "\n".join(compress(page["runs"], kept))}


def validate(pages: list[Page]) -> None:
    unseen = [page for fitted, held in folds(pages) for page in with_texts(held, fit(fitted))]
    print("on unseen sites:", report(unseen))


def write(pages: list[Page]) -> None:
    forest = fit(pages)
    file = bytes(ask("header")) + forest.astype(np.uint8).tobytes()
    (WEIGHTS / "main_content.bin").write_bytes(file)
    print("on the fitted pages:", report(list(with_texts(pages, forest))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="folders with truth.jsonl and its files")
    parser.add_argument("--validate", action="store_true", help="cross-validate; write nothing")
    args = parser.parse_args()
    pages = labelled([page for folder in args.data for page in read_pages(folder)])
    if args.validate:
        validate(pages)
    else:
        write(pages)


if __name__ == "__main__":
    main()
