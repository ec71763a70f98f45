"""A run harms neither its source nor another run."""

import json
import sys
from pathlib import Path, PureWindowsPath

import pandas as pd
import polars as pl
import pytest
import rubricate as rb
from helpers import python, saved, write
from rubricate.corpus.output.parts import PartWriter
from rubricate.sources.listing import distinct_references
from rubricate.sources.pieces import File

TITLE = rb.TitleGenerator(to_field="title")
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


@pytest.mark.parametrize("source", ["d", "d/*.jsonl", ["d/a.jsonl", "d/b.jsonl", "d/c.jsonl"]])
def test_overwrite_never_replaces_a_source_file(source):
    for name in "abc":
        write(f"d/{name}.jsonl", json.dumps({"content": f"Text of {name}."}))
    before = saved("d")
    with pytest.raises(rb.RubricateError, match=r"holds the source itself \(b\.jsonl\)"):
        TITLE.run(source, to="d/b.jsonl", overwrite=True)
    assert saved("d") == before


@pytest.mark.parametrize(
    "middle",
    ["out", "out/*.parquet", "out/part-000000.parquet", pytest.param("links", marks=needs_links)],
)
def test_overwrite_never_deletes_parts_that_are_a_source(middle):
    for name in "abc":
        pd.DataFrame({"content": [f"Text of {name}."]}).to_parquet(f"{name}.parquet")
    TITLE.run("b.parquet", to="out")
    if middle == "links":
        Path("links").mkdir()
        Path("links/b.parquet").symlink_to("../out/part-000000.parquet")
    with pytest.raises(rb.RubricateError, match="holds the source"):
        TITLE.run(["a.parquet", middle, "c.parquet"], to="out", overwrite=True)
    assert pd.read_parquet("out").content.tolist() == ["Text of b."]


def test_a_folder_of_the_source_is_no_output():
    write("site/a.txt", "a")
    write("site/old/part-000000.jsonl", "mine")
    with pytest.raises(rb.RubricateError, match="holds the source"):
        TITLE.run("site", to="site/old", overwrite=True)


@pytest.mark.parametrize("to", ["site/out", "site/out.jsonl"])
def test_an_own_output_inside_the_source_can_be_replaced(to):
    write("site/a.txt", "Dues rise.")
    TITLE.run("site", to)
    assert TITLE.run("site", to, overwrite=True).documents == 1


def test_a_strangers_folder_is_left_untouched():
    write("site/a.txt", "Dues rise.")
    write("mine/b.txt", "b")
    with pytest.raises(rb.RubricateError, match="already holds something else"):
        TITLE.run("site", "mine")
    assert list(saved("mine")) == ["b.txt"]


def test_only_saved_copies_are_left_out_of_save_dir():
    for name in ("raw/a.txt", "raw/b.txt", "c.txt"):
        write(name, "Dues rise.")
    pipeline = rb.Pipeline([rb.SaveDocument("raw"), TITLE])
    pipeline.run(".", to="out")
    assert pipeline.run(".", to="out").already_done
    pipeline.run(".", to="out", overwrite=True)
    assert pd.read_parquet("out").reference.tolist() == ["c.txt", "raw/a.txt", "raw/b.txt"]


def test_a_source_that_is_save_dir_is_not_filled_with_copies():
    write("raw/a.txt", "Dues rise.")
    with pytest.raises(rb.RubricateError, match="is the source itself"):
        rb.SaveDocument("raw").run("raw", to="out")
    assert list(saved("raw")) == ["a.txt"]


def test_tables_may_lie_in_save_dir():
    write("raw/in.csv", "reference,content\na.txt,Dues rise.\n")
    rb.SaveDocument("raw").run("raw", to="out")
    assert rb.SaveDocument("raw").run("raw", to="out").already_done


@pytest.mark.parametrize("to", ["out", "out.parquet"])
def test_a_second_run_on_one_output_is_refused(to, monkeypatch):
    write("s/a.txt", "Dues rise.")
    other = f"""
        import rubricate as rb
        try:
            rb.Parse().run("s", {to!r}, overwrite=True)
        except rb.RubricateError as error:
            print(error)
    """
    real, said = PartWriter.write, []

    def write_after_another_run(self, table):
        if not said:
            said.append(python(other).communicate()[0])
        real(self, table)

    monkeypatch.setattr(PartWriter, "write", write_after_another_run)
    TITLE.run("s", to)
    assert "another run is writing" in said[0]
    assert pl.read_parquet(to)["title"].to_list() == ["Dues rise."]


@needs_links
def test_a_link_to_itself_fails_its_own_row():
    write("s/a.txt", "Dues rise.")
    Path("s/loop").symlink_to("loop")
    report = rb.SaveDocument("raw").run("s", to="out")
    assert (report.documents, report.failures.reference.tolist()) == (2, ["loop"])
    write("t/a.csv", "content\na\nb\nc\n")
    Path("t/loop").symlink_to("loop")
    assert TITLE.run("t", to="rows").documents == 3


@pytest.mark.parametrize(
    ("paths", "references"),
    [
        ([r"C:\in\a.txt", r"D:\in\a.txt"], ["C:/in/a.txt", "D:/in/a.txt"]),
        ([r"C:\in\x\a.txt", r"c:\IN\y\a.txt"], ["x/a.txt", "y/a.txt"]),
    ],
)
def test_sources_on_windows_drives(paths, references):
    assert distinct_references([PureWindowsPath(path) for path in paths]) == references


def test_an_unexpected_exception_fails_its_own_file(monkeypatch):
    write("s/a.txt", "Dues rise.")
    write("s/b.txt", "Tides turn.")
    real = File.open

    def opened(file, **options):
        if file.name == "a.txt":
            raise MemoryError("too large")
        return real(file, **options)

    monkeypatch.setattr(File, "open", opened)
    assert TITLE.run("s", "out").failures.to_numpy().tolist() == [
        ["a.txt", "the file cannot be read (MemoryError: too large)"]
    ]


@pytest.mark.parametrize("source", ["{}", "{}/index.html"])
def test_a_file_of_one_name_from_another_folder_replaces_no_row_unasked(source):
    write("2030/index.html", "Old dues.")
    write("2031/index.html", "The new dues.")
    title = rb.TitleGenerator(to_field="title")
    title.run(source.format(2030), "out")
    with pytest.raises(rb.RubricateError, match="another folder"):
        title.run(source.format(2031), "out")
    assert pd.read_parquet("out").title.tolist() == ["Old dues."]
    title.run(source.format(2031), "out", prune=True)
    assert pd.read_parquet("out").title.tolist() == ["The new dues."]
