import errno
import json
import signal
import sys
import time
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pytest
import rubricate as rb
from helpers import PROSE, pdf, python, saved, write
from pandas.testing import assert_frame_equal
from rubricate.corpus.output.parts import PartWriter

PIPELINE = rb.Pipeline(
    [rb.Parse(), rb.TitleGenerator(to_field="title"), rb.TextBetween("The ", " ", to_field="word")]
)


def big_table(rows=600):
    """About seven parts."""
    frame = pd.DataFrame(
        {
            "reference": [f"d{i % 9}/{i}" for i in range(rows)],
            "content": [f"No {i}. " + PROSE * 1100 for i in range(rows)],
        }
    )
    frame.to_json("in.jsonl", orient="records", lines=True)
    return frame


def test_a_folder_with_a_bad_file_opens_in_every_reader():
    write("site/a.html", f"<p>{PROSE}</p>")
    write("site/b.pdf", b"%PDF-broken")
    write("site/c.pdf", pdf(["Tides turn."]))
    report = PIPELINE.run("site", to="out")
    assert (report.documents, report.failed, report.failures.reference[0]) == (3, 1, "b.pdf")
    frame = pd.read_parquet("out")
    assert frame.title.fillna("").tolist() == [rb.title(PROSE), "", "Tides turn."]
    assert frame.content[1] == b"%PDF-broken"
    assert len(pl.read_parquet("out")) == len(duckdb.read_parquet("out/*.parquet")) == 3
    with pytest.raises(rb.RubricateError, match=r"b\.pdf"):
        PIPELINE.run("site", to="strict", on_error="raise")


@pytest.mark.parametrize("to", ["out", "out.parquet"])
def test_other_columns_are_kept_as_they_were(to):
    frame = pd.DataFrame(
        {
            "body": [PROSE, None],
            "n": pd.array([1, None], "Int64"),
            "kind": pd.Categorical(["a", "b"]),
            "day": pd.to_datetime(["2031-01-02", None], utc=True),
        },
        pd.Index(["x", "y"], name="id"),
    )
    frame.to_parquet("in.parquet")
    PIPELINE.run("in.parquet", to, content="body")
    assert_frame_equal(pd.read_parquet(to)[list(frame)], pd.read_parquet("in.parquet"))


def test_json_lines_output_reads_back_as_the_same_bytes():
    contents = ["<p>Café</p>".encode(), "Café".encode("cp1252"), pdf(["Tides turn."]), b""]
    for number, content in enumerate(contents):
        write(f"site/{number}", content)
    rb.Pipeline().run("site", "out.jsonl")
    assert rb.read_documents("out.jsonl").content.tolist() == contents
    assert "<p>Café</p>" in Path("out.jsonl").read_text(encoding="utf-8")


def test_an_empty_table_gives_its_columns():
    assert PIPELINE.run(write("in.csv", "content\n"), "out", keep_content=False).documents == 0
    assert "title" in pd.read_parquet("out")


@pytest.mark.parametrize("to", ["out", "out.jsonl"])
def test_finished_changed_and_foreign_outputs(to):
    write("site/a.txt", PROSE)
    PIPELINE.run("site", to)
    assert PIPELINE.run("site", to).already_done
    with pytest.raises(rb.RubricateError, match="another pipeline"):
        rb.Parse().run("site", to)
    write("site/b.txt", PROSE)
    assert rb.Parse().run("site", to, overwrite=True).documents == 2
    with pytest.raises(rb.RubricateError, match="already holds something else"):
        PIPELINE.run("site", write("mine.parquet", "x"))
    with pytest.raises(rb.RubricateError, match="holds the source"):
        PIPELINE.run("site", "site", overwrite=True)


def test_an_output_that_was_edited_is_named():
    PIPELINE.run(write("in.csv", "content\na"), "out.parquet")
    write("out.parquet", "edited")
    with pytest.raises(rb.RubricateError, match="changed after it was written"):
        PIPELINE.run("in.csv", "out.parquet")


def test_outputs_inside_the_source_are_not_read():
    write("site/a.txt", PROSE)
    assert [rb.SaveDocument("site/raw").run("site", "site/out").documents for _ in range(2)] == [
        1,
        1,
    ]


def test_a_full_disk_resumes(monkeypatch):
    frame = big_table(300)
    real, calls = PartWriter.write, []

    def write_until_full(self, table):
        calls.append(len(table))
        if len(calls) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(self, table)

    monkeypatch.setattr(PartWriter, "write", write_until_full)
    with pytest.raises(rb.RubricateError, match=r"No space left.*resumes"):
        PIPELINE.run("in.jsonl", "out")
    assert PIPELINE.run("in.jsonl", "out").parts_skipped == 2
    assert pd.read_parquet("out").reference.tolist() == frame.reference.tolist()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_kills_and_interrupts_lose_nothing():
    frame = big_table()
    pipeline = rb.Pipeline([rb.SaveDocument("raw"), rb.TitleGenerator(strategy="frequency")])
    pipeline.to_file("p.json")
    for part, stop in [(0, signal.SIGKILL), (2, signal.SIGINT), (4, signal.SIGKILL)]:
        child = python(
            "import rubricate as rb; rb.Pipeline.from_file('p.json').run('in.jsonl', 'out')"
        )
        while child.poll() is None and not Path(f"out/part-{part:06}.parquet").exists():
            time.sleep(0.002)
        child.send_signal(stop)
        child.communicate()
        assert all(len(data) > 1100 * len(PROSE) for data in saved("raw").values())
    assert pipeline.run("in.jsonl", "out").parts_skipped >= 5
    assert pd.read_parquet("out").reference.tolist() == frame.reference.tolist()
    assert saved("raw") == dict(
        zip(frame.reference, frame.content.str.encode("utf-8"), strict=True)
    )


def test_a_report_sends_no_escapes_to_a_terminal():
    write("in.jsonl", json.dumps({"reference": "a\x1b[2J\x9b", "content": 5}))
    assert r"a\x1b[2J\x9b: in.jsonl, line 1" in repr(PIPELINE.run("in.jsonl", "out"))


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_small_tables_share_a_part(suffix):
    Path("tables").mkdir()
    for number in range(20):
        frame = pd.DataFrame({"content": [f"Berth {number} is free."]})
        getattr(frame, f"to_{suffix}")(f"tables/{number:02}.{suffix}", index=False)
    assert rb.TitleGenerator().run("tables", to="out").parts_written == 1
    assert pd.read_parquet("out").content.tolist() == [f"Berth {n} is free." for n in range(20)]
