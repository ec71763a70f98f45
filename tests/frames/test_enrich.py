import datetime as dt
import pickle
import random
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import rubricate as rb
from helpers import pdf
from pandas.testing import assert_frame_equal

PIPELINE = rb.Pipeline(
    [
        rb.TextBetween("<title>", "</title>", to_field="title", first=True, clean=True),
        rb.TextBetween("<b>", "</b>", to_field="bold"),
        rb.Parse(),
        rb.TitleGenerator(to_field="title", on_set="optional"),
    ]
)
PAGES = [b"<title>A &amp; B</title><p><b>x</b></p>", b"<title> </title><p>Dues rise.</p>", None]


def cells(column):
    return [item if isinstance(item, str | list) else None for item in column]


@pytest.mark.parametrize(
    "index", [[5, 5, 0], pd.MultiIndex.from_tuples([("a", 1), ("a", 1), ("b", 0)])]
)
def test_the_frame_comes_back_as_it_was_with_new_columns(index):
    frame = pd.DataFrame({"content": PAGES, "n": [1, 2, 3]}, index)
    before = frame.copy()
    enriched = frame.rb.enrich(PIPELINE)
    assert cells(enriched.title) == ["A & B", "Dues rise.", None]
    assert cells(enriched.bold) == [["x"], [], None]
    assert cells(enriched.text) == ["x", "Dues rise.", None]
    assert_frame_equal(enriched[["content", "n"]], before)
    enriched.iloc[0, 1] = 9
    assert_frame_equal(frame, before)


def test_types_do_not_depend_on_the_data():
    frame = pd.DataFrame({"content": PAGES})
    full = frame.rb.enrich(PIPELINE)
    for part in (frame[:0], frame[2:], frame[1:2]):
        assert part.rb.enrich(PIPELINE).dtypes.equals(full.dtypes)
    assert cells(pd.DataFrame({"content": [np.nan]}).rb.enrich(PIPELINE).bold) == [None]


def test_parquet_round_trip_and_a_second_enrichment():
    pd.DataFrame({"content": PAGES}).rb.enrich(PIPELINE).to_parquet("out.parquet")
    again = pd.read_parquet("out.parquet").rb.enrich(
        [rb.TextBetween("<p>", "<", to_field="bold", on_set="append"), rb.Parse()]
    )
    assert cells(again.bold) == [["x", ""], ["Dues rise."], None]
    assert "text_parsed" not in again


def test_a_field_that_each_branch_sets_once_holds_strings():
    title = rb.TitleGenerator(to_field="title")
    flow = rb.If(
        rb.TextCondition("year", "2031"),
        title,
        rb.TextBetween("[", "]", to_field="title", first=True),
    )
    frame = pd.DataFrame({"content": ["One [a]", "Two [b]"], "year": [2031, 2032], "any": [{}, 1]})
    assert cells(frame.rb.enrich(flow).title) == ["One [a]", "b"]
    assert cells(frame.rb.enrich([flow, title]).title) == [["One [a]"] * 2, ["b", "Two [b]"]]


def test_matchers_see_the_reference_and_the_content_type():
    frame = pd.DataFrame({"reference": ["a.md", "b"], "content": ["One.", "<p>Two.</p>"]})
    for restriction, expected in [
        ({"document.reference": re.compile(r".*\.md")}, ["One.", None]),
        ({"document.reference": []}, [None, None]),
        ({"document.contentType": "text/html"}, [None, "Two."]),
    ]:
        enriched = frame.rb.enrich(
            rb.TitleGenerator(to_field="t", restrict_to=restriction, strategy="frequency")
        )
        assert (cells(enriched.t), list(enriched)) == (expected, ["reference", "content", "t"])


def test_a_frame_gives_what_its_documents_give():
    rng = random.Random(1)

    def step(depth=0):
        options = {
            "to_field": rng.choice("ab"),
            "on_set": rng.choice(["append", "prepend", "replace", "optional"]),
        }
        test = rng.choice(
            [rb.BlankCondition("a"), rb.TextCondition("b", "x"), ~rb.TextCondition("a")]
        )
        return rng.choice(
            [
                lambda: rb.TitleGenerator(**options, field_matcher=rng.choice([None, "a"])),
                lambda: rb.TextBetween("[", "]", **options, first=rng.random() < 0.5),
                lambda: rb.TextBetween("[", "]", **options, field_matcher="b", restrict_to=test),
                lambda: rb.If(test, step(1), step(1)),
            ][: 4 - depth]
        )()

    for _ in range(80):
        pipeline = rb.Pipeline([step() for _ in range(3)])
        texts = ["", " ", "x", "[x] [y]", "[[z]] w"]
        frame = pd.DataFrame(
            {
                "content": rng.choices(texts, k=5),
                "a": rng.choices([*texts, None], k=5),
                "b": [rng.choices(texts, k=rng.randrange(3)) for _ in range(5)],
            }
        )
        enriched = frame.rb.enrich(pipeline)
        for row in range(5):
            before, after = (
                {
                    name: [cell] if isinstance(cell, str) else cell
                    for name in "ab"
                    if (cell := cells(table[name])[row]) not in (None, [])
                }
                for table in (frame, enriched)
            )
            assert pipeline(rb.Document(frame.content[row], metadata=before)).metadata == after


