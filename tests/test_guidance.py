"""What a new user tries first, and what the errors and the help then say."""

import pydoc
import re
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import rubricate as rb

PAGE = "<h1>Dues</h1><p>They rise.</p>"
CUT = b"%PDF-1.4 cut"
TITLE = rb.TitleGenerator(to_field="title")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return Path(name)


@pytest.mark.parametrize(
    "function", [rb.title, rb.plain_text, rb.markdown, rb.passages, rb.sentences]
)
def test_a_path_is_read_as_its_bytes_are(function):
    path, expected = write("dues.html", PAGE), function(PAGE.encode())
    assert function(path) == expected
    assert function([path, PAGE, None]) == [expected, expected, None]
    with pytest.raises(rb.RubricateError, match=r"row 1: cannot read 'gone.pdf'"):
        function([path, Path("gone.pdf")])


def test_a_path_in_tables_documents_and_views():
    path = write("dues.rst", "Intro\n\n====\nDues\n====\n\nThey *rise*.")
    assert rb.plain_text([path, path]) == [rb.plain_text(path)] * 2
    assert rb.Document(path) == rb.Document(path.read_bytes(), "dues.rst")
    path = write("dues.html", PAGE)
    assert pd.DataFrame({"content": [path]}).rb.enrich(TITLE).title.tolist() == ["Dues"]
    assert rb.explain_title(path).title == "Dues"
    assert rb.explain_text(path).text == rb.plain_text(path, main_content=True)


def test_a_str_that_names_a_file_is_text_and_the_explanation_says_so():
    write("dues.html", PAGE)
    assert rb.title("dues.html") == "dues.html"
    assert "pass a Path" in repr(rb.explain_title("dues.html"))
    assert "Path" not in repr(rb.explain_title("dues\0" * 9000))


@pytest.mark.parametrize(
    "function",
    [
        rb.title,
        rb.plain_text,
        rb.markdown,
        rb.passages,
        rb.sentences,
        lambda x, **o: rb.between(x, "D", "s", **o),
    ],
)
def test_one_bad_file_need_not_end_a_call(function):
    column = [CUT, PAGE.encode(), Path("gone.pdf")]
    assert function(column, on_error="ignore") == [None, function(PAGE), None]
    assert function(CUT, on_error="ignore") is None
    with pytest.raises(rb.RubricateError, match="row 0"):
        function(column[:2])
    with pytest.raises(rb.RubricateError, match="on_error"):
        function(PAGE, on_error="record")


def test_a_pipeline_takes_texts_and_is_a_sequence():
    pipeline = rb.Pipeline([rb.Parse(), TITLE])
    assert pipeline(PAGE) == pipeline(rb.Document(PAGE)) == next(pipeline.pipe([PAGE]))
    assert (len(pipeline), pipeline[-1], list(pipeline)) == (2, TITLE, [rb.Parse(), TITLE])
    assert pipeline[1:] == rb.Pipeline([TITLE])
    with pytest.raises(rb.RubricateError, match="put it in a list"):
        next(pipeline.pipe(PAGE))


@pytest.mark.parametrize(
    "make",
    [
        lambda **o: rb.TextBetween("[", "]", **o),
        lambda **o: rb.Function(str.upper, **o),
        lambda **o: rb.Regex("A-17", **o),
        lambda **o: rb.Dom("p", content_type_matcher="text/plain", **o),
        lambda **o: rb.Replace("Dues", "Fees", **o),
        rb.TitleGenerator,
        rb.Passages,
        rb.Copy,
    ],
)
def test_field_names_the_source(make):
    document = rb.Document("Other.", metadata={"body": "<p>Dues [A-17] rise in May.</p>"})
    assert "A-17" in make(field="body", to_field="x")(document).metadata["x"][0]


def test_globs_and_exclusions():
    for name in ("a.html", "b.txt", "c.log", "old/d.txt", "x/old/e.txt"):
        write(f"site/{name}", "Dues rise.")

    def listed(**options):
        return rb.read_documents("site", **options).reference.tolist()

    assert listed(glob=["*.txt", "*.html", "a.*"]) == ["a.html", "b.txt"]
    assert listed(glob="**/*.txt", exclude="old/**") == ["b.txt", "x/old/e.txt"]
    assert listed(exclude=["**/old/", "*.log"]) == ["a.html", "b.txt"]
    with pytest.raises(rb.RubricateError, match=r"without '\*'"):
        listed(exclude="*")


def test_a_report_names_the_files_that_changed():
    for name in "abc":
        write(f"site/{name}.txt", "Dues rise.")
    TITLE.run("site", to="out")
    write("site/b.txt", "Tides turn at noon.")
    write("site/d.txt", "Fog lifts.")
    Path("site/a.txt").unlink()
    changes = TITLE.run("site", to="out", prune=True).changes.to_numpy().tolist()
    assert changes == [["d.txt", "new"], ["b.txt", "changed"], ["a.txt", "gone"]]
    assert TITLE.run("site", to="out").changes.empty


def test_help_and_completion_show_our_own_names():
    shown = pydoc.render_doc(rb.Parse, renderer=pydoc.plaintext)
    assert len(shown.splitlines()) < 90
    assert "model_" not in shown
    public = {name for name in dir(rb.Parse()) if name[0] != "_"}
    assert public == {*rb.Parse.model_fields, "run", "pipe", "trace", "settings"}


class Dataset:
    def with_format(self, kind): ...


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rb.TextBetween("[", "]", to_feild="x"), "^to_feild: .*did you mean to_field"),
        (lambda: rb.TextBetween("[", "]", source_charst="x"), "did you mean source_charset"),
        (lambda: rb.TextBetween(5, "]", to_field="x"), "^start: got 5"),
        (lambda: rb.TextBetween(operations=[("[", "]")]), "^operations: "),
        (lambda: rb.StripBetween("["), "^end: this option is needed"),
        (lambda: rb.between("a", None, "]"), "^start: this option is needed"),
        (lambda: rb.Dom("p", field=5), "^field: got 5"),
        (lambda: rb.read_documents("x", exlude="a"), "did you mean exclude"),
        (lambda: rb.read_documents("x", storage_options=1), "should be a dict$"),
        (lambda: rb.enrich(Dataset(), TITLE), "with_format"),
        (lambda: rb.enrich(pl.LazyFrame(), TITLE), "Collect"),
        (lambda: rb.enrich(pd.Series(["a"]), TITLE), "to_frame"),
        (
            lambda: rb.Pipeline.from_string(
                '<handler class="ConstantTagger"><constant field="a">b</constant></handler>'
            ),
            "field: choose from",
        ),
    ],
)
def test_an_error_names_what_the_user_typed(call, message):
    with pytest.raises(rb.RubricateError, match=message) as raised:
        call()
    assert not re.search("Pair|Options|Stripping|valid|_matcher|Norconex 2", str(raised.value))
