"""A reference stands for one file, whichever sources a run is given."""

import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import write

TITLE = rb.TitleGenerator(to_field="title")
SOURCES = ["inbox/north", "inbox/south"]


def titles(to="out"):
    frame = pd.read_parquet(to)
    return sorted(zip(frame.reference, frame.title, strict=True))


def test_several_sources_keep_their_references_when_one_is_filled_or_emptied():
    write("inbox/north/may/dues.txt", "Dues rise.")
    Path("inbox/south").mkdir()
    TITLE.run(SOURCES, "out")
    write("inbox/south/tides.txt", "Tides turn.")
    TITLE.run(SOURCES, "out")
    Path("inbox/south/tides.txt").unlink()
    assert TITLE.run(SOURCES, "out").already_done
    assert titles() == [("north/may/dues.txt", "Dues rise."), ("south/tides.txt", "Tides turn.")]


@pytest.mark.parametrize(("first", "then"), [(SOURCES[0], SOURCES), (SOURCES, SOURCES[0])])
def test_a_source_more_or_less_stores_no_file_twice(first, then):
    write("inbox/north/dues.txt", "Dues rise.")
    Path("inbox/south").mkdir()
    TITLE.run(first, "out")
    with pytest.raises(rb.RubricateError, match="shared another folder"):
        TITLE.run(then, "out")
    assert TITLE.run(then, "out", prune=True).documents == 1


@pytest.mark.parametrize("to", ["out", "out.parquet"])
def test_a_file_of_another_folder_never_replaces_a_row(to):
    write("january/report.txt", "Dues rose.")
    TITLE.run("january", to)
    for text in ("Tides.", "Tides turn."):
        write("february/notes.txt", text)
        TITLE.run("february", to)
    write("february/report.txt", "Dues fell again.")
    with pytest.raises(rb.RubricateError, match=r"report\.txt from another folder"):
        TITLE.run("february", to)
    assert titles(to) == [("notes.txt", "Tides turn."), ("report.txt", "Dues rose.")]


def test_a_source_that_has_moved_needs_prune_once():
    for name in "ab":
        write(f"here/{name}.txt", "Dues rise.")
    TITLE.run("here", "out")
    shutil.move("here", "there")
    write("there/a.txt", "Dues fall again.")
    TITLE.run("there", "out", prune=True)
    write("there/b.txt", "Tides turn again.")
    assert TITLE.run("there", "out").changed == 1


def test_prune_removes_the_rows_of_a_folder_that_is_now_a_file():
    write("in/news/dues.txt", "Dues rise.")
    TITLE.run("in", "out")
    shutil.rmtree("in/news")
    write("in/news", "Tides turn.")
    TITLE.run("in", "out", prune=True)
    assert titles() == [("news", "Tides turn.")]


@pytest.mark.parametrize("to", ["out", "out.parquet"])
@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", "Dues rise."), ("a.csv", "content\nDues rise.\n")]
)
def test_a_file_that_has_moved_keeps_one_row(name, content, to):
    write(f"in/{name}", content)
    TITLE.run("in", to)
    Path("in/done").mkdir()
    shutil.move(f"in/{name}", f"in/done/new-{name}")
    report = TITLE.run("in", to)
    assert (report.documents, report.new, report.gone, report.moved) == (1, 1, 1, 1)
    assert "1 gone (1 moved)" in repr(report)
    assert pd.read_parquet(to).title.tolist() == ["Dues rise."]
    assert TITLE.run("in", to).gone == 0


def test_a_move_is_completed_after_a_kill(monkeypatch):
    write("in/a.txt", "Dues rise.")
    TITLE.run("in", "out")
    shutil.move("in/a.txt", "in/b.txt")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr("rubricate.corpus.run.commit_changes", lambda *_: 1 / 0)
        TITLE.run("in", "out")
    assert titles() == [("a.txt", "Dues rise.")]
    TITLE.run("in", "out")
    assert titles() == [("b.txt", "Dues rise.")]


def test_a_file_that_is_gone_keeps_its_row_beside_a_likeness_or_an_earlier_copy():
    def dated(name, text):
        write(f"in/{name}", text)
        os.utime(f"in/{name}", (1, 1))

    dated("a.txt", "Dues rise.")
    dated("copy.txt", "Dues rise.")
    TITLE.run("in", "out")
    Path("in/a.txt").unlink()
    dated("b.txt", "Dues fall.")
    assert TITLE.run("in", "out").moved == 0
    assert [name for name, _ in titles()] == ["a.txt", "b.txt", "copy.txt"]


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ({"source": "in", "glob": "may/*"}, {"source": "in", "glob": "june/*"}),
        ({"source": "in/may"}, {"source": "in/june"}),
        ({"source": ["in/may", "in/empty"]}, {"source": ["in/june", "in/empty"]}),
    ],
)
def test_a_file_that_is_only_left_out_keeps_its_row_beside_a_copy(first, then):
    write("in/may/a.txt", "Dues rise.")
    Path("in/june").mkdir()
    Path("in/empty").mkdir()
    shutil.copy2("in/may/a.txt", "in/june/b.txt")
    TITLE.run(to="out", **first)
    report = TITLE.run(to="out", **then)
    assert (report.documents, report.gone, report.moved) == (2, 1, 0)


def test_a_changed_fallback_goes_on_once_it_has_a_version():
    write("in/a.txt", "Dues rise.")
    rb.TitleGenerator(fallback=lambda texts: ["One"] * len(texts)).run("in", "out")
    step = rb.TitleGenerator(fallback=lambda texts: ["Two"] * len(texts), version="1")
    assert step.run("in", "out").already_done
