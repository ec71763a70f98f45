"""Constant, Copy, Delete, KeepOnly, CurrentDate and Reject."""

import datetime as dt
import re

import pandas as pd
import pytest
import rubricate as rb
from helpers import assert_reads_back_and_shows
from rubricate.ops.dates import formatted

FRAME = pd.DataFrame(
    {"reference": ["a", "b"], "content": ["One.", "Two."], "k": ["x", "y"], "n": [1, 2]}
)
HANDLERS = [
    rb.Constant("site", 7),
    rb.Constant({"a": ["1", "2"], "b": ""}, on_set="replace"),
    rb.Constant(constants=[{"name": "a", "values": ["1"], "on_set": "optional"}]),
    rb.Copy("k", "again"),
    rb.Copy(to_field="body", on_set="replace"),
    rb.Copy(operations=[{"field": "k", "to_field": "a"}, {"to_field": "b"}]),
    rb.Delete("k", "a, b"),
    rb.KeepOnly(["k", "n"]),
    rb.CurrentDate("day", format="yyyy"),
    rb.Reject({"k": "x"}, message="no x"),
]


@pytest.mark.parametrize("handler", HANDLERS, ids=repr)
def test_each_reads_back_from_every_format_and_can_be_run_again(handler):
    assert_reads_back_and_shows(handler)
    once = FRAME.rb.enrich(handler)
    pd.testing.assert_frame_equal(once.rb.enrich(handler), once)


def test_constants_and_copies_in_a_frame():
    steps = [rb.Constant({"site": "s", "tags": ["p", "q"]}), rb.Copy(re.compile("k|n"), "both")]
    assert FRAME.rb.enrich(steps).iloc[1, 4:].tolist() == ["s", ["p", "q"], ["y", "2"]]


def test_a_table_keeps_its_content_and_references():
    assert list(FRAME.rb.enrich(rb.KeepOnly("n"))) == ["reference", "content", "n"]
    FRAME.to_parquet("in.parquet")
    rb.Delete(re.compile(".*")).run("in.parquet", "out")
    assert list(pd.read_parquet("out")) == ["reference", "content", "rubricate.error"]


def test_enrich_marks_a_rejected_row_with_its_step():
    steps = [rb.Reject({"k": "x"}, message="no x"), rb.Reject(label="the rest")]
    assert FRAME.rb.enrich(steps)["rubricate.rejected"].tolist() == ["no x", "the rest"]


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("yyyy-MM-dd'T'HH:mm:ss.SSSZ", "2031-05-04T13:02:09.045+0130"),
        ("EEE, d MMM yy h:mm a XXX", "Sun, 4 May 31 1:02 PM +01:30"),
        ("EEEE D 'at five o''clock' ''", "Sunday 124 at five o'clock '"),
    ],
)
def test_dates_in_javas_patterns(pattern, text):
    zone = dt.timezone(dt.timedelta(minutes=90))
    assert formatted(dt.datetime(2031, 5, 4, 13, 2, 9, 45678, zone), pattern) == text


def test_the_current_date_is_in_milliseconds():
    before = dt.datetime.now(dt.UTC).timestamp() - 1
    stored = rb.CurrentDate()(rb.Document()).metadata["document.importedDate"]
    assert before < int(stored[0]) / 1000 <= dt.datetime.now(dt.UTC).timestamp()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rb.Constant("site"), "name and its value"),
        (lambda: rb.Copy("k"), "to_field"),
        (lambda: rb.Delete(), "name the fields"),
        (lambda: rb.CurrentDate(format="yyyy ww"), "letter 'w'"),
        (lambda: rb.CurrentDate(format="'open"), "never closed"),
        (lambda: rb.CurrentDate(format="MMMM", locale="fr"), "English names"),
    ],
)
def test_mistakes(make, message):
    with pytest.raises(rb.RubricateError, match=message):
        make()
