"""Tables of other libraries than pandas, and streams of documents."""

import itertools
import random
from collections import UserList
from functools import partial

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import rubricate as rb

PIPELINE = rb.Pipeline(
    [
        rb.TextBetween("<b>", "</b>", to_field="bold"),
        rb.Parse(),
        rb.TitleGenerator(to_field="title"),
    ]
)
DATA = {"content": ["<h1>Dues</h1><b>May</b>", None, "Tides turn."], "n": [1, 2, 3]}


def rows(table):
    return table.to_dicts() if isinstance(table, pl.DataFrame) else table.to_pylist()


@pytest.mark.parametrize("make", [pl.DataFrame, pa.table, pa.record_batch])
def test_any_table_gives_what_pandas_gives_also_twice(make):
    expected = pa.table(rb.enrich(pd.DataFrame(DATA), PIPELINE)).to_pylist()
    once = rb.enrich(make(DATA), PIPELINE)
    assert type(once) is type(make(DATA))
    assert rows(once) == rows(rb.enrich(once, PIPELINE)) == expected
    assert rb.enrich(make(DATA)[:0], PIPELINE).schema == once.schema


def test_what_is_no_table_is_refused():
    with pytest.raises(rb.RubricateError, match="LazyFrame"):
        rb.enrich(pl.DataFrame(DATA).lazy(), PIPELINE)


def test_text_functions_inside_polars_and_on_any_sequence():
    lazy = pl.DataFrame(DATA).lazy().select(pl.col("content").map_batches(rb.title, pl.String))
    titles = ["Dues", None, "Tides turn."]
    assert lazy.collect().to_series().to_list() == rb.title(UserList(DATA["content"])) == titles


@pytest.mark.parametrize(
    "function", [rb.sentences, rb.plain_text, partial(rb.between, start="<b>", end="</b>")]
)
def test_polars_can_call_every_text_function(function):
    mapped = pl.DataFrame(DATA).select(pl.col("content").map_batches(function))
    assert mapped.to_series().to_list() == function(DATA["content"])


def test_a_stream_gives_what_its_documents_give():
    rng = random.Random(1)
    contents = ["", "Tides [turn].", b"<h1>Dues</h1><b>May</b>", "<p>a &lt;b&gt;c", b"\0\1"]
    documents = [
        rb.Document(
            rng.choice(contents), rng.choice([None, "a.html"]), {rng.choice(["bold", "k"]): "x"}
        )
        for _ in range(100)
    ]
    documents += [rb.Parse()(document) for document in documents[:30]]
    steps = rb.Pipeline(
        [PIPELINE, rb.Function(str.upper, "up", from_field="k", restrict_to={"title": "Dues"})]
    )
    assert list(steps.pipe(iter(documents))) == [steps(document) for document in documents]


def test_an_endless_stream_is_read_lazily():
    numbers = itertools.count()
    results = PIPELINE.pipe(rb.Document(f"Boat {number}.") for number in numbers)
    assert [next(results).metadata["title"] for _ in range(2)] == [["Boat 0."], ["Boat 1."]]
    assert next(numbers) == 3


def test_the_documents_before_a_failure_come_out():
    documents = [rb.Document(text, text) for text in ["1", "2", "x", "4"]]
    handler, seen = rb.Function(int, "n"), []
    with pytest.raises(rb.RubricateError, match=r"document \('x'\)"):
        seen.extend(document.content for document in handler.pipe(documents))
    assert seen == ["1", "2"]
    recorded = handler.pipe(documents, on_error="record")
    assert ["rubricate.error" in one.metadata for one in recorded] == [False, False, True, False]


def test_copies_are_not_saved_to_a_url():
    with pytest.raises(rb.RubricateError, match=r"save_dir.*URL such as s3://") as raised:
        rb.SaveDocument("s3://key:secret@bucket/raw")
    assert "secret" not in str(raised.value)
