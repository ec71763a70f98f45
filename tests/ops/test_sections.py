"""Markers as the sections of filings, reports and a model's answers need them."""

import gzip
import itertools
import random
import re
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
import rubricate as rb
from helpers import ROOT

FILING = "Item 1A 4 Item 1B 9\nItem 1A Storms may close the port. Item 1B None. Item 1A 7 Item 1B"
FLAGS = ("inclusive", "overlap", "nearest", "or_end", "strip")


def naive_pairs(text, start, end, overlap, nearest, or_end):
    at = 0
    while (opening := text.find(start, at)) >= 0:
        closing = text.find(end, opening + len(start)) if end else -1
        if closing < 0 and not or_end:
            return
        closing, after = (len(text),) * 2 if closing < 0 else (closing, closing + len(end))
        while nearest and (later := text.find(start, opening + len(start), closing)) >= 0:
            opening = later
        yield opening, opening + len(start), closing, after
        at = opening + len(start) if overlap else closing if or_end else after


def naive(text, start, end, inclusive, overlap, nearest, or_end, strip):
    pairs = naive_pairs(text, start, end, overlap, nearest, or_end or end is None)
    values = [text[a:d] if inclusive else text[b:c] for a, b, c, d in pairs]
    return [value.strip() for value in values] if strip else values


def test_agrees_with_a_naive_search():
    rng = random.Random(26)
    pieces = ["#", "##", "# a", "a", "é", " ", "\n", "😀"]
    for _ in range(3000):
        start, end = rng.choice(pieces), rng.choice([*pieces, None])
        text = "".join(rng.choices(pieces, k=rng.choice([4, 20, 200])))
        options = {flag: rng.random() < 0.4 for flag in FLAGS}
        values = naive(text, start, end, **options)
        assert rb.between(text, start, end, **options) == values, (text, start, end, options)
        picks = {
            "first": values[:1],
            "last": values[-1:],
            "longest": sorted(values, key=len, reverse=True)[:1],
        }
        for pick, value in picks.items():
            assert rb.between(text, start, end, **options, **{pick: True}) == next(
                iter(value), None
            )
        spans = rb.between(text, start, end, spans=True, **options)
        assert [text[left:right] for left, right in spans] == values
        assert rb.highlight(text, start, end, **options).spans == spans


def test_many_starts_and_much_space_do_not_run_away():
    text = "[" * 200_000 + " " * 200_000 + "x" + " " * 200_000
    for flags in itertools.combinations(FLAGS, 2):
        options = dict.fromkeys(flags, True)
        assert "x" in rb.between(text, "[", None, longest=True, **options)


@pytest.mark.parametrize(
    ("pick", "value"), [("first", "4"), ("last", "7"), ("longest", "Storms may close the port.")]
)
def test_one_value_is_picked_through_every_interface(pick, value):
    options = {"strip": True, pick: True}
    step = rb.TextBetween("Item 1A", "Item 1B", to_field="risks", **options)
    assert pd.DataFrame({"content": [FILING]}).rb.enrich(step).risks.tolist() == [value]
    assert pd.Series([FILING]).rb.between("Item 1A", "Item 1B", **options).tolist() == [value]
    shown = rb.highlight(FILING, "Item 1A", "Item 1B", **options)
    assert (shown.values, shown.unmatched) == ([value], [])
    assert value in shown._repr_html_()


@pytest.mark.parametrize("format", ["yaml", "json", "xml"])
def test_no_end_is_the_end_of_the_text_in_files_too(format):
    pipeline = rb.Pipeline([rb.TextBetween("Log: ", None, to_field="log", last=True)])
    assert rb.Pipeline.from_string(pipeline.to_string(format)) == pipeline
    assert pipeline("Log: no wind").metadata == {"log": ["no wind"]}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rb.between("a", "a", ""), "^end: a marker cannot be empty.*None"),
        (lambda: rb.TextBetween("a", to_field="x"), "^end: this option is needed"),
        (lambda: rb.between("a", "a", "b", first=True, last=True), "^last: .*only one"),
        (lambda: rb.Regex("(a)"), "^to_field: .*groups"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(rb.RubricateError, match=message):
        call()


def test_one_row_a_value():
    series = pd.Series(["[a] [bc]", None, "[é]"], index=["x", "y", "z"])
    rows = [("x", "a", 1, 2), ("x", "bc", 5, 7), ("z", "é", 1, 2)]
    assert list(series.rb.between("[", "]", explode=True).itertuples()) == rows
    assert list(series.rb.between("[", "]", last=True, explode=True).itertuples()) == rows[1:]


@pytest.mark.parametrize("suffix", ["pdf", "docx"])
@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_the_text_of_a_binary_file_is_searched(suffix, packed):
    data = packed(next((ROOT / "examples/documents").glob(f"*.{suffix}")).read_bytes())
    expected = rb.between(rb.plain_text(data), " ", " ")
    assert len(expected) > 3
    assert rb.between(data, " ", " ") == rb.highlight(data, " ", " ").values == expected
    assert rb.between([data, " a ", b"\x89PNG\0"], " ", " ") == [expected, ["a"], None]
    steps = [rb.TextBetween(" ", " ", to_field="x"), rb.Regex("(?s) (?P<y>.*?) ")]
    frame = pd.DataFrame({"content": [data]}).rb.enrich(steps)
    assert list(frame) == ["content", "x", "y"]
    assert frame.x.tolist() == frame.y.tolist() == [expected]


def test_a_compressed_page_keeps_its_tags():
    Path("a.html.gz").write_bytes(gzip.compress("<title>Café</title><p>Dues".encode()))
    assert rb.between(Path("a.html.gz"), "<title>", "</title>") == ["Café"]


def test_named_groups_are_the_columns_of_str_extract():
    rng = random.Random(3)
    pattern = r"(?P<berth>\d+)(?:,(?P<boat>[ab]*))?(x)?"
    texts = pd.Series(["".join(rng.choices("12,ab x", k=8)) for _ in range(300)])
    frame = texts.to_frame("content").rb.enrich(rb.Regex(pattern, first=True))
    for name in ("berth", "boat"):
        assert (
            frame[name].fillna("-").tolist()
            == texts.str.extract(pattern)[name].fillna("-").tolist()
        )
    boats = [[m["boat"] for m in re.finditer(pattern, t) if m["boat"] is not None] for t in texts]
    assert texts.to_frame("content").rb.enrich(rb.Regex(pattern)).boat.tolist() == boats


def test_a_value_that_is_no_utf8_fails_its_row():
    raw = pa.array([b"<p>Dues</p>" + b" " * 300, b"<p>Caf\xe9</p>" + b" " * 300])
    texts = raw.view(pa.string())
    assert rb.between(texts, "<p>", "</p>", on_error="ignore").to_pylist() == [["Dues"], None]
    with pytest.raises(rb.RubricateError, match=r"row 1: .*not valid UTF-8"):
        rb.between(texts, "<p>", "</p>")
