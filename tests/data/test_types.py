"""In a table, numbers and truth values stay what they are. A matcher and a document see text."""

import datetime as dt
import decimal
import json
import random

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import rubricate as rb
from helpers import write

COUNT = rb.Function(len, to_field="n")
LOADS = rb.Function(json.loads, to_field="x")
FRAME = pd.DataFrame({"content": ["Dues rise.", "Fog."]})
LONG = 2**60 + 1


def of_json(*texts):
    return rb.enrich(pa.table({"content": list(texts)}), LOADS)["x"].to_pylist()


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
def test_numbers_add_up(make):
    table = make(FRAME.to_dict("list"))
    assert rb.enrich(table, COUNT)["n"].sum() == 14
    assert rb.enrich(table, rb.Function(lambda text: len(text) / 4, "n"))["n"].sum() == 3.5
    assert rb.enrich(table, rb.Constant("n", 2))["n"].sum() == 4


def test_a_truth_value_selects_rows():
    enriched = FRAME.rb.enrich(rb.Function(lambda text: "Fog" in text, "foggy"))
    assert enriched[enriched.foggy].content.tolist() == ["Fog."]


def test_a_gap_leaves_whole_numbers_whole():
    enriched = pd.DataFrame({"content": [str(LONG), None]}).rb.enrich(LOADS)
    assert enriched.x.tolist() == [LONG, pd.NA]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["1", "2.5"], [1.0, 2.5]),
        (["[1, null]", "2"], [[1], [2]]),
        (["1", '"a"', "true"], ["1", "a", "true"]),
        (["1", "true"], ["1", "true"]),
        ([str(LONG), "0.5"], [str(LONG), "0.5"]),
        ([str(10**30)], [str(10**30)]),
    ],
)
def test_values_that_no_one_type_holds_become_text(texts, expected):
    assert repr(of_json(*texts)) == repr(expected)


def test_numpy_and_decimal_results_are_numbers():
    vectors = FRAME.rb.enrich(rb.Function(lambda text: np.ones(2, np.float32), "x")).x
    assert vectors.tolist() == [[1.0, 1.0]] * 2
    fees = FRAME.rb.enrich(rb.Function(lambda text: decimal.Decimal("1.50"), "x")).x
    assert fees.sum() == 3


def test_a_matcher_and_a_document_see_text():
    steps = rb.Pipeline([COUNT, rb.Constant("short", True, restrict_to={"n": "4"})])
    assert FRAME.rb.enrich(steps).short.tolist() == [pd.NA, True]
    documents = [rb.Document("Fog.")] * 3
    for result in (steps(documents[0]), *steps.pipe(documents)):
        assert result.metadata == {"n": ["4"], "short": ["true"]}


@pytest.mark.parametrize(
    "column",
    [
        pa.array([1, None]),
        pa.array([0.5, 2.0], pa.float32()),
        pa.array([dt.datetime(2031, 5, 1), None], pa.timestamp("ms", "UTC")),
        pa.array([[1.5], []]),
        pa.array([[[1], [2]], None]),
        pa.array([{"berth": 5}, None]),
        pa.array([[{"text": "Dues", "page": 1}, {"text": "Tides", "page": None}], []]),
        pa.array([[("a", 1)], None], pa.map_(pa.string(), pa.int64())),
    ],
    ids=lambda column: str(column.type),
)
def test_a_copied_or_renamed_column_keeps_its_type(column):
    table = pa.table({"content": ["a", "b"], "old": column})
    steps = rb.Pipeline([rb.Copy("old", "copy"), rb.Rename("old", "new")])
    pq.write_table(table, "in.parquet")
    steps.run("in.parquet", "out.parquet")
    expected = [cell or None for cell in column.to_pylist()]
    for result in (rb.enrich(table, steps), pq.read_table("out.parquet")):
        for name in ("copy", "new"):
            assert result[name].type == column.type
            assert [cell or None for cell in result[name].to_pylist()] == expected
    assert table.to_pandas().rb.enrich(steps).new.notna()[0]


def test_text_that_joins_numbers_makes_them_text():
    frame = FRAME.assign(n=[7, 8])
    assert frame.rb.enrich(rb.Function(len, "n", on_set="append")).n.tolist() == [[7, 10], [8, 4]]
    assert frame.rb.enrich(rb.Constant("n", "x", restrict_to={"n": 7})).n.tolist() == ["x", "8"]


