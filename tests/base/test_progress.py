import io
import sys
import threading
from pathlib import Path

import nbformat
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import rubricate as rb
from helpers import pdf, write
from lab import NOTEBOOK, needs_browser, running
from playwright.sync_api import expect
from rubricate.base import progress
from rubricate.base.progress import Progress, Stage

PATIENCE = 60


class Screen(io.StringIO):
    """Standard error, on which a test can wait for some words."""

    def __init__(self, is_terminal):
        super().__init__()
        self._is_terminal, self._written = is_terminal, threading.Condition()

    def isatty(self):
        return self._is_terminal

    def write(self, text):
        with self._written:
            self._written.notify_all()
            return super().write(text)

    def wait_for(self, words):
        with self._written:
            assert self._written.wait_for(lambda: words in self.getvalue(), PATIENCE)


@pytest.fixture
def stages(monkeypatch):
    """The label, total and unit of each stage that begins."""
    begun, begin = [], Progress.begin

    def record(bar, total, unit):
        begin(bar, total, unit)
        begun.append((bar._stage.label, total, unit))

    monkeypatch.setattr(Progress, "begin", record)
    return begun


@pytest.mark.parametrize(
    ("stage", "seconds", "words"),
    [
        (Stage("run"), 2, "run: 00:02 gone"),
        (Stage("a", 2000, share=0.1, took=0.4), 0.4, "a: 200 of 2,000 documents, 00:00 gone"),
        (Stage("a", 10, share=1, took=5), 5, "a: 10 of 10 documents, 00:05 gone"),
        (Stage("a", share=0.5, took=10), 16, "a: 00:16 gone, about 00:04 left"),
        (Stage("a", share=0.5, took=10), 30, "a: 00:30 gone"),
        (
            Stage("run", 40_000_000, "bytes", share=0.25, took=30, note="7 documents"),
            30,
            "run: 10.0MB of 40.0MB, 7 documents, 00:30 gone, about 01:30 left",
        ),
    ],
)
def test_the_words_beside_the_bar(stage, seconds, words):
    assert stage.describe(seconds) == words


def test_each_step_counts_its_own_bytes_or_documents(stages):
    report = pdf(["They rise."])
    frame = pd.DataFrame({"reference": ["a.pdf", "b.txt"], "content": [report, b"Tides turn."]})
    steps = [rb.SaveDocument("raw"), rb.Parse(), rb.Function(str.upper, to_field="loud")]
    frame.rb.enrich(rb.Pipeline(steps))
    size = sum(map(len, frame.content))
    assert stages[:2] == [
        ("SaveDocument (step 1 of 3)", size, "bytes"),
        ("Parse (step 2 of 3)", size, "bytes"),
    ]
    assert stages[-2:] == [
        ("Parse (step 2 of 3)", 1, "documents"),
        ("Function (step 3 of 3)", 2, "documents"),
    ]


def sliced_views(texts):
    views = pa.array(["left out", *texts, "left out too"], pa.string_view())
    return pa.chunked_array([views[:0], views[1:-1]])


@pytest.mark.parametrize("kind", [list, pd.Series, pl.Series, sliced_views])
def test_a_function_on_a_column_counts_bytes(stages, kind):
    rb.between(kind(["[a]", None, "[bc]"]), "[", "]")
    assert [stage[1:] for stage in stages] == [(7, "bytes")]


@pytest.mark.parametrize(("is_terminal", "show"), [(True, None), (False, True)])
def test_the_bar_shows_during_a_slow_document_and_is_wiped(monkeypatch, is_terminal, show):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal))
    slow = rb.Function(lambda text: screen.wait_for(f"{text} of 2 documents"), to_field="a")
    pd.DataFrame({"content": ["0", "1"]}).rb.enrich(slow, progress=show)
    assert screen.getvalue().rstrip("\r").rpartition("\r")[2].isspace()


def test_a_run_shows_its_bar_before_the_first_batch_is_done(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal=True))
    write("in/a.txt", "x" * 2000)
    slow = rb.Function(lambda _: sys.stderr.wait_for("of 2.00kB"), to_field="a")
    assert rb.Pipeline([slow]).run("in", "out").failed == 0
    assert "run: " in screen.getvalue()


@pytest.mark.parametrize(("is_terminal", "show"), [(False, None), (True, False)])
def test_no_thread_draws_for_nobody(monkeypatch, is_terminal, show):
    monkeypatch.setattr(sys, "stderr", Screen(is_terminal))
    before = set(threading.enumerate())
    with Progress("work", show):
        assert set(threading.enumerate()) <= before


def test_quick_work_draws_nothing_and_an_error_leaves_no_thread(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal=True))
    monkeypatch.setattr(progress, "DELAY", PATIENCE)
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt), Progress("work"):
        raise KeyboardInterrupt
    assert screen.getvalue() == ""
    assert set(threading.enumerate()) <= before


WAITING_JOB = """
import pathlib, time, pandas as pd, rubricate as rb
def wait(text):
    while text == "b" and not pathlib.Path("go").exists():
        time.sleep(0.05)
frame = pd.DataFrame({"content": ["a", "b"]}).rb.enrich(rb.Function(wait, to_field="x"))
print("enriched", len(frame))
"""


@needs_browser
def test_a_notebook_shows_the_bar_and_saves_only_the_result():
    with running([WAITING_JOB]) as lab:
        output = lab.cells.first.locator(".jp-OutputArea")
        expect(output).to_contain_text("1 of 2 documents")
        Path("go").touch()
        expect(output).to_have_text("enriched 2")
        lab.page.evaluate("window.jupyterapp.commands.execute('docmanager:save')")
    bar, printed = nbformat.read(NOTEBOOK, 4).cells[0].outputs
    assert bar.data == {"text/html": "", "text/plain": ""}
    assert printed.text == "enriched 2\n"
