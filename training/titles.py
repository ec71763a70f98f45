"""Fit the title models' weights: python training/titles.py DATA [--validate]."""

import json
import re
import tempfile
from pathlib import Path

import numpy as np
from common import WEIGHTS, arguments, features, json_lines, read_set, write_weights
from network import INPUTS, UNFITTED, Group, fit

SETS = ["proposals_peps", "blogs_tech", "docs_tech", "law_de", "docs_ja"]
# Each stage's features come from the stages before it. The numbers weigh the ranking loss.
STAGES = {"words": 0.0, "sentences": 1.0, "phrases": 0.1}
DECAY = 1e-3
STEPS = 10_000


def opening_prose(rows: bytes) -> bytes:
    """Each document cut down to its first paragraphs of prose, like an abstract or a news item.

    The sets are long pages with subheadings, apart from the statutes. Without these copies the
    model learns that a short text is a statute.
    """
    lines = []
    for row in json_lines(rows):
        paragraphs = [
            p
            for p in re.split(r"\n\s*\n", row["text"])
            if re.fullmatch(r"\w.{60,}[.。]", p, re.DOTALL)
        ]
        kept = ""
        while paragraphs and len(kept) < 600:
            kept += paragraphs.pop(0) + "\n\n"
        if kept:
            lines.append(json.dumps({"title": row["title"], "text": kept}))
    return "\n".join(lines).encode()


def read_groups(rows: bytes, weights: Path, stage: str) -> list[Group]:
    """A document is drawn as often as its title has words, up to 12: most of these titles are
    labels of a few words, whereas a title should say what its document is about."""
    titles = [row["title"] for row in json_lines(rows)]
    records = np.frombuffer(features(rows, "titles", weights, stage), "<f4").reshape(-1, 2 + INPUTS)
    groups = []
    for document in np.split(records, np.flatnonzero(np.diff(records[:, 0])) + 1):
        words = re.findall(r"[ぁ-鿿]{1,3}|[^\sぁ-鿿]+", titles[int(document[0, 0])])
        groups += [Group(document[:, 2:], document[:, 1])] * min(len(words), 12)
    return groups


def fit_stages(sets: list[bytes], path: Path) -> None:
    networks = dict.fromkeys(STAGES, UNFITTED)
    write_weights(path, "titles", b"".join(networks.values()))
    copies = [opening_prose(rows) for rows in sets]
    for stage, ranking in STAGES.items():
        # A whole document is drawn twice as often as a shortened one.
        groups = 2 * [read_groups(rows, path, stage) for rows in sets]
        groups += [read_groups(rows, path, stage) for rows in copies]
        networks[stage] = fit(groups, ranking=ranking, steps=STEPS, decay=DECAY)
        write_weights(path, "titles", b"".join(networks.values()))


def main() -> None:
    options = arguments(__doc__)
    sets = {name: read_set(options.data, name) for name in SETS}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "titles.bin")
        if not options.validate:
            fit_stages(list(sets.values()), path)
            (WEIGHTS / path.name).write_bytes(path.read_bytes())
            return
        print(f"{'set left out':16}{'sentence':>10}{'phrase':>10}  and on its opening prose")
        scores = []
        for name, rows in sets.items():
            fit_stages([other for other in sets.values() if other is not rows], path)
            views = (
                json_lines(features(view, "scores", path)) for view in (rows, opening_prose(rows))
            )
            scores.append(100 * np.concatenate([np.mean(view, axis=0) for view in views]))
            print(f"{name:16}" + "".join(f"{score:10.1f}" for score in scores[-1]))
        print(f"{'mean':16}" + "".join(f"{score:10.1f}" for score in np.mean(scores, axis=0)))


if __name__ == "__main__":
    main()
