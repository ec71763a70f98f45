import multiprocessing
import signal
import sys
import threading
import time

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import rubricate as rb
from helpers import PROSE, python

TEXTS = ["Été [a]. Two [b].", None, "", "One"]
TITLES = ["Été [a].", None, None, "One"]
VALUES = [["a", "b"], None, [], []]
BYTES = [None if text is None else text.encode() for text in TEXTS]
COLUMNS = {
    "list": TEXTS,
    "nan": [np.nan if text is None else text for text in TEXTS],
    "bytes": BYTES,
    "mixed": [BYTES[0], pd.NA, "", "One"],
    "object": pd.Series(TEXTS, dtype=object),
    "default": pd.Series(TEXTS),
    "string": pd.Series(TEXTS, dtype="string[python]"),
    "string[pyarrow]": pd.Series(TEXTS, dtype="string[pyarrow]"),
    "ArrowDtype": pd.Series(TEXTS, dtype=pd.ArrowDtype(pa.string())),
    "category": pd.Series(TEXTS, dtype="category"),
    "byte series": pd.Series(BYTES),
    "array": pa.array(TEXTS),
    "view": pa.array(TEXTS, pa.string_view()),
    "binary": pa.array(BYTES),
    "sliced": pa.array(["x", *TEXTS, "y"], pa.large_string())[1:5],
    "sliced binary": pa.array([b"\xff", *BYTES, b"y"], pa.large_binary())[1:5],
    "chunked": pa.chunked_array([TEXTS[:1], [], TEXTS[1:]], pa.string()),
    "polars": pl.Series("text", TEXTS),
    "polars binary": pl.Series(BYTES),
    "polars category": pl.Series(TEXTS, dtype=pl.Categorical),
}


def items(column):
    if isinstance(column, pd.Series):
        return [item if isinstance(item, str | list) else None for item in column]
    if isinstance(column, pa.Array | pa.ChunkedArray):
        return column.to_pylist()
    return column if isinstance(column, list) else column.to_list()


def kind(column):
    return pa.Array if isinstance(column, pa.Array) else type(column)


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_same_kind_in_and_out(column):
    titles, values = rb.title(column), rb.between(column, "[", "]")
    assert kind(titles) is kind(values) is kind(column)
    assert (items(titles), items(values)) == (TITLES, VALUES)
    assert items(rb.sentences(column))[0] == ["Été [a].", "Two [b]."]
    assert items(rb.between(column, "[", "]", first=True)) == ["a", None, None, None]
    assert items(rb.plain_text(column)) == TEXTS


@pytest.mark.parametrize(
    "column",
    [
        pd.Series([np.nan] * 2),
        pd.Series([None] * 2),
        pa.nulls(2),
        pl.Series([None] * 2),
        [],
        pd.Series([], dtype=float),
        pa.chunked_array([], pa.string()),
    ],
)
def test_nothing_but_missing(column):
    assert items(rb.title(column)) == items(rb.sentence_spans(column)) == [None] * len(column)


def test_index_name_and_types():
    series = pd.Series(TEXTS, [7, 7, 2, 1], name="text")
    spans = series.rb.between("[", "]", spans=True)
    assert (spans.name, list(spans.index), spans.iloc[0]) == (
        "text",
        [7, 7, 2, 1],
        [(5, 6), (14, 15)],
    )
    assert series.rb.between("[", "]", spans=True, first=True).tolist() == [
        (5, 6),
        None,
        None,
        None,
    ]
    assert rb.between(TEXTS, "[", "]", spans=True, first=True) == [(5, 6), None, None, None]
    assert isinstance(series.rb.title().dtype, pd.StringDtype)
    assert isinstance(series.rb.sentences(dtype_backend="pyarrow").dtype, pd.ArrowDtype)


def test_lists_as_they_come_back_from_parquet():
    pd.DataFrame({"parts": [["[a] x. Y.", "[b]"], None, []]}).to_parquet("lists.parquet")
    parts = pd.read_parquet("lists.parquet").parts
    assert parts.rb.between("[", "]").tolist() == [["a", "b"], None, []]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pd.Series([1, 2], name="n").rb.title(), "column 'n' holds int64, not text"),
        (lambda: pd.Series(["a", 5], ["x", "y"]).rb.title(), "row 'y': 5 is not text"),
        (lambda: rb.title(["a", "b\ud800"]), "row 1: .*lone surrogate"),
        (lambda: rb.title([b"a", "b\ud800"]), "row 1: .*lone surrogate"),
        (lambda: rb.sentences("\ud800"), "lone surrogate"),
        (lambda: rb.plain_text("\ud800"), "lone surrogate"),
        (lambda: rb.between("a", "\ud800", "b"), "start: "),
        (lambda: rb.title(5), "got 5"),
        (lambda: rb.title(pd.DataFrame()), "one column"),
        (lambda: rb.title("a", detect_headings=True), "did you mean detect_heading"),
        (lambda: rb.title("a", title_max_length=[1]), "title_max_length: got"),
        (lambda: rb.title("a", title_max_length=10**30), "title_max_length"),
        (lambda: rb.title(["a"], dtype_backend="arrow"), "did you mean pyarrow"),
        (lambda: rb.between("a", None, "b"), "start: "),
        (lambda: rb.between("a", 1, "b"), "give a str, a compiled pattern"),
        (lambda: rb.set_threads(0), "set_threads: got 0"),
    ],
)
def test_errors_name_their_place(call, message):
    with pytest.raises(rb.RubricateError, match=message):
        call()


def test_an_arrow_column_is_not_copied():
    for column in (
        pa.array([PROSE * 100] * 1000),
        pa.array([PROSE.encode() * 100] * 1000, pa.large_binary()),
    ):
        pool = pa.proxy_memory_pool(before := pa.default_memory_pool())
        pa.set_memory_pool(pool)
        try:
            assert rb.between(column, "We", "on", first=True)[0].as_py() == " met "
        finally:
            pa.set_memory_pool(before)
        assert pool.max_memory() < column.nbytes / 100


def count_titles(_=None):
    return len(set(rb.title([PROSE * 20] * 500)))


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_pool_works_in_a_forked_child():
    rb.set_threads(2)
    assert count_titles() == 1
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(count_titles, range(4)).get(60) == [1] * 4


def test_other_threads_run_meanwhile():
    worker = threading.Thread(target=rb.title, args=[pa.array([PROSE * 40] * 10_000)])
    turns = 0
    worker.start()
    while worker.is_alive():
        turns += 1
        time.sleep(0.001)
    assert turns > 10


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_hours_of_work_and_a_bar_shows(threads):
    child = python(
        f"""
        import sys, pyarrow as pa, rubricate as rb
        rb.set_threads({threads})
        sys.stderr = sys.stdout
        sys.stderr.isatty = lambda: True
        chunk = pa.array([{PROSE!r} * 10_000] * 10)
        try:
            rb.title(pa.chunked_array([chunk] * 50_000), "frequency")
        except KeyboardInterrupt:
            print("stopped", rb.title(["Still works."] * 9999)[0])
        """
    )
    try:
        assert any("title" in line for line in child.stdout)
        child.send_signal(signal.SIGINT)
        assert "stopped Still works." in child.communicate(timeout=60)[0]
    finally:
        child.kill()
