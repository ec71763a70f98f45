"""Fits the two forests that find a page's main content."""

import argparse
import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import lightgbm
import numpy as np
from common import ROOT, WEIGHTS, json_lines
from page_labels import labels, peer_texts, shingles
from page_variants import shortened, without_names
from sklearn.model_selection import GroupKFold
from trafilatura.utils import decode_file

Page = dict[str, Any]

# These three are as in forest.rs.
DEPTH = 4
SPLITS = 2**DEPTH - 1
SCORE_UNIT = 128
FIRST_TREES = 70
SECOND_TREES = 80
FOLDS = 5
VARIANT_WEIGHT = 0.3
# These features may only raise a score, or only lower it, which carries over to other sites.
RAISING = re.compile(
    r"bytes|group_(credit|prose|mass)|slot_(prose|mass)|shared_with_(top|core)|in_(code|lead)"
    r"|is_headline|\w*belief(_before|_after)?"
)
LOWERING = re.compile(
    r"in_(furniture|comment|related|sharing|side|menu|footer|byline|author|caption|promotion"
    r"|notice|form|hidden)|(group_|parent_)?(links|controls|linked_headings)|belief_below_best"
)
SETTINGS = {
    "objective": "cross_entropy",
    "max_depth": DEPTH,
    "num_leaves": 2**DEPTH,
    "learning_rate": 0.15,
    "feature_fraction": 0.3,
    "min_sum_hessian_in_leaf": 10,
    "lambda_l2": 30,
    "boost_from_average": False,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 0,
    "verbose": -1,
}


def core(command: str, rows: list[dict[str, Any]]) -> bytes:
    run = ["cargo", "run", "--quiet", "--profile=training", "--bin=page_features", "--", command]
    lines = "".join(json.dumps(row) + "\n" for row in rows)
    return subprocess.check_output(run, input=lines.encode(), cwd=ROOT)


def given_scores(command: str, pages: list[Page], scores: list[np.ndarray]) -> list[Any]:
    rows = [
        {"html": page["html"], "scores": own.tolist()}
        for page, own in zip(pages, scores, strict=True)
    ]
    return json_lines(core(command, rows))


def read_pages(folder: Path) -> list[Page]:
    pages = json_lines((folder / "truth.jsonl").read_bytes())
    for page in pages:
        page["html"] = decode_file((folder / page["file"]).read_bytes())
        if "body" not in page:
            page["peers"] = peer_texts(page["html"])
    return pages


def with_looks(pages: list[Page]) -> list[Page]:
    seen = json_lines(core("looks", [{"html": page["html"]} for page in pages]))
    return [
        page | found | {"looks": np.array(found["looks"], np.int8)}
        for page, found in zip(pages, seen, strict=True)
        if found["lines"]
    ]


def labelled(pages: list[Page]) -> list[Page]:
    """The pages and their variants, with the features, labels and weights of their lines."""
    pages, variants = with_looks(pages), []
    for page in pages:
        likely, weights = labels(page, page["runs"])
        page.update(labels=likely[page["lines"]], weights=weights[page["lines"]], site=site(page))
        known = dict(zip(page["runs"], zip(likely, weights, strict=True), strict=True))
        article = [run for run, (label, _) in known.items() if label > 0.5]
        for markup in without_names(page["html"]), shortened(page["html"], article):
            variants.append({"html": markup, "site": page["site"], "known": known})
    variants = with_looks(variants)
    for page in variants:
        found = [page["known"].get(page["runs"][at], (0, 0)) for at in page["lines"]]
        likely, weights = np.transpose(found)
        page.update(labels=likely, weights=VARIANT_WEIGHT * weights)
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
    return np.concatenate([features, thresholds, leaves.clip(-127, 127)]).astype(np.int8)


@cache
def directions() -> list[int]:
    names = core("names", []).decode().split()
    return [bool(RAISING.fullmatch(name)) - bool(LOWERING.fullmatch(name)) for name in names]


