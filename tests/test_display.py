import re
from html import escape

import pandas as pd
import rubricate as rb
from helpers import PROSE, write

NASTY = '<img src=x onerror=alert(1)> costs $5 or $6. "><script>alert(1)</script> costs \\(x\\).'


def displays():
    handler = rb.TextBetween(NASTY, '"><script>', to_field=NASTY, label=NASTY)
    pipeline = rb.Pipeline(
        [rb.If(rb.TextCondition(NASTY), handler), rb.TitleGenerator(to_field=NASTY)]
    )
    document = rb.Document(NASTY, NASTY, {NASTY: NASTY})
    frame = pd.DataFrame({"content": [NASTY, NASTY, ""], "reference": NASTY})
    report = pipeline.run(write("in.jsonl", '{"reference": "<script>$a$", "content": 1}'), "out")
    shown = [handler, pipeline, document, pipeline.trace(document), report]
    shown += [frame.rb.enrich(pipeline).rb.summary(), rb.explain_title(f"A {NASTY}", "frequency")]
    shown.append(rb.explain_title(f"<h1>{escape(NASTY)}</h1>"))
    return [*shown, rb.highlight(NASTY, "<", ">"), rb.highlight_sentences(NASTY)]


def test_a_documents_text_stays_text():
    for display in displays():
        html = display._repr_html_()
        assert "&lt;" in html
        assert set(re.findall(r"</?(\w+)", html)) <= {
            "div",
            "span",
            "b",
            "bdi",
            "br",
            "table",
            "tr",
            "td",
        }
        assert html.count("$") == html.count("<span>$</span>")
        assert " object at " not in repr(display)


def test_a_huge_document_gives_a_small_page():
    text = f"<p>{PROSE}</p>\n\n" * 110_000
    for display in (
        rb.explain_title(text),
        rb.explain_title(text, "frequency"),
        rb.highlight(text, "<p>", "</p>"),
        rb.highlight_sentences(text),
        rb.Document(text),
    ):
        assert len(display._repr_html_()) < 300_000
        assert len(repr(display)) < 2000


def test_highlight_finds_unmatched_markers_of_both_kinds():
    found = rb.highlight("] [a] [b", "[", "]")
    assert (found.values, found.unmatched) == (["a"], [(0, 1), (6, 7)])


def test_trace():
    pipeline = rb.Pipeline([rb.Parse(), rb.TextBetween("[", "]", to_field="x", label="ids")])
    document = rb.Document("<p>Hi</p>")
    trace = pipeline.trace(document)
    assert [(step.name, list(step.fields), step.content_changed) for step in trace.steps] == [
        ("Parse", ["document.contentType"], True),
        ("ids", [], False),
    ]
    assert trace.document == pipeline(document)


def test_summary():
    frame = pd.DataFrame({"content": ["A long sentence.", "A long sentence.", "Short.", None]})
    summary = frame.rb.enrich(rb.TitleGenerator(to_field="t", title_max_length=9)).rb.summary()
    figures = summary.to_frame().loc["t"]
    assert figures[["coverage", "truncated", "repeated", "max_length"]].tolist() == [0.75, 2, 2, 14]
    assert summary.empty_rows.index.tolist() == [3]
    assert "0 rows" in frame[:0].rb.enrich(rb.Parse()).rb.summary()._repr_html_()
