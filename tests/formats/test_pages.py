"""The default text of web pages, and telling a page from other text."""

import pandas as pd
import pyarrow as pa
import pytest
import rubricate as rb
from helpers import write

PAGE = "<!DOCTYPE html><html><head><title>Dues</title></head><body><p>They rise.</p></body></html>"


def parsed(content, reference=None):
    return rb.Parse()(rb.Document(content, reference))


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "<figure><table><tr><td>Dues</table><figcaption>2031</figcaption></figure>",
            "Dues\n\n2031",
        ),
        ("<figure><pre>  a\r\n   b \n</pre><blockquote>c</blockquote></figure>", "  a\n   b\n\nc"),
        ("<p>x</p><details><summary>Why?</summary>Because.", "x\n\nWhy?\n\nBecause."),
        ("<h2><button>Who pays?</button></h2><p>Boats.</p>", "Who pays?\n\nBoats."),
        ("<ol start=5><li>Five<li>Six</ol>", "Five\n\nSix"),
        (
            "<p><ruby>港<rt>みなと</rt></ruby>の<ruby>灯<rt>とう<rt>だい</ruby>は白い。",
            "港の灯は白い。",
        ),
        ("<p>Ha&shy;fen\xadgeld&nbsp;steigt", "Hafengeld steigt"),
        ("<p>One<br>two<br><br>Three", "One\ntwo\n\nThree"),
        (
            "<table><tr><th>Boat<th>Size<th>Due<tr><td><p>Skiff<td><td>5</table>",
            "Boat\tSize\tDue\nSkiff\t\t5",
        ),
        ("<table><tr><td><p>One<p>Two<td>Three</table>", "One\n\nTwo\n\nThree"),
        ("<h1>Dues<a href='#dues'>¶</a></h1><p><i aria-hidden=true>★</i> Rise", "Dues\n\nRise"),
        ("<div aria-hidden=true><p>They rise.</div><div role=dialog>OK</div>", "They rise.\n\nOK"),
        ("<title>T</title><body><noscript><p>Dues rise.</p></noscript>", "Dues rise."),
        ("<p>Dues rise.<noscript>Turn JavaScript on.</noscript>", "Dues rise."),
        (
            "<p>Dues <svg><title>Icon</title><path/></svg>rise.<select><option>A</select>",
            "Dues rise.",
        ),
        ("<p>Dues<svg><g><p>Rise", "Dues\n\nRise"),
        ("<?xml version='1.0'?><html><title/><script src='a.js'/><p><![CDATA[a < b]]>", "a < b"),
    ],
)
def test_what_a_reader_would_read_is_kept(html, text):
    assert rb.plain_text(html) == text


def test_an_unclosed_menu_does_not_take_the_article():
    prose = "Boats pay their harbour dues by length. " * 6
    assert rb.plain_text(f"<p>Port</p><nav><a href=/>Home</a><p>{prose}").endswith(prose.strip())


@pytest.mark.parametrize("opening", ["<ul><li>", "<b id=1><p>", "<table><td>"])
def test_unclosed_tags_do_not_blow_up(opening):
    text = rb.plain_text("<html>" + f"{opening}x" * 50_000)
    assert (text.count("x"), len(text) < 150_000) == (50_000, True)


def test_clean_parts_blocks_as_plain_text_does():
    value = rb.between("[<section>One</section><section>Two</section>]", "[", "]", clean=True)
    assert value == ["One Two"]


def test_what_a_page_states_about_itself():
    head = (
        '<html lang="cy"><title>Dues &amp; fees</title><meta name=description content="They rise.">'
        '<script type="application/ld+json">{"author": [{"name": "Port of Tenby"}]}</script>'
    )
    assert parsed(head).metadata == {
        "document.contentType": ["text/html"],
        "dc:title": ["Dues & fees"],
        "dc:description": ["They rise."],
        "dc:creator": ["Port of Tenby"],
        "dc:language": ["cy"],
    }


