"""Dom."""

import pandas as pd
import pytest
import rubricate as rb

PAGE = """<!DOCTYPE html><html><head><title>Harbour &amp;
  ferry</title><noscript><img src="pixel.gif"></noscript>
<meta property="og:url" content=" https://example.org/f "><meta name="Geo.Position" content="45;7">
</head><body><h1 id="Top">Ferry <i>t</i>imes</h1>
<div class="Note 2col"><p>Bring&nbsp;a   <b>warm</b>\r\n coat<br>and boots.</p><p>It's Été.</p>
<script>track(1 < 2)</script></div><pre>a\r\n  b</pre>
<ul><li data-n="1">Oak<li> <li lang="en-GB"><b>Elm</b></ul>
<table><tr><td>7<td><a title="x" href="../may?a=1&copy=2">May</a></table>
<noscript><img alt="A jetty"></noscript><input value="12"><textarea>At <door></textarea>"""
FEED = """<?xml version="1.0"?><rss><item><title><![CDATA[Nets & floats]]></title><link>u</link>
<pubDate>3 May</pubDate><dc:creator isMain="y">Omar</dc:creator><ad/><hr/></item></rss>"""
URL = "https://example.org/guide/ferry/page.html"


def values(selector, content=PAGE, reference=URL, **options):
    document = rb.Document(content, reference=reference)
    return rb.Dom(selector, to_field="out", **options)(document).metadata.get("out", [])


@pytest.mark.parametrize(
    ("selector", "extract", "expected"),
    [
        ("h1, head > title", "text", ["Harbour & ferry", "Ferry times"]),
        ("DIV.note", "text", ["Bring a warm coat and boots. It's Été."]),
        (".2col > p:eq(0)", "ownText", ["Bring a coat and boots."]),
        ("pre", "text", ["a\n  b"]),
        ("#Top", "html", ["Ferry <i>t</i>imes"]),
        ("#top", "text", []),
        ("td > a", "outerHtml", ['<a title="x" href="../may?a=1&amp;copy=2">May</a>']),
        ("div", "data", ["track(1 < 2)"]),
        ("div", "className", ["Note 2col"]),
        ("h1", "ID", ["Top"]),
        ("input, textarea", "val", ["12", "At <door>"]),
        ("li > b, i", "cssSelector", ["#Top > i", "html > body > ul > li:nth-child(3) > b"]),
        ("head > meta[property=og:url]", "attr(content)", ["https://example.org/f"]),
        ("meta[name='geo.position']", "attr(content)", ["45;7"]),
        ('meta[ name = "GEO.position" i]', "tagName", ["meta"]),
        ("a[href^=../][href*=MAY][href$==2]", "attr(href)", ["../may?a=1&copy=2"]),
        ("a", "attr(abs:href)", ["https://example.org/guide/may?a=1&copy=2"]),
        ("img", "attr(alt)", ["A jetty"]),
        ("table > tbody > tr > td", "text", ["7", "May"]),
        ("[^data-], [lang|=en]", "text", ["Oak", "Elm"]),
        ("li[data-n!=1]", "text", ["Elm"]),
        (r"[content~=^\d+;[0-9]$]", "attr(name)", ["Geo.Position"]),
        ("p:contains(it's éTÉ)", "text", ["It's Été."]),
        (":containsOwn(warm)", "tagName", ["b"]),
        ("li:matches((?i)^(oak|ash)$)", "text", ["Oak"]),
        ("li:matches(^$)", "tagName", ["li"]),
        ("li:has(b), li:lt(1)", "text", ["Oak", "Elm"]),
        ("li:gt(0):not(:contains(elm))", "tagName", ["li"]),
    ],
)
def test_selectors_and_extracts(selector, extract, expected):
    assert values(selector, extract=extract) == expected


def test_a_table_ends_a_paragraph_also_without_a_doctype():
    assert values("p", "<p>Dues<table><td>7</table>") == ["Dues"]


