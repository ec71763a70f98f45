"""Every format gives the same blocks, and so the same Markdown and passages."""

import io
import json
from email.message import EmailMessage

import dask.dataframe as dd
import docx as python_docx
import pandas as pd
import polars as pl
import pytest
import rubricate as rb
from helpers import write
from markdown_it import MarkdownIt
from pdf_builders import lines, pdf

DUES = "Visiting boats pay by their length. The dues rise by a tenth in May."
FUEL = "The fuel berth opens at eight. It is shut on Fridays."
ROWS = [["Quay", "Fee"], ["North", "40"]]
HTML = (
    f"<!doctype html><h1>Harbour guide</h1><h2>Dues</h2><p>{DUES}</p>"
    "<ul><li>Pay at the office</li><li>Keep the receipt</li></ul>"
    f"<table><tr><th>Quay<th>Fee<tr><td>North<td>40</table><h2>Fuel</h2><p>{FUEL}</p>"
)
MARKDOWN = (
    f"# Harbour guide\n\n## Dues\n\n{DUES}\n\n- Pay at the office\n- Keep the receipt\n\n"
    f"| Quay | Fee |\n|---|---|\n| North | 40 |\n\n## Fuel\n\n{FUEL}\n"
)


def word_file():
    document = python_docx.Document()
    document.add_heading("Harbour guide", 1)
    document.add_heading("Dues", 2)
    document.add_paragraph(DUES)
    for item in ("Pay at the office", "Keep the receipt"):
        document.add_paragraph(item, style="List Bullet")
    for row, texts in zip(document.add_table(2, 2).rows, ROWS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.add_heading("Fuel", 2)
    document.add_paragraph(FUEL)
    document.save(file := io.BytesIO())
    return file.getvalue()


GUIDES = pytest.mark.parametrize(
    "content", [HTML, MARKDOWN, word_file()], ids=["html", "markdown", "docx"]
)


def rendered(markdown):
    return MarkdownIt().enable("table").render(markdown)


@GUIDES
def test_markdown_has_the_headings_lists_and_tables(content):
    html = rendered(rb.markdown(content))
    for part in ("<h1>Harbour guide<", "<h2>Fuel<", "<li>Keep the receipt<", "<td>40<", DUES):
        assert part in html


def test_markdown_keeps_links_emphasis_and_code():
    page = '<p>See <a href="/dues">the <b>dues</b></a> and <code>fee()</code>.<pre>a\n  b</pre>'
    html = rendered(rb.markdown(page))
    for part in ('href="/dues"', "<strong>dues<", "<code>fee()<", "<pre><code>a\n  b\n<"):
        assert part in html


def test_a_documents_own_signs_stay_text_in_markdown():
    page = "<p># 2 * 3 * 4 &lt;script&gt;go()&lt;/script&gt; [a](b)</p><p>1. May</p>"
    assert rendered(rb.markdown(page)) == (
        "<p># 2 * 3 * 4 &lt;script&gt;go()&lt;/script&gt; [a](b)</p>\n<p>1. May</p>\n"
    )


def test_parse_gives_markdown_and_the_title_is_still_plain():
    steps = [rb.Parse(output="markdown"), rb.TitleGenerator(to_field="title")]
    row = pd.DataFrame({"content": [HTML]}).rb.enrich(steps).iloc[0]
    assert (row.text, row.title) == (rb.markdown(HTML), "Harbour guide")


@GUIDES
def test_a_passage_knows_its_headings_and_its_place(content):
    passages, text = rb.passages(content, max_length=200), rb.plain_text(content)
    assert all(one.text == text[one.start : one.end] for one in passages)
    (last,) = [one for one in passages if FUEL in one.text]
    assert list(last.headings) == ["Harbour guide", "Fuel"]
    assert DUES not in last.text


def test_a_passage_ends_with_a_sentence():
    text = "Dr. Okafor came at 5 p.m. on Monday. She paid the dues. " * 20
    passages = rb.passages(text, max_length=100)
    assert all(len(one.text) <= 100 and one.text.endswith(("Monday.", "dues.")) for one in passages)


def test_a_passage_of_a_pdf_knows_its_page():
    passages = rb.passages(pdf(lines(DUES), lines(FUEL)), max_length=80)
    assert [(one.page, one.text) for one in passages] == [(1, DUES), (2, FUEL)]


def test_passages_in_a_frame_and_in_a_run():
    table = pd.Series([HTML], index=["a"]).rb.passages(max_length=200, explode=True)
    assert {"text", "headings", "page", "start", "end"} <= set(table.columns)
    assert set(table.index) == {"a"}
    write("site/a.html", HTML)
    rb.Pipeline([rb.Parse(), rb.Passages("passages", max_length=200)]).run("site", to="out")
    stored = pd.read_parquet("out").passages[0]
    assert [one["text"] for one in stored] == table.text.tolist()
    assert list(stored[-1]["headings"]) == ["Harbour guide", "Fuel"]


@pytest.mark.parametrize(
    ("content", "markdown"),
    [
        ("<ol start=4><li>a<ul><li>b</ul><li>c<p>d</ol>", "4. a\n   - b\n5. c\n\n   d"),
        ("<blockquote><p>a<ul><li>b</ul></blockquote>", "> a\n>\n> - b"),
        ('<pre><code class="language-rust">a ``` b</code></pre>', "````rust\na ``` b\n````"),
        ('<p><a href=" java\nscript:go()">a</a>', "a"),
        ("Dues\nrise.\r\n\r\n- 5 *now*", "Dues  \nrise.\n\n\\- 5 \\*now\\*"),
        (MARKDOWN, MARKDOWN),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n\n1) b"),
        ("<ol reversed start=9><li>a<li>b</ol>", "9. a\n\n8) b"),
        ("<ol><li>a<li>b</ol><ol><li>c<li>d</ol>", "1. a\n2. b\n\n1) c\n2) d"),
        ("<table><tr><td><td>a<tr><td>b</table>", "a\n\nb"),
    ],
    ids=range(10),
)
def test_markdown_of_small_documents(content, markdown):
    assert rb.markdown(content) == markdown


