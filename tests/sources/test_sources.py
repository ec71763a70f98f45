import json
import os
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import rubricate as rb
from helpers import write

ROWS = [
    {"reference": "007", "content": 'Café, "ouvert";\nfermé'},
    {"reference": "NA", "content": "b"},
]
CSV = 'reference,content\n007,"Café, ""ouvert"";\nfermé"\nNA,b\n'
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def separated(separator):
    return (
        CSV.replace("e,c", f"e{separator}c")
        .replace("7,", f"7{separator}")
        .replace("A,", f"A{separator}")
    )


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", CSV),
        ("a.CSV", CSV.encode("utf-8-sig")),
        ("a.csv", CSV.encode("cp1252")),
        ("a.tsv", separated("\t").encode("utf-16")),
        ("a.csv", "sep=;\n" + separated(";")),
        (
            "a.csv",
            "Content\n\n" + CSV.replace("reference,content", "Reference, CONTENT ") + ",\n\n",
        ),
        ("a.csv", separated(", ")),
        ("a.jsonl", JSONL),
        ("a.jsonl", ("\n" + JSONL.replace("\n", "\r\n\r\n")).encode("utf-16")),
        ("a.ndjson", JSONL.replace("content", "Content").encode("utf-8-sig")),
        ("a.jsonl.gz", pa.compress(JSONL.encode(), "gzip", asbytes=True)),
        ("a.jsonl.zst", pa.compress(JSONL.encode(), "zstd", asbytes=True)),
    ],
    ids=range(12),
)
def test_tables_as_people_save_them(name, data):
    assert rb.read_documents(write(name, data)).to_dict("records") == ROWS


def test_folders_and_globs():
    for name in ("site/b.html", "site/a/c.txt", "site/.git/x", "site/data.csv"):
        write(name, name)
    assert rb.read_documents("site").reference.tolist() == ["a/c.txt", "b.html", "data.csv"]
    assert rb.read_documents("site/**/*.txt").content.tolist() == [b"site/a/c.txt"]
    assert rb.read_documents("site", glob="*.html").reference.tolist() == ["b.html"]
    assert rb.read_documents("site/data.csv", source_format="files").content[0] == b"site/data.csv"


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_link_to_nothing():
    write("site/a", "x")
    Path("site/b").symlink_to("gone")
    with pytest.warns(UserWarning, match="links to nothing") as caught:
        assert len(rb.read_documents("site")) == 1
    assert caught[0].filename == __file__
    assert rb.Parse().run("site", "out").failures.reference.tolist() == ["b"]


def test_json_columns_keep_their_values_however_late_they_come():
    rows = [
        {"content": "a" * 9_000_000, "n": 1, "id": 1, "day": "2031-01-02"},
        {"content": "b", "n": 2.5, "id": "x", "tags": [{"k": 1}], "big": 2**70, "e": {}},
    ]
    write("in.jsonl", "\n".join(map(json.dumps, rows)))
    rb.Pipeline().run("in.jsonl", "out.jsonl")
    written = map(json.loads, Path("out.jsonl").read_bytes().splitlines())
    assert [{k: v for k, v in row.items() if v is not None} for row in written] == rows
    rb.Pipeline().run("in.jsonl", "out")
    assert pd.read_parquet("out").day[0] == "2031-01-02"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        (
            "a.jsonl",
            '{"content": "a"}\n{"content": "b\n{"content": "c"}',
            "line 2 is no valid JSON",
        ),
        ("a.jsonl", '{"content": "a"}\n{"content": 5}\n{"content": "c"}', "line 2 has no text"),
        ("a.csv", "n,content\n1,a\n2\n3,c", "line 3 ends before its content"),
        ("a.csv", "n,content\n1,a\n2,b,b\n3,c", "line 3 has 3 cells"),
        ("a.csv", 'n,content\n1,a\n2,"b\n3,c', "line 3 has a stray quote"),
    ],
)
def test_a_bad_line_spoils_only_itself(name, data, cause):
    frame = rb.read_documents(write(name, data), on_error="record")
    assert frame.content[::2].tolist() == ["a", "c"]
    assert cause in frame["rubricate.error"][1]
    with pytest.raises(rb.RubricateError, match=cause):
        rb.read_documents(name)


def test_parquet_files_with_partitions_other_columns_and_bad_bytes():
    for year, table in [
        (1, pa.table({"content": ["a"], "n": [1]})),
        (2, pa.table({"content": pa.array([b"\xff"]).view(pa.string())})),
    ]:
        pq.write_table(table, write(f"in/year={year}/p.parquet", ""))
    write("in/_SUCCESS", "")
    frame = rb.read_documents("in", on_error="record")
    assert (frame.year.tolist(), frame.n.isna().tolist()) == (["1", "2"], [False, True])
    assert "not valid UTF-8" in frame["rubricate.error"][1]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", "id,contents\n1,a", "no column 'content'.*did you mean contents"),
        ("a.csv", "id,kind,text\n1,nav,a\n2,content,b", "no column 'content'"),
        ("a.jsonl", '{"body": "a"}', "no column 'content'.*body"),
        ("a.parquet", "PAR1", "cannot be read as Parquet"),
        ("a.jsonl.gz", "plain", "a.jsonl.gz cannot be read"),
        ("a.csv", "content,x,x\n", "two columns named 'x'"),
    ],
)
def test_unusable_tables(name, data, message):
    with pytest.raises(rb.RubricateError, match=message):
        rb.read_documents(write(name, data))


def test_a_named_range_index_is_data():
    pd.DataFrame({"content": ["a", "b", "c"]}, pd.RangeIndex(101, 104, name="id")).to_parquet(
        "in.parquet", row_group_size=2
    )
    rb.Parse().run("in.parquet", "out")
    assert pd.read_parquet("out").content.to_dict() == {101: "a", 102: "b", 103: "c"}


def test_handlers_see_the_values_of_a_mixed_json_column():
    rows = [
        {"reference": 1, "content": "A.", "k": "en"},
        {"reference": "x", "content": "B.", "k": ["fr", "en"]},
        {"reference": "y", "content": "C.", "k": 5},
    ]
    write("in.jsonl", "\n".join(map(json.dumps, rows)))
    rb.SaveDocument("raw", restrict_to={"k": "en"}).run("in.jsonl", "out")
    assert rb.read_documents("raw").reference.tolist() == ["1", "x"]


def test_several_sources_keep_their_files_apart():
    write("s/a", "one")
    write("t/a", "two")
    assert rb.read_documents(["s", "s/../t"]).reference.tolist() == ["s/a", "t/a"]


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() == 0, reason="needs permissions")
def test_a_folder_that_cannot_be_read_is_a_failure():
    write("site/a", "x")
    Path("site/locked").mkdir(mode=0)
    assert rb.Parse().run("site", "out").failures.reference.tolist() == ["locked"]
    Path("site/locked").rmdir()


def test_no_source():
    with pytest.raises(rb.RubricateError, match="nowhere does not exist"):
        rb.read_documents("nowhere")
    with pytest.raises(rb.RubricateError, match="no file matches"):
        rb.read_documents("*.html")
