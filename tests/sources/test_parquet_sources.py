import datetime as dt
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import rubricate as rb
from helpers import write


def store(path, columns, **options):
    pq.write_table(pa.table(columns), write(path, ""), **options)


def through_a_run(source):
    rb.Pipeline().run(source, "out")
    return pd.read_parquet("out")


both_ways = pytest.mark.parametrize("read", [rb.read_documents, through_a_run])


@both_ways
def test_nullable_integers_in_one_file_and_floats_in_another(read):
    pd.DataFrame({"content": ["a"], "x": pd.array([1], "Int64")}).to_parquet("a.parquet")
    pd.DataFrame({"content": ["b"], "x": [1.5]}).to_parquet("b.parquet")
    assert read("*.parquet").x.tolist() == [1, 1.5]


@both_ways
@pytest.mark.parametrize("kind", [pa.string_view(), pa.dictionary(pa.int32(), pa.string())])
def test_text_in_two_layouts(read, kind):
    if kind == pa.string_view() and int(pa.__version__.split(".")[0]) < 21:
        pytest.skip("this pyarrow writes no views to Parquet")
    store("s/0.parquet", {"content": pa.array(["a"], kind)})
    store("s/1.parquet", {"content": ["b"]})
    assert read("s").content.tolist() == ["a", "b"]


@both_ways
def test_partitions_are_unquoted_text(read):
    store("s/my%20key=0%2F07/0.parquet", {"content": ["a"]})
    store("s/my%20key=__HIVE_DEFAULT_PARTITION__/0.parquet", {"content": ["b"]})
    assert read("s")["my key"].fillna("none").tolist() == ["0/07", "none"]


@both_ways
def test_a_nullable_partition_column(read):
    frame = pd.DataFrame({"content": list("ab"), "year": pd.array([1, 2], "Int64")})
    frame.to_parquet("s", partition_cols=["year"])
    assert read("s").year.tolist() == ["1", "2"]


@both_ways
def test_an_index_is_not_made_up_for_partitions(read):
    index = pd.RangeIndex(10, 13, name="id")
    frame = pd.DataFrame({"content": list("abc"), "year": [2, 1, 2]}, index)
    frame.to_parquet("s", partition_cols=["year"])
    assert read("s").content.to_dict() == {0: "b", 1: "a", 2: "c"}


@both_ways
def test_a_stored_index_of_two_types(read):
    pd.DataFrame({"content": ["a"]}, pd.Index([7], "int32", name="id")).to_parquet("a.parquet")
    pd.DataFrame({"content": ["b"]}, pd.Index([3], "int64", name="id")).to_parquet("b.parquet")
    assert read("*.parquet").content.to_dict() == {7: "a", 3: "b"}


@both_ways
def test_a_file_written_in_chunks(read):
    frame = pd.DataFrame({"content": list("ab")}, pd.RangeIndex(2, name="id"))
    table = pa.Table.from_pandas(frame)
    with pq.ParquetWriter("a.parquet", table.schema) as writer:
        writer.write_table(table)
        writer.write_table(table)
    assert read("a.parquet").content.tolist() == list("abab")


def test_a_writers_own_folders_are_left_out():
    for name in ("s/0.parquet", "s/_temporary/0/0.parquet", "s/_delta_log/0.checkpoint.parquet"):
        store(name, {"content": [name]})
    write("s/_delta_log/0.json", "{}")
    assert rb.read_documents("s").content.tolist() == ["s/0.parquet"]
    assert len(rb.read_documents(["s/_temporary", "s/0.parquet"])) == 2


def test_an_int96_timestamp_keeps_its_value():
    until = dt.datetime(9999, 12, 31)
    columns = {"content": ["a"], "until": [until]}
    store("a.parquet", columns, use_deprecated_int96_timestamps=True, store_schema=False)
    rb.Pipeline().run("a.parquet", "out.parquet")
    assert pq.read_table("out.parquet")["until"].to_pylist() == [until]


BROKEN = pa.array([b"a", b"\xff"]).view(pa.string())


@pytest.mark.parametrize(
    "column",
    [
        pa.ListArray.from_arrays([0, 1, 2], BROKEN),
        pa.StructArray.from_arrays([BROKEN], ["name"]),
        pa.DictionaryArray.from_arrays(pa.array([0, 1], pa.int32()), BROKEN),
    ],
    ids=["list", "struct", "dictionary"],
)
def test_bad_bytes_at_any_depth_fail_their_row(column):
    store("a.parquet", {"reference": ["x", "y"], "content": ["a", "b"], "tags": column})
    assert rb.Pipeline().run("a.parquet", "out").failures.reference.tolist() == ["y"]


def test_a_number_that_the_common_type_would_round_fails_its_row():
    store("s/0.parquet", {"content": ["a", "b"], "n": [1, 2**60 + 1]})
    store("s/1.parquet", {"content": ["c"], "n": [0.5]})
    frame = rb.read_documents("s", on_error="record")
    assert frame["rubricate.error"].notna().tolist() == [False, True, False]
    assert str(2**60 + 1) in frame["rubricate.error"][1]


@pytest.mark.parametrize("damaged", [0, 1])
def test_a_damaged_row_group_fails_its_own_rows(damaged):
    store("a.parquet", {"content": list("abcdef")}, row_group_size=2, use_dictionary=False)
    page = pq.read_metadata("a.parquet").row_group(damaged).column(0).data_page_offset
    with Path("a.parquet").open("r+b") as file:
        file.seek(page)
        file.write(b"\xff" * 12)
    frame = through_a_run("a.parquet")
    assert frame.content.fillna("-").sum() == ["--cdef", "ab--ef"][damaged]
    assert f"a.parquet, row group {damaged} cannot" in frame["rubricate.error"][2 * damaged]
