"""The border between Python and Rust."""

import re
import threading

import pandas as pd
import pyarrow as pa
import pytest
import rubricate as rb
from rubricate import _native
from rubricate.base import errors
from rubricate.ops.matchers import compiled, to_matcher

CUT = "Dues rise. Tides turn 😀".encode()[:-3]
LATIN = "Le café est prêt. Il fait très chaud à Orléans. Le café été".encode("latin-1")
LAYOUTS = [
    (pa.binary(), pa.string()),
    (pa.large_binary(), pa.large_string()),
    (pa.binary_view(), pa.string_view()),
]


def matches(marker):
    return _native.Kernel.matches(compiled(to_matcher(marker), whole=False))


def test_a_bug_of_ours_is_no_refusal():
    with pytest.raises(errors.InternalError, match="row 3") as caught:
        errors.fail_at_row(3, f"{_native.BUG}: index out of bounds")
    assert not isinstance(caught.value, rb.RubricateError)
    with pytest.raises(rb.RubricateError, match="row 3"):
        errors.fail_at_row(3, "the text is no UTF-8")


def test_a_panic_is_raised_as_a_bug(tmp_path):
    contents = pa.chunked_array([[b"Dues"]], pa.large_binary())
    with pytest.raises(errors.InternalError, match="out of bounds"):
        _native.write_files(tmp_path, ".", "token", [(7, "no such row")], contents, None)


@pytest.mark.parametrize("raw", [CUT, LATIN], ids=["cut", "latin-1"])
@pytest.mark.parametrize(
    "call",
    [
        rb.sentences,
        rb.title,
        lambda column: rb.between(column, "<p>", "</p>"),
        lambda column: rb.between(column, rb.TextMatcher("e", ignore_diacritic=True), " "),
    ],
)
def test_invalid_utf8_in_an_arrow_column_is_named(raw, call):
    strings = pa.array([b"Dues rise.", raw]).view(pa.string())
    column = pd.Series(pd.arrays.ArrowExtensionArray(strings), ["good", "bad"])
    with pytest.raises(rb.RubricateError, match=r"row 'bad'.*UTF-8"):
        call(column)


@pytest.mark.parametrize(("binary", "text"), LAYOUTS)
def test_invalid_utf8_fails_only_its_own_rows(binary, text):
    # The halves of one character are valid end to end, but not as rows.
    strings = pa.array([b"left out", b"a", b"\xc3", b"\xa9", None, LATIN, b"aa"], binary).view(text)
    column = pa.chunked_array([strings[1:3], strings[3:3], strings[3:]])
    lists, failures = matches("a").column(column, False, True)
    assert pa.array(lists).to_pylist() == [["a"], None, None, None, None, ["a", "a"]]
    assert [row for row, cause in failures if "UTF-8" in cause] == [1, 2, 4]


def test_the_first_failure_is_the_one_reported():
    rows = [b"a" * 1000] * 999 + [LATIN] * 20_000
    _, failures = matches("a").column(pa.chunked_array([pa.array(rows).view(pa.string())]))
    assert min(failures)[0] == 999


def test_to_lists_checks_the_strings_that_it_hands_out():
    strings = pa.array([b"a", None, LATIN, b"b"], pa.large_binary()).view(pa.large_string())
    lists = pa.ListArray.from_arrays([0, 2, 3, 4], strings)
    assert _native.to_lists(pa.chunked_array([lists[:1], lists[2:]])) == [["a", None], ["b"]]
    with pytest.raises(rb.RubricateError, match=r"row 1: .*UTF-8"):
        _native.to_lists(pa.chunked_array([lists]))


def test_a_short_backtracking_call_does_not_wait_for_the_pool():
    started, stop, finished = threading.Event(), threading.Event(), []

    def progress(_):
        started.set()
        if stop.is_set():
            raise InterruptedError

    def fill_the_pool():
        slow_rows = ["a" * 100_000] * 20
        with pytest.raises(InterruptedError):
            finished.append(
                matches(re.compile("(?=.*x)a")).column(slow_rows, False, True, progress)
            )

    rb.set_threads(2)
    other = threading.Thread(target=fill_the_pool)
    other.start()
    try:
        started.wait()
        marker = re.compile("(?<=a)b")
        assert rb.between("abc;", marker, ";") == ["c"]
        assert rb.between(["abc;", "abd;"], marker, ";") == [["c"], ["d"]]
    finally:
        stop.set()
        other.join()
        rb.set_threads(None)
    assert not finished
