"""Outputs and save folders in format 2 open, and go on."""

from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import saved, write
from rubricate.corpus.output.records import Entries, Entry, Record
from rubricate.corpus.plan import Holdings
from rubricate.sources.listing import list_files
from rubricate.sources.options import SourceOptions
from rubricate.sources.pieces import Span
from stored_format2 import CASES, ROWS, SAVED, STATES, make_source, restore

TITLES = [f"Boat {row} sank." for row in ROWS]
PARSED = {"title": TITLES, "text": ["Own"] * 4, "text_parsed": TITLES}
APPENDED = {"mine": [["Mine", title] for title in TITLES]}
COUNTED = {"n": ["19"] * 4}
EXPECTED = {
    "parsed": PARSED,
    "one-file": PARSED,
    "own-columns": APPENDED | {"n": ["7"] * 4},
    "norconex": APPENDED,
    "function": COUNTED,
    "function-in-one-file": COUNTED,
    "two-sources": {"title": TITLES},
}


def run(name, version="1"):
    case = CASES[name]
    steps = [rb.Function(len, "n", version=version)] if "function" in name else case.steps
    return rb.Pipeline(steps).run(case.source, case.to)


def read(name):
    to = CASES[name].to
    frame = pd.read_parquet(to) if to == "out" else pd.read_json(to, lines=True, dtype=False)
    return frame.map(lambda cell: cell.tolist() if hasattr(cell, "tolist") else cell)


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("name", CASES)
def test_an_output_ends_with_each_row_once_and_all_rows_alike(name, state):
    make_source()
    restore(f"{state}-{name}")
    report = run(name)
    assert (report.documents, report.unchanged) == (4, 4 if state == "finished" else 2)
    assert read(name)[list(EXPECTED[name])].to_dict("list") == EXPECTED[name]
    assert run(name).already_done


@pytest.mark.parametrize("name", CASES)
def test_a_finished_output_takes_an_update(name):
    make_source()
    restore(f"finished-{name}")
    write("in/north/3.csv", Path("in/north/3.csv").read_text() + "\n")
    assert run(name).changed == 1
    assert read(name)[list(EXPECTED[name])].to_dict("list") == EXPECTED[name]


def test_a_finished_output_is_left_as_it_is():
    make_source()
    restore("finished-parsed")
    before = saved("out")
    assert run("parsed").already_done
    assert saved("out") == before


@pytest.mark.parametrize("name", ["function", "function-in-one-file"])
def test_a_function_goes_on_with_the_first_version_that_it_is_given(name):
    make_source()
    restore(f"finished-{name}")
    with pytest.raises(rb.RubricateError, match="give it version="):
        run(name, version=None)
    assert run(name).already_done
    with pytest.raises(rb.RubricateError, match="had version='1' and now has version='2'"):
        run(name, version="2")


def test_a_source_that_gets_its_first_file_stores_no_other_twice():
    make_source()
    restore("finished-two-sources")
    write("in/south/a.csv", "reference,content\ns,Tides turn.\n")
    before = len(pd.read_parquet("out"))
    assert run("two-sources").documents == len(pd.read_parquet("out")) == before + 1


def test_a_save_folder_keeps_its_paths_and_bytes():
    restore("saved")
    before, save = saved("out"), rb.SaveDocument("out", path_to_field="path")
    for reference, path in SAVED.items():
        [found] = save(rb.Document(reference, reference)).metadata["path"]
        assert Path(found) == Path("out", path).absolute()
    assert saved("out") == before
    save(rb.Document("Other bytes", "news/may.txt"))
    assert saved("out").items() > before.items()


@pytest.mark.parametrize(("has_old_cursors", "start"), [(True, 0), (False, 7)])
def test_an_archive_that_was_left_half_done_is_read_again(has_old_cursors, start):
    [file] = list_files(write("a.mbox", "From -"), SourceOptions())
    entries = Entries.of([Entry.of(Span(file, 0, 7, 7, is_last=False))])
    plan = Holdings([Record(None, entries, None, has_old_cursors=has_old_cursors)]).plan([file])
    assert (plan.pending, plan.replaces_rows) == ([(file, start)], has_old_cursors)
