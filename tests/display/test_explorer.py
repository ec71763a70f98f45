import re
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import PROSE
from lab import needs_browser, running
from playwright.sync_api import expect
from rubricate.display import explore
from rubricate.formats.reading import Reader


def explorer_of(content, *markers, **columns):
    return pd.DataFrame({"content": [content], **columns}).rb.explore(*markers)


def change(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value


def copied(explorer):
    """The pipeline of the Python code, which the YAML must agree with."""
    scope = {"rb": rb}
    exec(explorer.code["Python"].value, scope)
    assert scope["pipeline"] == rb.Pipeline.from_string(explorer.code["YAML"].value)
    return scope["pipeline"]


@pytest.mark.parametrize("use_regex", [False, True])
def test_it_follows_its_controls_and_copies_out_its_pipeline(use_regex):
    frame = pd.DataFrame({"content": [None, f"<p>{PROSE}</p>".encode()]})
    explorer = frame.rb.explore()
    change(explorer, row=1, start="The ", end=" rise", start_regex=use_regex, strategy="phrase")
    assert "harbour dues" in explorer.views["values"].value
    assert copied(explorer) == explorer.pipeline
    enriched = frame.rb.enrich(copied(explorer))
    assert "harbour dues" in enriched.extracted[1][0]
    assert enriched.iloc[1].extracted == enriched.extracted[1]
    assert enriched.title[1] in explorer.views["title"].value
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(("wrong", "right"), [("start", "end"), ("end", "start")])
@pytest.mark.parametrize("pattern", ["(", "[a", "a\\", "*", "a{99999999999999999999}"])
def test_an_invalid_regex_is_named_and_leaves_no_code(wrong, right, pattern):
    explorer = explorer_of("<b>Dues</b>", re.compile("<b>"), re.compile("</b>"))
    good = explorer.controls[wrong].value
    change(explorer, **{wrong: pattern}, title_max_length=20)
    assert f"the {wrong} marker" in explorer.views["values"].value
    assert f"the {right} marker" not in explorer.views["values"].value
    assert explorer.controls[wrong].layout.border
    assert not explorer.controls[right].layout.border
    assert [area.value for area in explorer.code.values()] == ["", ""]
    with pytest.raises(rb.RubricateError, match=f"the {wrong} marker"):
        _ = explorer.pipeline
    change(explorer, **{wrong: good})
    assert not explorer.controls[wrong].layout.border
    assert copied(explorer) == explorer.pipeline


@pytest.mark.parametrize(
    "start",
    [
        re.compile(r"<h\d>", re.IGNORECASE),
        rb.TextMatcher("<h?>", method="wildcard", ignore_case=True),
        rb.TextMatcher(r"<\p{Upper}\d>", method="regex"),
    ],
)
def test_it_starts_from_any_marker(start):
    explorer = explorer_of("<H1>Dues (1)</H1>", start, " (")
    assert copied(explorer).handlers[0] == rb.TextBetween(start, " (", to_field="extracted")
    assert "Dues" in explorer.views["values"].value


def test_a_regex_becomes_plain_text_when_unticked():
    explorer = explorer_of("a.b|axc|", re.compile("a."), "|")
    change(explorer, start_regex=False)
    assert copied(explorer).handlers[0] == rb.TextBetween("a.", "|", to_field="extracted")


def test_a_marker_of_another_type_is_refused():
    with pytest.raises(rb.RubricateError, match="end: got 5"):
        explorer_of("Dues", "a", 5)


@pytest.mark.parametrize("parse", [False, True])
def test_the_declared_type_decides_how_a_row_is_read(parse):
    content = "Menu <h1>Harbour dues</h1><p>They rise in May.</p>"
    frame = pd.DataFrame({"content": content, "document.contentType": ["text/html", "text/plain"]})
    explorer = frame.rb.explore()
    change(explorer, parse=parse)
    titles = frame.rb.enrich(explorer.pipeline).title
    assert titles[0] != titles[1]
    for row, title in enumerate(titles):
        change(explorer, row=row)
        assert explore.markup.text(title) in explorer.views["title"].value
        assert ("&lt;h1&gt;" in explorer.views["title"].value) == (row == 1)


def test_copied_code_names_the_columns_that_the_explorer_read():
    frame = pd.DataFrame({"content": ["Fog."], "body": ["<b>Dues</b>"], "url": ["a.html"]})
    explorer = frame.rb.explore("<b>", "</b>", content="body", reference="url")
    scope = {"rb": rb, "df": frame}
    exec(explorer.code["Python"].value, scope)
    assert scope["enriched"].extracted[0] == ["Dues"]
    assert "content='body', reference='url'" in explorer.code["YAML"].value
    assert rb.Pipeline.from_string(explorer.code["YAML"].value) == explorer.pipeline


def test_cleaned_values_are_shown():
    explorer = explorer_of("<p>Salt &amp; <b>tar</b></p>", "<p>", "</p>")
    change(explorer, clean=True)
    assert "Salt &amp; tar" in explorer.views["values"].value


def test_typing_does_not_parse_the_document_again(monkeypatch):
    explorer = explorer_of("<html><h1>Harbour dues</h1><p>They rise.</p>")
    monkeypatch.delattr(Reader, "read")
    change(explorer, start="<p>", end="</p>", title_max_length=10)
    assert "They rise." in explorer.views["values"].value


def test_it_says_that_it_is_busy_until_the_result_is_there():
    explorer, events = explorer_of("<b>Dues</b>", "<b>"), []
    for view in explorer.views.values():
        view.observe(lambda event: events.append(event.new), "value")
    change(explorer, end="</b>")
    busy, values, idle = events
    assert explore.BUSY in busy
    assert "Dues" in values
    assert idle == ""


LONG_PAGES = """
import pandas as pd, rubricate as rb
filler = "<div><p>Nobody spoke about the car park.</p></div>" * 5000
page = f"<html><h1>Harbour dues rise in May</h1>{filler}<div id=a>Ada Okafor</div>"
frame = pd.DataFrame({"reference": ["empty.html", "dues.html"], "content": ["", page]})
"""


@needs_browser
def test_controls_and_results_of_a_long_page_fit_one_screen():
    with running([LONG_PAGES, "frame.rb.explore()"]) as lab:
        widget = lab.cells.last.locator(".rubricate-live")
        expect(widget.get_by_text("empty.html")).to_be_visible()
        start, code = widget.get_by_label("Start", exact=True), widget.locator("textarea").first
        widget.get_by_role("button", name="Next").click()
        widget.get_by_label("regex").first.check()
        widget.get_by_label("End", exact=True).fill("</div>")
        start.fill("<div id=(")
        expect(widget.get_by_text("the start marker is not valid")).to_be_visible()
        expect(code).to_have_value("")

        start.fill(r"<div id=\w>")
        expect(code).to_have_value(re.compile("TextBetween"))
        widget.evaluate("element => element.scrollIntoView()")
        for text in ("Ada Okafor", "Harbour dues rise in May"):
            expect(widget.get_by_text(text).first).to_be_in_viewport()
        for control in (widget.get_by_role("button", name="Next"), code):
            expect(control).to_be_in_viewport(ratio=1)

        length = widget.get_by_label("Max length")
        length.select_text()
        length.press_sequentially("12")
        expect(code).to_have_value(re.compile("title_max_length=12"))
        expect(length).to_be_focused()