def test_a_notebook_has_fenced_code_with_its_language():
    cells = [
        {"cell_type": "markdown", "source": "# Dues\n\n* *May*"},
        {"cell_type": "code", "source": ["dues()"]},
    ]
    notebook = json.dumps({"cells": cells, "metadata": {"language_info": {"name": "python"}}})
    assert rb.markdown(notebook) == "# Dues\n\n- *May*\n\n```python\ndues()\n```"


@pytest.mark.parametrize("strategy", ["auto", "sentence"])
def test_a_generated_title_after_markdown_is_plain(strategy):
    page = '<p><b>Harbour dues</b> rise by 2 * 5 in <a href="/may">May</a>.'
    steps = [rb.Parse(output="markdown"), rb.TitleGenerator(to_field="title", strategy=strategy)]
    titles = rb.Pipeline(steps)(rb.Document(page)).metadata["title"]
    assert titles == [rb.title(page, strategy=strategy)]


def test_a_paragraph_that_runs_on_has_passages_on_both_pages():
    first = lines(DUES, "Boats that stay for longer than a week in summer pay", y=400)
    data = pdf(
        first, lines("a lower rate for each night of their stay. They ask at the gate.", y=400)
    )
    assert "summer pay\na lower" in rb.plain_text(data)
    assert [one.page for one in rb.passages(data, max_length=100)][-2:] == [1, 2]


def test_a_long_table_is_cut_between_rows_and_its_cells_keep_their_columns():
    page = "<table><tr><th>Quay<th>Fee" + "<tr><td><td>It is due. Pay now." * 9
    assert {one.text for one in rb.passages(page, max_length=35)[1:]} == {"\tIt is due. Pay now."}


def test_an_attachment_is_under_its_name_and_has_its_own_pages():
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", "Plan"
    mail.set_content("See the guide.")
    guide = pdf(lines(DUES))
    mail.add_attachment(guide, "application", "pdf", filename="guide.pdf")
    mail.add_attachment(b"Fog.", "text", "plain", filename="note.txt")
    found = [(one.headings, one.page) for one in rb.passages(bytes(mail), max_length=70)]
    assert found[0] == (("Plan",), None)
    assert found[-2:] == [(("guide.pdf",), 1), (("note.txt",), None)]


@pytest.mark.parametrize("output", ["text", "markdown"])
def test_passages_keep_their_headings_after_a_step_has_edited_the_text(output):
    steps = [
        rb.Parse(output=output),
        rb.StripBetween("Visiting", "boats", inclusive=True),
        rb.Passages(),
    ]
    row = pd.DataFrame({"content": [HTML]}).rb.enrich(steps).iloc[0]
    assert [one["headings"][-1] for one in row.passages] == ["Dues", "Fuel"]
    assert "Visiting" not in row.passages[0]["text"]
    assert all(one["text"] == row.text[one["start"] : one["end"]] for one in row.passages)


def test_every_kind_of_column_gives_the_same_passages():
    contents, alone = [HTML, None, ""], rb.passages(HTML)
    assert rb.passages(contents) == [alone, None, []]
    records = [[one._asdict() | {"headings": list(one.headings)} for one in alone], None, []]
    frame = pd.DataFrame({"content": contents})
    assert frame.content.rb.passages().tolist() == records
    assert rb.passages(pl.Series(contents)).to_list() == records
    assert frame.rb.enrich(rb.Passages()).passages.tolist() == records
    dd.from_pandas(frame, 3).rb.enrich(rb.Passages()).to_parquet("out")
    assert [one["text"] for one in pd.read_parquet("out").passages[0]] == [
        one.text for one in alone
    ]


def test_a_later_step_sees_the_texts_of_passages():
    steps = [rb.Passages(), rb.Function(len, "lengths", from_field="passages")]
    lengths = pd.DataFrame({"content": [HTML]}).rb.enrich(steps).lengths[0]
    assert lengths == [len(one.text) for one in rb.passages(HTML)]


def test_a_configuration_file_has_both():
    pipeline = rb.Pipeline([rb.Parse(output="markdown"), rb.Passages("parts", max_length=50)])
    assert rb.Pipeline.from_dict(pipeline.to_dict()) == pipeline


@pytest.mark.parametrize("length", [0, -1, 2.5, "long"])
def test_a_wrong_length_is_named(length):
    with pytest.raises(rb.RubricateError, match="max_length"):
        rb.passages("Dues rise.", max_length=length)


def test_a_part_that_is_not_read_is_named_and_counted():
    mail = (
        b"From: a@example.org\nSubject: Plan\nContent-Type: multipart/mixed; boundary=B\n\n"
        b"--B\n\nSee the plan.\n--B\nContent-Type: application/octet-stream\n"
        b'Content-Disposition: attachment; filename="quay.dwg"\n\nAC1032\0\0\0\1\2\3\n--B--\n'
    )
    unread = rb.Parse()(rb.Document(mail)).metadata["rubricate.unread"]
    assert unread == ["quay.dwg: unknown format"]
    summary = pd.DataFrame({"content": [mail, mail, b"Fog."]}).rb.enrich(rb.Parse()).rb.summary()
    assert summary.unread_by_cause == {"unknown format": 2}
    write("in/a.eml", mail)
    for _ in range(2):
        assert "1 part not read (unknown format: 1)" in str(rb.Parse().run("in", "out"))