def test_failures_raise_or_are_recorded():
    frame = pd.DataFrame(
        {"reference": ["a.pdf", "b.pdf"], "content": [b"%PDF-broken", pdf(["Fine."])]}, ["x", "y"]
    )
    with pytest.raises(rb.RubricateError, match=r"row 'x' \('a.pdf'\): the file is damaged"):
        frame.rb.enrich(PIPELINE)
    enriched = frame.rb.enrich(PIPELINE, on_error="record")
    assert cells(enriched.title) == [None, "Fine."]
    assert enriched["rubricate.error"].notna().tolist() == [True, False]
    again = enriched.rb.enrich(rb.TitleGenerator(), on_error="record")
    assert again["rubricate.error"].notna().tolist() == [True, False]
    mended = enriched.assign(content="Mended.").rb.enrich(PIPELINE, on_error="record")
    assert mended["rubricate.error"].isna().all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"content": "bodi"}, "no column 'bodi'; did you mean body"),
        ({"content": "n"}, "column 'n' holds int64, not text"),
        ({"content": "body", "reference": "url"}, "reference: there is no column 'url'"),
        ({"content": "twice"}, "several columns named 'twice'"),
        ({"content": "body", "on_error": "skip"}, "on_error: got 'skip'"),
        ({"content": "body", "pipeline": "importer.yaml"}, "importer.yaml"),
        ({"pipeline": rb.TitleGenerator(from_field="bdy")}, "field: there is no column 'bdy'"),
        (
            {"content": "body", "pipeline": rb.Copy("bdy", "x")},
            "no column 'bdy'; did you mean body",
        ),
        ({"content": "body", "pipeline": rb.TitleGenerator(to_field="body")}, "content column"),
    ],
)
def test_mistakes(options, message):
    frame = pd.DataFrame([["a", 1, "x", "y"]], columns=["body", "n", "twice", "twice"])
    with pytest.raises(rb.RubricateError, match=message):
        frame.rb.enrich(**{"pipeline": PIPELINE} | options)


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ([True, False], "true"),
        ([2031, 2032], "2031"),
        ([20310000000, 5], "20310000000"),
        ([dt.date(2031, 5, 1), dt.date(2031, 5, 2)], "2031-05-01"),
        ([dt.datetime(2031, 5, 1), dt.datetime(2031, 5, 1, 8)], "2031-05-01"),
        ([dt.datetime(2031, 5, 1, 8, 30), dt.datetime(2031, 5, 1)], "2031-05-01 08:30:00"),
        ([dt.datetime(2031, 5, 1, 0, 0, 0, 250000), dt.datetime.now()], "2031-05-01 00:00:00.25"),
        ([dt.timedelta(hours=1), dt.timedelta(0)], "1:00:00"),
    ],
)
def test_a_value_matches_as_its_text_whatever_its_column_is(cells, text):
    for column in (pd.Series(cells), pd.Series([cells[0], None]), pd.Series(cells, dtype=object)):
        frame = pd.DataFrame({"content": "Dues rise.", "x": column})
        titled = frame.rb.enrich(rb.TitleGenerator(to_field="t", restrict_to={"x": text}))
        assert titled.t.notna().tolist() == [True, False]


def test_a_condition_may_give_a_value_in_place_of_its_text():
    only = rb.TitleGenerator(to_field="t", restrict_to={"public": True})
    frame = pd.DataFrame({"content": "Dues rise.", "public": [True, None]})
    assert frame.rb.enrich(only).t.notna().tolist() == [True, False]


def test_restrict_to_copies_no_content():
    frame = pd.DataFrame({"content": ["x" * 100_000] * 100, "n": range(100)})
    frame = frame.astype({"content": pd.ArrowDtype(pa.large_string())})[1:]
    seen = []
    probe = rb.Function(
        lambda text: seen.append(pa.total_allocated_bytes()), "y", restrict_to={"n": [*range(90)]}
    )
    before = pa.total_allocated_bytes()
    frame.rb.enrich(probe)
    assert len(seen) == 89
    assert max(seen) - before < 100_000


@pytest.mark.parametrize("name", ["content", "reference", "note"])
def test_invalid_utf8_in_any_column_fails_its_row(name):
    broken = pa.array([b"Fine.", b"caf\xe9"]).view(pa.string())
    frame = pd.DataFrame({"content": "Dues.", "reference": ["a", "b"], "note": "x"})
    frame[name] = pd.arrays.ArrowExtensionArray(broken)
    steps = [rb.Parse(), rb.TitleGenerator(from_field="note")]
    errors = frame.rb.enrich(steps, on_error="record")["rubricate.error"]
    assert errors.notna().tolist() == [False, True]
    assert "utf-8" in errors[1].lower()


@pytest.mark.filterwarnings("ignore:.*infer_string")
def test_pandas_3_with_infer_string_off():
    with pd.option_context("future.infer_string", False):
        assert rb.title(pd.Series(["Dues rise."])).tolist() == ["Dues rise."]


def test_handlers_are_values():
    assert pickle.loads(pickle.dumps(PIPELINE)) == PIPELINE
    assert len({rb.Parse(), rb.Parse(), rb.Parse(label="x")}) == 2
    assert eval(repr(PIPELINE), {name: getattr(rb, name) for name in dir(rb)}) == PIPELINE
    with pytest.raises(rb.RubricateError, match="immutable"):
        PIPELINE.handlers[0].label = "x"
    with pytest.raises(rb.RubricateError, match="did you mean to_field"):
        rb.TextBetween("a", "b", tofield="x")


def test_a_document_is_not_changed():
    document = rb.Document("Dues rise.", metadata={"t": ["Old"]})
    assert rb.TitleGenerator(to_field="t")(document).metadata == {"t": ["Old", "Dues rise."]}
    assert document.metadata == {"t": ["Old"]}
