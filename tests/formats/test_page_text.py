"""The text of a page says what the page shows."""

import pytest
import rubricate as rb

PROSE = "<p>Quay Holdings lets berths to visiting boats, and its dues rose by a tenth in May.</p>"


def math(inside):
    return f"<math>{inside}</math>"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10<sup>6</sup> m<sup>−2</sup> e<sup>x</sup> 2<sup>0.5</sup>", "10⁶ m⁻² eˣ 2^(0.5)"),
        ("log<sub>2</sub>8", "log₂8"),
        ("1<sup>st</sup> CO<sub>2</sub> 101<sub>2</sub> May<sup>[1]</sup>", "1st CO2 101₂ May[1]"),
        ("Rise<sup><a href=#n>1</a>, <a href=#m>2</a></sup> now", "Rise¹, ² now"),
        (math("<mn>2</mn><mfrac><mn>3</mn><mn>8</mn></mfrac>") + " full", "2 3/8 full"),
        (math("<msqrt><msup><mi>x</mi><mn>2</mn></msup><mo>+</mo><mn>1</mn></msqrt>"), "√(x²+1)"),
        (
            '<span class="katex"><span class="katex-mathml">'
            + math("<semantics><mn>47</mn><annotation>47</annotation></semantics>")
            + '</span><span class="katex-html" aria-hidden="true"><span>47</span></span></span> m',
            "47 m",
        ),
        ('<span class="MathJax">x2</span><script type="math/tex">x^2</script>', "x^2"),
        (
            f'<span class="mwe-math-mathml" style="display:none">{math("<mi>x</mi>")}</span>',
            "x",
        ),
        (math("<mfrac><mn>1</mn><mrow><mn>2</mn><mi>a</mi></mrow></mfrac>"), "1/(2a)"),
        (math("<msup><mfrac><mi>a</mi><mi>b</mi></mfrac><mn>2</mn></msup>"), "(a/b)²"),
        (math("<mfrac linethickness='0'><mi>n</mi><mi>k</mi></mfrac>"), "n¦k"),
        (math("<msqrt><mn>2</mn></msqrt><mi>x</mi>"), "√2 x"),
        (math("<mi>sin</mi><mo>&#x2061;</mo><mn>2</mn><mo>&#x2062;</mo><mn>3</mn>"), "sin 2·3"),
        ('1<sup>1</sup>/<sub>2</sub> 10<span style="vertical-align:super">6</span>', "1¹/₂ 10⁶"),
        ("<math><mi>x</mi> and the rest", "x and the rest"),
    ],
)
def test_a_power_or_a_formula_keeps_its_value(html, text):
    assert rb.plain_text(f"<p>{html}") == text


@pytest.mark.parametrize(
    "html",
    [
        '<pre><span class="linenos">1</span>  if late:\n<span class="ln">2</span>    skip()</pre>',
        "<pre><code><span>  if late:<br></span><span>    skip()<br></span></code></pre>",
        "<pre>\n<div>  if late:</div><div>    skip()\n</div></pre>",
        '<table><tr><td class="linenos"><pre>1\n2</pre><td><pre>  if late:\n    skip()',
    ],
)
def test_code_has_its_indentation_and_no_line_numbers(html):
    assert rb.plain_text(html) == "  if late:\n    skip()"
    assert rb.markdown(html) == "```\n  if late:\n    skip()\n```"


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ("<td rowspan=2>a<td>b<td>c<tr><td>d<td>e", "a\tb\tc\n\td\te"),
        ("<td>a<td rowspan=0>b<td>c<tr><td>d<td>e", "a\tb\tc\nd\t\te"),
        ("<td colspan=2>a<td>b<tr><td><td>c<br>d<td>e", "a\t\tb\n\tc d\te"),
        ("<td><p>a<p>b<td><ul><li>c<li>d</ul>", "a b\tc d"),
    ],
)
def test_a_cell_keeps_its_column(rows, text):
    assert rb.plain_text(f"<table><tr><th>x<th>y<th>z<tr>{rows}</table>") == f"x\ty\tz\n{text}"


def test_a_streamed_page_has_its_content_in_its_place():
    page = (
        '<p>Top</p><main><!--$?--><template id="B:0"></template><p>Loading...</p><!--/$--></main>'
        '<p>End</p><div hidden id="S:0"><div>One</div><template id="P:1"></template></div>'
        '<script>$RC("B:0","S:0")</script><div hidden id="S:1"><p>Two</p></div>'
    )
    assert rb.plain_text(page) == "Top\n\nOne\n\nTwo\n\nEnd"


@pytest.mark.parametrize(
    ("html", "is_kept"),
    [
        ('<doc-page><template shadowrootmode="open"><p>Fuel</p></template></doc-page>', True),
        ('<div role="tabpanel" hidden>Fuel</div>', True),
        ('<button aria-controls="b"></button><div id="b" hidden>Fuel</div>', True),
        ('<div class="faq-answer" style="display:none">Fuel</div>', True),
        ('<div style="display:none"><h1>Fuel</h1><p>Diesel<p>Petrol</div>', True),
        ('<p style="display:none;display:block">Fuel</p>', True),
        ("<template><p>Fuel</p></template>", False),
        ('<button aria-controls="b"></button><div id="b" role="dialog" hidden>Fuel</div>', False),
        ('<p>Dues <span style="DISPLAY : none">Fuel</span>', False),
        (f'<div style="display:none"><ix:hidden>{"Fuel 2031 " * 900}</ix:hidden></div>', False),
    ],
    ids=range(10),
)
def test_only_what_a_reader_can_get_to_see_is_text(html, is_kept):
    page = f"<html><body>{html}{PROSE * 5}"
    assert ("Fuel" in rb.plain_text(page)) == is_kept
    assert is_kept or "Fuel" not in rb.plain_text(page, main_content=True)


@pytest.mark.parametrize(
    "page",
    [
        "<h1>Dues</h1><p>They <b>rise</b>.",
        "<title>Dues</title>",
        "<nav>Home</nav><h1>Dues</h1><p>They rise.",
        '<h1>Dues</h1><script type="application/ld+json">{"articleBody": "%s"}</script>'
        % ("They rise. " * 99),
    ],
)
def test_the_text_alone_is_that_of_a_full_reading(page):
    assert [rb.plain_text(page)] * 2 == rb.plain_text([page] * 2) == [rb.Parse()(page).content] * 2
    assert rb.markdown(page.encode()) == rb.Parse(output="markdown")(page).content
