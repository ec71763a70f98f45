"""Outputs in format 1 open, and go on."""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import saved, write
from stored_outputs import FINISHED, HALF_FINISHED, PIPELINE, make_source, stored

KEPT_PARTS = {"files": 2, "csv": 2, "jsonl": 2, "parquet": 2, "stray-quotes": 1, "spark": 2}


def restore(state, name, to):
    make_source(name)
    shutil.copytree(stored(state, name, to), ".", dirs_exist_ok=True)


def read(to):
    return pd.read_json(to, lines=True) if to.endswith("jsonl") else pd.read_parquet(to)


@pytest.mark.parametrize(("name", "to"), FINISHED)
def test_a_finished_output_is_left_as_it_is(name, to):
    restore("finished", name, to)
    before = saved(".")
    report = PIPELINE.run("in", to, keep_content=False)
    assert (report.already_done, report.documents) == (True, 8)
    assert saved(".") == before
    with pytest.raises(rb.RubricateError, match="another pipeline"):
        PIPELINE.run("in", to)


@pytest.mark.parametrize(("name", "to"), HALF_FINISHED)
def test_a_half_finished_output_ends_with_each_row_once(name, to):
    restore("half", name, to)
    report = PIPELINE.run("in", to, keep_content=False)
    rows = range({"stray-quotes": 10, "readme": 9}.get(name, 8))
    frame = read(to)
    assert frame.reference.tolist() == [f"r{row}" for row in rows]
    assert [list(bold) for bold in frame.bold] == [[str(row)] for row in rows]
    assert report.parts_skipped == KEPT_PARTS.get(name, 0)
    assert PIPELINE.run("in", to, keep_content=False).already_done


def test_a_gap_that_workers_left_is_filled():
    restore("half", "parquet", "out")
    Path("out/part-000000.parquet").unlink()
    assert PIPELINE.run("in", "out", keep_content=False).parts_skipped == 1
    assert read("out").reference.tolist() == [f"r{row}" for row in range(8)]


@pytest.mark.parametrize(("stored_text", "kept"), [("Köln", 1), ("KÃ¶ln", 0)])
def test_a_part_with_garbled_content_is_done_again(stored_text, kept):
    PIPELINE.run(write("in.csv", "reference,content\na,Köln\n"), "out", format="jsonl")
    part = Path("out/part-000000.jsonl")
    write(part, part.read_text(encoding="utf-8").replace("Köln", stored_text))
    Path("out/_rubricate/done-1").unlink()
    job = next(Path("out/_rubricate").glob("job-*"))
    job.rename(job.with_name(job.name.replace("job-2", "job-1")))
    assert PIPELINE.run("in.csv", "out", format="jsonl").parts_skipped == kept
    assert rb.read_documents("out").content.tolist() == ["Köln"]


def test_the_strategy_that_was_the_default_may_be_named():
    write("in.csv", "reference,content\na,Dues rise.\n")
    rb.TitleGenerator().run("in.csv", "out")
    job = next(Path("out/_rubricate").glob("job-*"))
    job.rename(job.with_name(re.sub(r"job-\d+", "job-1", job.name)))
    assert rb.TitleGenerator(strategy="sentence").run("in.csv", "out").already_done


def test_an_option_that_format_1_lacked_may_be_added():
    restore("half", "stray-quotes", "out")
    assert PIPELINE.run("in", "out", keep_content=False, quoting="none").documents == 10


def test_a_half_finished_output_of_other_input_is_refused():
    restore("half", "files", "out")
    write("in/new", "x")
    with pytest.raises(rb.RubricateError, match="input that has changed"):
        PIPELINE.run("in", "out", keep_content=False)


def test_a_newer_format_is_refused():
    restore("half", "files", "out")
    job = next(Path("out/_rubricate").glob("job-*"))
    job.rename(job.with_name(job.name.replace("job-1", "job-99")))
    with pytest.raises(rb.RubricateError, match="newer rubricate"):
        PIPELINE.run("in", "out", keep_content=False)
