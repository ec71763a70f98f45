from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import write

FRAME = pd.DataFrame({"reference": list("abc"), "content": [b"Dues rise.", None, b"Tides"]})


class PanicException(BaseException):
    """As PyO3 raises it."""


def cells(column):
    return [item if isinstance(item, list) or pd.notna(item) else None for item in column.tolist()]


@pytest.mark.parametrize(
    ("function", "options", "expected"),
    [
        (str.upper, {}, ["DUES RISE.", None, "TIDES"]),
        (len, {}, [10, None, 5]),
        (str.split, {}, [["Dues", "rise."], None, ["Tides"]]),
        (str.upper, {"many": True}, [["DUES RISE."], None, ["TIDES"]]),
        (lambda text: None, {}, [None] * 3),
        (str.upper, {"from_field": "reference"}, ["A", "B", "C"]),
        (lambda texts: [len(texts)] * len(texts), {"batch_size": 9}, [2, None, 2]),
    ],
)
def test_results(function, options, expected):
    assert cells(FRAME.rb.enrich(rb.Function(function, "x", **options)).x) == expected


def test_an_annotation_gives_the_type_without_a_call():
    def words(text: str) -> list[str] | None:
        raise AssertionError

    assert FRAME[:0].rb.enrich(rb.Function(words, "x")).x.dtype == object


@pytest.mark.parametrize("error", [ValueError, PanicException])
@pytest.mark.parametrize("batch_size", [None, 7])
def test_an_exception_fails_one_row(error, batch_size):
    def same(given):
        if "13" in (given if batch_size else [given]):
            raise error("unlucky")
        return given

    frame = pd.DataFrame({"content": [str(number) for number in range(20)]})
    handler = rb.Function(same, "x", batch_size=batch_size)
    enriched = frame.rb.enrich(handler, on_error="record")
    assert enriched.x.fillna("13").tolist() == frame.content.tolist()
    assert enriched["rubricate.error"].dropna().to_dict() == {
        13: f"the function same raised {error.__name__}: unlucky"
    }
    with pytest.raises(rb.RubricateError, match=r"row 13: .*unlucky"):
        frame.rb.enrich(handler)


def test_a_cause_holds_no_terminal_escape():
    def complain(text):
        raise ValueError(text)

    with pytest.raises(rb.RubricateError, match="ValueError") as raised:
        rb.Function(complain, "x")(rb.Document("\x1b[2J"))
    assert "\x1b" not in str(raised.value)


def test_ctrl_c_is_no_failure_of_a_row():
    def stop(text):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        FRAME.rb.enrich(rb.Function(stop, "x"), on_error="record")


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda text: {}, {}, "return a string, a number"),
        (lambda text: "\ud800", {}, "surrogates"),
        (lambda texts: [], {"batch_size": 5}, "one result for each"),
        (dict.fromkeys, {"batch_size": 5}, "one result for each"),
        (str.split, {"many": False}, "many is False"),
        ("os.system", {}, "function: got 'os.system'"),
    ],
)
def test_mistakes(function, options, message):
    with pytest.raises(rb.RubricateError, match=message):
        FRAME.rb.enrich(rb.Function(function, "x", **options))


def test_another_function_is_another_pipeline():
    write("in.csv", "reference,content\na,Dues rise.\n")
    rb.Function(lambda text: text.upper(), to_field="x").run("in.csv", "out")
    assert pd.read_parquet("out").x.tolist() == ["DUES RISE."]
    assert rb.Function(lambda text: text.upper(), to_field="x").run("in.csv", "out").already_done
    with pytest.raises(rb.RubricateError, match="pipeline"):
        rb.Function(lambda text: text.lower(), to_field="x").run("in.csv", "out")


def test_a_run_finds_out_that_a_function_gives_lists_also_after_its_first_part():
    def words(text):
        if text.startswith("stop") and not Path("go").exists():
            raise KeyboardInterrupt
        return text.split()[:2] if text.startswith("Dues") else None

    for name, start in [("a", "none"), ("b", "Dues rise"), ("c", "none"), ("d", "stop")]:
        write(f"in/{name}.txt", start + " " + "x" * (8 << 20))
    handler = rb.Function(words, "words")
    with pytest.raises(KeyboardInterrupt):
        handler.run("in", "out", keep_content=False)
    write("go", "")
    assert handler.run("in", "out", keep_content=False).parts_skipped > 0
    found = pd.read_parquet("out").words
    assert [cell if cell is None else list(cell) for cell in found] == [
        None,
        ["Dues", "rise"],
        None,
        None,
    ]


def test_a_configuration_never_names_code():
    with pytest.raises(rb.RubricateError, match="never name code"):
        rb.Pipeline([rb.Function(len, "x")]).to_string()
    with pytest.raises(rb.RubricateError, match="no handler Function"):
        rb.Pipeline.from_dict({"class": "Function", "function": "os.system", "toField": "x"})
