"""Sentences, titles and weights are the same on every processor, bit for bit.

The expected values are what the code gave, and not what a reader would. After a refit or a change
of the rules, `PYTHONPATH=tests python tests/ops/test_golden.py` writes them anew: review the
difference.
"""

import json

import pytest
import rubricate as rb
from helpers import ROOT, read_cases

CASES = read_cases("golden")
STRATEGIES = ["auto", "sentence", "phrase", "frequency"]


def sentences(text):
    return [list(span) for span in rb.sentence_spans(text)]


def heading(text):
    why = rb.explain_title(text, "sentence", detect_heading=True)
    return why.title if why.rule == "heading" else None


def ranking(text, strategy):
    why = rb.explain_title(text, strategy)
    # JSON keeps every bit of a float.
    weights = [[candidate.start, candidate.end, candidate.weight] for candidate in why.candidates]
    return {"title": why.title, "rule": why.rule, "weights": weights}


@pytest.fixture(params=CASES, ids=lambda case: case["name"])
def case(request):
    return request.param


def test_sentences(case):
    assert sentences(case["text"]) == case["sentences"]


def test_heading(case):
    assert heading(case["text"]) == case["heading"]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_title_and_weights(case, strategy):
    assert ranking(case["text"], strategy) == case[strategy]
    assert rb.title(case["text"], strategy) == case[strategy]["title"]


def record():
    lines = []
    for case in CASES:
        text = case["text"]
        found = {"sentences": sentences(text), "heading": heading(text)}
        found |= {strategy: ranking(text, strategy) for strategy in STRATEGIES}
        lines.append(json.dumps(case | found, ensure_ascii=False) + "\n")
    (ROOT / "tests/cases/golden.jsonl").write_bytes("".join(lines).encode())


if __name__ == "__main__":
    record()