def test_a_constant_keeps_its_type_in_a_file():
    pipeline = rb.Pipeline([rb.Constant({"a": 7, "b": [0.5, 1], "c": False, "d": "7"})])
    read = rb.Pipeline.from_string(pipeline.to_string("xml"))
    assert repr(FRAME.rb.enrich(read).iloc[0, 1:].to_dict()) == repr(
        {"a": 7, "b": [0.5, 1.0], "c": False, "d": "7"}
    )


@pytest.mark.parametrize("to", ["out", "out.parquet", "out.jsonl"])
def test_a_run_in_many_parts_gives_the_types_of_one_frame_and_calls_once(to):
    rng = random.Random(1)
    for case in range(25):
        texts = rng.choices(["null", "1", "2.5", "true", '"a"', "[1]", '["b"]', "[]"], k=3)
        for number, text in enumerate(texts):
            write(f"{case}/in/{number}.jsonl", json.dumps({"content": text}))
        calls = []
        step = rb.Function(lambda text, calls=calls: calls.append(text) or json.loads(text), "x")
        step.run(f"{case}/in", f"{case}/{to}")
        assert calls == texts
        if to.endswith("jsonl"):
            with open(f"{case}/{to}") as lines:  # noqa: PTH123
                found = [json.loads(line)["x"] for line in lines]
        else:
            found = pq.read_table(f"{case}/{to}")["x"].to_pylist()
        assert found == of_json(*texts), texts


def test_a_long_integer_survives_a_float_in_a_later_part():
    for name, text in [("a", str(LONG)), ("b", "0.5")]:
        write(f"in/{name}.csv", f"content\n{text}\n")
    LOADS.run("in", "out")
    assert pd.read_parquet("out").x.tolist() == [str(LONG), "0.5"]


@pytest.mark.filterwarnings("ignore:Data type alias")  # Dask expected a sum of strings.
def test_an_annotation_lets_dask_add_up_and_write_numbers():
    def lengths(text: str) -> list[int]:
        return [len(word) for word in text.split()]

    def length(text: str) -> int | None:
        return len(text)

    lazy = dd.from_pandas(FRAME, npartitions=2)
    assert lazy.rb.enrich(COUNT).compute(scheduler="sync").n.tolist() == [10, 4]
    enriched = lazy.rb.enrich([rb.Function(length, "n"), rb.Function(lengths, "each")])
    assert enriched.n.sum().compute(scheduler="sync") == 14
    enriched.to_parquet("out", compute_kwargs={"scheduler": "sync"})
    assert pq.read_table("out").select(["n", "each"]).to_pydict() == {
        "n": [10, 4],
        "each": [[4, 5], [4]],
    }
    assert enriched.compute(scheduler="sync").attrs == {}


@pytest.mark.parametrize("step", [rb.Rename("a", "b"), rb.Copy("a", "b")])
@pytest.mark.parametrize(
    "cells",
    [[b"\x89PNG\0\0", None], pd.period_range("2031-01", periods=2, freq="M"), [[1.0, None], []]],
)
def test_a_column_under_a_new_name_is_the_same_column(step, cells):
    frame = FRAME.assign(a=cells)
    pd.testing.assert_series_equal(frame.rb.enrich(step).b, frame.a, check_names=False)
    table = pa.table(frame)
    assert rb.enrich(table, step)["b"] == table["a"]


def test_structs_of_polars_are_read():
    frame = pl.DataFrame({"content": ["a", "b"], "a": [{"k": "x"}, None]})
    steps = [rb.Rename("a", "b"), rb.Function(len, "n", from_field="b")]
    assert rb.enrich(frame, steps).select("b", "n").rows() == [({"k": "x"}, 10), (None, None)]


def test_a_vector_keeps_its_places():
    vector = FRAME.rb.enrich(rb.Function(lambda _: np.array([1, np.nan, 2]), "v")).v[0]
    np.testing.assert_equal(vector, [1, np.nan, 2])


def test_numbers_of_numpy_are_numbers():
    def count(text) -> np.float32:
        return np.float32(len(text))

    steps = [rb.Function(count, "n"), rb.Constant("k", np.int32(3))]
    dd.from_pandas(FRAME, 2).rb.enrich(steps).to_parquet("out")
    assert pd.read_parquet("out")[["n", "k"]].to_numpy().tolist() == [[10, 3], [4, 3]]