@pytest.mark.parametrize("name", ["notes #1.txt", "why?.txt"])
def test_a_text_file_stays_text_whatever_its_name(name):
    text = "Use x<y and a <b>bold</b> tag.\n\nIf a<b then stop. More text here."
    assert parsed(text.encode(), name).content == text


@pytest.mark.parametrize("url", ["https://gov.md", "https://example.org/File:A.pdf", "a.txt"])
def test_a_doctype_wins_over_a_suffix(url):
    assert parsed(PAGE.encode(), url).content == "They rise."


@pytest.mark.parametrize("url", ["https://gov.md", "https://a.org/x?file=a.txt", "a.html?id=1"])
def test_a_host_and_a_query_are_no_suffix(url):
    assert parsed("Dues <b>rise</b>.", url).content == "Dues rise."


@pytest.mark.parametrize("strategy", ["sentence", "phrase", "frequency"])
def test_a_generated_title_is_never_markup(strategy):
    assert rb.title(PAGE, strategy) == "They rise."
    handler = rb.TitleGenerator(to_field="t", from_field="part", strategy=strategy)
    assert handler(rb.Document(metadata={"part": PAGE})).metadata["t"] == ["They rise."]


def test_a_str_is_a_page_only_if_it_begins_as_one_or_is_named_so():
    text = "Use <b>bold</b> tags."
    title = rb.TitleGenerator(to_field="t")
    assert rb.title(text) == text
    assert title(rb.Document(text, "a.html")).metadata["t"] == ["Use bold tags."]


def test_every_way_gives_the_same_title_and_source():
    pages = [
        b"<html><nav>Home</nav><h1>Harbour dues</h1><p>If a &lt;b&gt; then.",
        "<html><meta charset=koi8-r><h1>Портовые сборы</h1>".encode("koi8-r"),
        b"<html><nav>Home and away</nav><p>They rise in May.",
        b"Tides turn.",
        b"\x89PNG\r\n\x1a\n\0\0\0\r",
    ]
    titles = ["Harbour dues", "Портовые сборы", "They rise in May.", "Tides turn.", None]
    sources = ["h1", "h1", "generated", "generated", None]
    assert rb.title(pages) == rb.title(pa.array(pages)).to_pylist() == titles
    assert [rb.title(page) for page in pages] == titles
    assert [rb.explain_title(page).source for page in pages] == sources
    title = rb.TitleGenerator(to_field="t", source_to_field="s")
    for steps in ([title], [rb.Parse(), title], [rb.Parse(main_content=True), title]):
        frame = pd.DataFrame({"content": pages}).rb.enrich(steps).fillna("")
        assert [cell or None for cell in [*frame.t, *frame.s]] == titles + sources
        for page, expected in zip(pages, titles, strict=True):
            document = rb.Document(page)
            for step in steps:
                document = step(document)
            assert document.metadata.get("t", [None]) == [expected]


def test_a_headline_is_cut_like_any_title():
    assert rb.title("<h1>Harbour dues rise</h1>", title_max_length=7) == "Harbour[...]"


def test_a_source_is_stored_only_beside_its_title():
    title = rb.TitleGenerator(to_field="t", source_to_field="s", on_set="optional")
    assert title(rb.Document(PAGE, metadata={"t": "Mine"})).metadata == {"t": ["Mine"]}


def test_a_file_that_names_no_strategy_gets_auto():
    write("a.yaml", "class: TitleGeneratorTransformer\ntoField: t")
    assert rb.Pipeline.from_file("a.yaml")(rb.Document(PAGE)).metadata == {"t": ["Dues"]}


def test_a_few_pages_in_another_encoding_keep_their_places_in_a_large_column():
    texts = [f"Größe {number} " + "für die Fähre " * 2000 + "Ende" for number in range(50)]
    pages = [
        f"<html><meta charset=cp1252><p>{text}".encode("utf-8" if number % 7 else "cp1252")
        for number, text in enumerate(texts)
    ]
    assert rb.plain_text(pa.array([*pages, None])).to_pylist() == [*texts, None]