def test_blanks_and_defaults():
    assert values("li", default_value="-") == ["Oak", "-", "Elm"]
    assert values("li", default_value="-", match_blanks=True) == ["Oak", "", "Elm"]
    assert values("h2", default_value="-", match_blanks=True) == ["-"]
    assert values("li:gt(0)", first=True) == ["Elm"]


@pytest.mark.parametrize(
    ("head", "reference", "link", "expected"),
    [
        ("<base href=/b/>", URL, "c d", "https://example.org/b/c d"),
        ("", URL, "//other.org/é", "https://other.org/é"),
        ("", "https://example.org", "a", "https://example.org/a"),
        ("", URL, "mailto:a@example.org", "mailto:a@example.org"),
        ("", None, "https://example.org/a", "https://example.org/a"),
    ],
)
def test_addresses(head, reference, link, expected):
    page = f'<html>{head}<a href="{link}">x</a><a>no link</a>'
    assert values("a", page, reference, extract="attr(abs:href)") == [expected]


def test_xml():
    selector = "item > title, item > link, pubdate, dc|creator[ismain=Y]"
    assert values(selector, FEED, "feed", parser="xml") == ["Nets & floats", "u", "3 May", "Omar"]
    assert values("*|creator", FEED, "feed", parser="xml") == ["Omar"]
    left = rb.Dom("ad, title", delete=True, parser="xml")(rb.Document(FEED)).content
    assert left == FEED.replace("<ad/>", "").replace("<title><![CDATA[Nets & floats]]></title>", "")


def test_only_markup_is_read():
    assert values("b", "Write <b>this</b>.", "notes.txt", default_value="-") == []
    assert values("b", "Write <b>this</b>.", "a.txt", content_type_matcher="text/plain") == ["this"]
    declared = rb.Document("x <b>y</b>", metadata={"document.contentType": "Text/HTML; charset=x"})
    assert rb.Dom("b", to_field="b")(declared).metadata["b"] == ["y"]
    page = '<html><meta charset="windows-1251"><h1>Паром</h1>'
    assert values("h1", page.encode("cp1251")) == values("h1", page.encode("utf-16")) == ["Паром"]


def test_deleting_changes_only_the_source_that_had_a_match():
    page = "<!doctype html><html><head></head><body><!--on--><p>A &lt; B</p><hr>{}</body></html>"
    document, dom = rb.Document(page.format("<aside>Ad</aside>")), rb.Dom("aside", delete=True)
    assert dom(document).content == page.format("")
    assert rb.Pipeline([dom, rb.Parse()])(document).content == "A < B"
    assert rb.Dom("aside", delete=True, keep_source=True)(document).content == document.content
    assert dom(rb.Document(b"<P>Caf\xe9 au lait")).content == b"<P>Caf\xe9 au lait"


def test_values_without_a_field_replace_the_source():
    dom = rb.Dom(operations=[rb.Selection("li"), rb.Selection("h1")])
    assert dom(rb.Document(PAGE)).content == "Oak\nElm\nFerry times"


def test_fields_as_the_source():
    cards = ["<p><b>Ada</b> rows", "<i>Ben</i>"]
    document = rb.Document(PAGE, metadata={"cards": cards})
    found = rb.Dom("b, i", to_field="names", field_matcher="cards")(document)
    assert found.metadata == {"cards": cards, "names": ["Ada", "Ben"]}
    edited = rb.Dom("b, i", field_matcher="cards")(document)
    assert (edited.content, edited.metadata) == (PAGE, {"cards": ["Ada", "Ben"]})


