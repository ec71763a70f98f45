"""Outputs in format 1 open, and go on."""

import hashlib
import json
import os
import shutil
from functools import partial
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import saved, write
from rubricate.steps.description import identify
from stops import stopped_at_each_step
from stored_format1 import FINISHED, HALF_FINISHED, MODIFIED_NS, PIPELINE, make_source, stored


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
    assert report.documents == len(rows)
    assert PIPELINE.run("in", to, keep_content=False).already_done


def test_a_gap_that_workers_left_is_filled_in_order():
    restore("half", "parquet", "out")
    Path("out/part-000000.parquet").unlink()
    PIPELINE.run("in", "out", keep_content=False)
    assert read("out").reference.tolist() == [f"r{row}" for row in range(8)]


def as_format_1(to, description, source):
    """Puts format 1's state in place of the present one, for an unfinished JSON Lines folder."""

    def fingerprint(*items):
        texts = (json.dumps(item, sort_keys=True) for item in items)
        return hashlib.sha256("".join(texts).encode()).hexdigest()[:20]

    settings = fingerprint(description, "content", "reference", None, None, "jsonl", True)
    status = Path(source).stat()
    files = fingerprint([source, status.st_size, status.st_mtime_ns])
    shutil.rmtree(f"{to}/_rubricate")
    write(f"{to}/_rubricate/job-1-{settings}-{files}", "")


def test_a_part_with_garbled_content_is_done_again():
    PIPELINE.run(write("in.csv", "reference,content\na,Köln\n"), "out", format="jsonl")
    part = Path("out/part-000000.jsonl")
    write(part, part.read_text(encoding="utf-8").replace("Köln", "KÃ¶ln"))
    as_format_1("out", identify([PIPELINE]), "in.csv")
    PIPELINE.run("in.csv", "out", format="jsonl")
    assert rb.read_documents("out").content.tolist() == ["Köln"]


def test_the_strategy_that_was_the_default_may_be_named():
    write("in.csv", "reference,content\na,Dues rise.\n")
    rb.TitleGenerator().run("in.csv", "out", format="jsonl")
    as_format_1("out", identify([rb.TitleGenerator()]), "in.csv")
    assert (
        rb.TitleGenerator(strategy="sentence").run("in.csv", "out", format="jsonl").documents == 1
    )


def test_an_output_from_a_norconex_3_file_goes_on():
    write("in.csv", "reference,content\na,<p>Dues rise.</p>\n")
    before = rb.Pipeline([rb.Parse(), rb.TitleGenerator(max_read_size=10_000)])
    before.run("in.csv", "out", format="jsonl")
    as_format_1("out", identify(before.handlers), "in.csv")
    now = rb.Pipeline.from_string(
        '<postParseHandlers><handler class="TitleGeneratorTagger"/></postParseHandlers>'
    )
    now.run("in.csv", "out", format="jsonl")
    assert rb.read_documents("out")["document.generatedTitle"].tolist() == ["Dues rise."]


def test_an_option_that_format_1_lacked_may_be_added():
    restore("half", "stray-quotes", "out")
    assert PIPELINE.run("in", "out", keep_content=False, quoting="none").documents == 10


def bold(to):
    frame = read(to)
    assert frame.reference.is_unique
    return {name: cell[0] for name, cell in zip(frame.reference, frame.bold, strict=True)}


BOLD = {f"r{row}": str(row) for row in range(8)}


@pytest.mark.parametrize("state", ["finished", "half"])
def test_an_added_file_at_every_kill(state):
    restore(state, "files", "out")
    os.utime(next(Path("out/_rubricate").glob("job-*")), ns=(MODIFIED_NS, MODIFIED_NS))
    os.utime(write("in/new", "<b>new</b>"), ns=(MODIFIED_NS + 10**9,) * 2)
    run = partial(PIPELINE.run, "in", "out", keep_content=False)
    for _ in stopped_at_each_step(run):
        assert run().documents == 9
        assert bold("out") == BOLD | {"new": "new"}


@pytest.mark.parametrize("state", ["finished", "half"])
def test_changed_and_gone_files_at_every_kill(state):
    restore(state, "files", "out")
    for row in range(1, 8):
        write(f"in/r{row}", f"<b>{row}</b>")
    write("in/r1", "<b>changed</b>")
    Path("in/r0").unlink()
    run = partial(PIPELINE.run, "in", "out", keep_content=False)
    for _ in stopped_at_each_step(run):
        assert run().gone == 1
        assert bold("out") == BOLD | {"r1": "changed"}
    assert run(prune=True).documents == 7


def test_the_rows_of_a_table_that_is_gone_stay_until_they_are_pruned():
    restore("finished", "jsonl", "out.jsonl")
    Path("in/a.jsonl").unlink()
    write("in/b.jsonl", json.dumps({"reference": "r1", "content": "<b>changed</b>", "year": 2031}))
    PIPELINE.run("in", "out.jsonl", keep_content=False)
    assert bold("out.jsonl") == BOLD | {"r1": "changed"}
    assert all("year" in json.loads(line) for line in Path("out.jsonl").read_bytes().splitlines())
    PIPELINE.run("in", "out.jsonl", keep_content=False, prune=True)
    assert bold("out.jsonl") == {"r1": "changed"}


def test_a_newer_format_is_refused():
    restore("half", "files", "out")
    job = next(Path("out/_rubricate").glob("job-*"))
    job.rename(job.with_name(job.name.replace("job-1", "job-99")))
    with pytest.raises(rb.RubricateError, match="newer rubricate"):
        PIPELINE.run("in", "out", keep_content=False)
