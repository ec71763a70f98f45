"""Print the weights of a headline's confidence, for rust/core/src/titles/confidence.rs.

Each folder has documents and truth.jsonl. A row has `file`, `title`, and fair variants in `also`.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import rubricate as rb
from common import features, json_lines
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict


def letters(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold()))


def headlines(folder: Path) -> Iterator[dict[str, Any]]:
    for row in json_lines((folder / "truth.jsonl").read_bytes()):
        if not row.get("title"):
            continue
        why = rb.explain_title((folder / row["file"]).read_bytes(), title_max_length=None)
        if why.title and why.rule == "stated":
            is_right = letters(why.title) in map(letters, [row["title"], *row.get("also", [])])
            is_page = ".htm" in row["file"]
            yield {"stated": why.stated, "is_page": is_page, "is_right": is_right}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    rows = [row for folder in parser.parse_args().folders for row in headlines(folder)]
    inputs = np.array(json_lines(features("\n".join(map(json.dumps, rows)).encode(), "headlines")))
    right, model = [row["is_right"] for row in rows], LogisticRegression(max_iter=1000)
    folds = KFold(10, shuffle=True, random_state=0)
    left_out = cross_val_predict(model, inputs, right, cv=folds, method="predict_proba")[:, 1]
    print(f"AUC on {len(rows)} left-out documents: {roc_auc_score(right, left_out):.2f}")
    model.fit(inputs, right)
    print(np.round([*model.coef_[0], *model.intercept_], 2).tolist())


if __name__ == "__main__":
    main()