@pytest.mark.parametrize("size", [0, 1, 4])
def test_a_frame(size):
    contents = ["<p><a href=x>A</a><s>ad</s>", "<p>None", "Plain <a href=x>", None]
    references = [f"https://{host}.org/" for host in "abcd"]
    frame = pd.DataFrame({"reference": references, "content": contents, "card": "<b>B</b>"})[:size]
    steps = [
        rb.Dom("a", to_field="links", extract="attr(abs:href)"),
        rb.Dom("s", delete=True),
        rb.Dom("p", to_field="text", first=True),
        rb.Dom("b", field_matcher="card"),
    ]
    found = rb.enrich(frame, steps).astype(object)
    found = found.where(found.notna(), None)
    assert found["links"].tolist() == [["https://a.org/x"], [], None, None][:size]
    assert found["text"].tolist() == ["A", "None", None, None][:size]
    assert found["card"].tolist() == ["B", "B", "<b>B</b>", "<b>B</b>"][:size]
    assert found["content"].tolist() == contents[:size]


@pytest.mark.parametrize(
    "dom",
    [
        rb.Dom("meta[property=og:url]", to_field="url", extract="attr(content)", first=True),
        rb.Dom("li", to_field="items", default_value=" ", match_blanks=True, on_set="replace"),
        rb.Dom("li", to_field="items", default_value=""),
        rb.Dom("a > b", delete=True, parser="xml", field_matcher="card", keep_source=True),
        rb.Dom(
            operations=[rb.Selection("h1", to_field="h"), rb.Selection("p", to_field="p")],
            content_type_matcher="text/html",
        ),
    ],
    ids=repr,
)
def test_it_reads_back_from_every_format_and_can_be_run_again(dom):
    pipeline = rb.Pipeline([dom])
    for format in ("yaml", "json", "xml"):
        assert rb.Pipeline.from_string(pipeline.to_string(format)) == pipeline
    assert "Dom" in dom._repr_html_()
    once = pd.DataFrame({"content": [PAGE, FEED]}).rb.enrich(dom)
    pd.testing.assert_frame_equal(once.rb.enrich(dom), once)


@pytest.mark.parametrize(
    "selector",
    [
        "p:sideways",
        "a[href",
        "a >",
        " ",
        "li:eq(x)",
        "p:matches(*)",
        ":is(p, ?)",
        "p)",
        "[=a]",
        ":not(" * 99 + "p" + ")" * 99,
        "p " * 9999,
    ],
    ids=lambda selector: selector[:20],
)
def test_a_bad_selector_is_refused(selector):
    with pytest.raises(rb.RubricateError, match=r"(?s)selector: .* is not a valid selector"):
        rb.Dom(selector, to_field="out")


def test_a_bad_extract_is_refused():
    with pytest.raises(rb.RubricateError, match=r'extract: got "href"; give text'):
        rb.Dom("a", to_field="out", extract="href")


UNCLOSED = "<p>" + "".join(f"<b id={number}>" for number in range(300))
PAST_LIMITS = {
    "elements open at once": ("p", "<div>" * 100_000, {}),
    "open at once": ("p", "<div>" * 100_000, {"parser": "xml"}),
    "unclosed or misnested": ("p", UNCLOSED + "<p>x" * 10_000, {}),
    "attributes": ("p", "<p " + " ".join(f"a{number}" for number in range(100_000)) + ">", {}),
    "too many steps": ("h1 ~ p", "<p>" * 20_000, {}),
    "times the size": ("div", "<div>" * 900 + "x" * 100_000, {"extract": "html"}),
}


@pytest.mark.parametrize("cause", PAST_LIMITS)
def test_input_past_a_limit_fails_its_own_row(cause):
    selector, page, options = PAST_LIMITS[cause]
    dom = rb.Dom(selector, to_field="out", **options)
    found = rb.enrich(pd.DataFrame({"content": [page, "<p>Fine"]}), dom, on_error="record")
    assert cause in found["rubricate.error"][0]
    assert pd.isna(found["rubricate.error"][1])


def test_deep_nesting_within_the_limit_is_read():
    assert values("p", "<div>" * 1000 + "<p>Deep") == ["Deep"]


def test_a_long_table_may_be_picked_by_its_text():
    page = "<!doctype html><table><tr><th>Fees" + "<tr><td>Tern<td>12.50<td>May" * 2000
    assert len(rb.Dom("table:contains(Fees) td", to_field="x")(page).metadata["x"]) == 6000