def fit_forest(pages: list[Page], inputs: str, trees: int) -> np.ndarray:
    x, y, weights = (
        np.concatenate([page[key] for page in pages]) for key in (inputs, "labels", "weights")
    )
    settings = SETTINGS | {"monotone_constraints": directions()[: x.shape[1]]}
    model = lightgbm.train(settings, lightgbm.Dataset(x, y, weight=weights), trees)
    return np.array([full_tree(tree["tree_structure"]) for tree in model.dump_model()["tree_info"]])


def scores(forest: np.ndarray, rows: np.ndarray) -> np.ndarray:
    trees, lines = np.arange(len(forest))[:, None], np.arange(len(rows))
    nodes = np.zeros((len(forest), len(rows)), int)
    for _ in range(DEPTH):
        is_over = rows[lines, forest[trees, nodes]] > forest[trees, SPLITS + nodes]
        nodes = 2 * nodes + 1 + is_over
    return forest[trees, SPLITS + nodes].sum(axis=0)


def with_company(pages: list[Page], first_scores: list[np.ndarray]) -> list[Page]:
    company = given_scores("company", pages, first_scores)
    return [
        page | {"both": np.hstack([page["looks"], np.array(own, np.int8)])}
        for page, own in zip(pages, company, strict=True)
    ]


def fit(pages: list[Page]) -> tuple[np.ndarray, np.ndarray]:
    """The second forest learns from first scores of unseen sites, as it will meet them in use."""
    unseen, first_scores = [], []
    for fitted, held in folds(pages):
        forest = fit_forest(fitted, "looks", FIRST_TREES)
        unseen += held
        first_scores += [scores(forest, page["looks"]) for page in held]
    second = fit_forest(with_company(unseen, first_scores), "both", SECOND_TREES)
    return fit_forest(pages, "looks", FIRST_TREES), second


def main_texts(pages: list[Page], first: np.ndarray, second: np.ndarray) -> list[str]:
    pages = with_company(pages, [scores(first, page["looks"]) for page in pages])
    choices = given_scores("choice", pages, [scores(second, page["both"]) for page in pages])
    return [
        "\n".join(np.array(page["runs"], object)[kept])
        for page, kept in zip(pages, choices, strict=True)
    ]


def report(pages: list[Page], texts: list[str]) -> str:
    """F1 over the shingles of the full bodies, and over the passages to keep and to drop."""
    shares, wanted, leaked = [], [], 0
    for page, text in zip(pages, texts, strict=True):
        if "body" in page:
            ours, true = Counter(shingles(text)), Counter(shingles(page["body"]))
            shares.append([(ours & true).total() / whole.total() for whole in (ours, true)])
        elif "with" in page:
            packed = "".join(text.split())
            wanted += ["".join(passage.split()) in packed for passage in page["with"]]
            leaked += sum("".join(passage.split()) in packed for passage in page["without"])
    precision, recall = np.mean(shares, axis=0)
    body = 200 * precision * recall / (precision + recall)
    passages = 200 * sum(wanted) / (sum(wanted) + len(wanted) + leaked)
    return f"body {body:.1f}, passages {passages:.1f}"


def validate(pages: list[Page]) -> None:
    unseen, texts = [], []
    for fitted, held in folds(pages):
        unseen += held
        texts += main_texts(held, *fit(fitted))
    print("on unseen sites:", report(unseen, texts))


def write(pages: list[Page]) -> None:
    first, second = fit(pages)
    numbers = bytes([len(first)]) + first.tobytes() + second.tobytes()
    (WEIGHTS / "main_content.bin").write_bytes(core("header", []) + numbers)
    print("on the fitted pages:", report(pages, main_texts(pages, first, second)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with truth.jsonl and its files")
    parser.add_argument("--validate", action="store_true", help="cross-validate; write nothing")
    args = parser.parse_args()
    pages = labelled(read_pages(args.data))
    if args.validate:
        validate(pages)
    else:
        write(pages)


if __name__ == "__main__":
    main()
