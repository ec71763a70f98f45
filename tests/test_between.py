import random
import re

import pytest
import regex
import rubricate as rb


@pytest.mark.parametrize("ignore_case", [False, True])
def test_agrees_with_findall(ignore_case):
    rng = random.Random(1)
    pieces = ["<p>", "</p>", "<P>", "|", "é", "É", "k", "\u212a", "\n", "😀"]
    for _ in range(1000):
        start, end = rng.choices(pieces, k=2)
        text = "".join(rng.choices(pieces, k=rng.randrange(60)))
        flags = regex.DOTALL | regex.IGNORECASE * ignore_case
        found = list(regex.finditer(f"{re.escape(start)}(.*?){re.escape(end)}", text, flags))
        options = {"start": start, "end": end, "ignore_case": ignore_case}
        assert rb.between(text, **options) == [match[1] for match in found]
        assert rb.between(text, **options, inclusive=True) == [match[0] for match in found]
        assert rb.between(text, **options, spans=True) == [match.span(1) for match in found]
        assert rb.between(text, **options, first=True) == (found[0][1] if found else None)


def test_overlap_pairs_each_start_with_the_next_end():
    rng = random.Random(2)
    markers = [
        regex.compile(source)
        for source in ("a+", "a|ab", r"\b", "b*", "(?<=a)b", "$", "b(?!a)", "a*?")
    ]
    for _ in range(2000):
        start, end = rng.choices(markers, k=2)
        text = "".join(rng.choices("ab \n", k=rng.randrange(12)))
        pairs = ((found, end.search(text, found.end())) for found in start.finditer(text))
        expected = [text[left.end() : right.start()] for left, right in pairs if right]
        assert rb.between(text, start, end, overlap=True) == expected


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("a <b>bold</b> &amp; &#8364;5&nbsp;", "a bold & €5\u00a0"),
        ("one<br>two<li>three", "one two three"),
        ('<a title="a > b">link</a><!-- <p> -->', "link"),
        ("<script>if (a<b) x()</script>1 < 2 &lt;b&gt;", "1 < 2 <b>"),
        ("x <y", "x <y"),
    ],
)
def test_clean(html, text):
    assert rb.between(f"[[{html}]]", "[[", "]]", clean=True) == [text]


@pytest.mark.parametrize(
    ("marker", "written"),
    [
        ("Lodz", "Łódź"),
        ("ежик", "ёжик"),
        ("كتب", "كَتَبَ"),
        ("שלום", "שָׁלוֹם"),
        ("Viet", "Việt"),
        ("한", "한"),
    ],
)
def test_diacritics_in_any_script(marker, written):
    start = rb.TextMatcher(marker, ignore_diacritic=True)
    assert rb.between(f"éé {written}=é;", start, ";") == ["=é"]


def test_a_vowel_sign_is_no_diacritic():
    assert not rb.TextMatcher("कल", ignore_diacritic=True).matches("कुल")


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("start", ["<p>", re.compile("<p[^x]?>"), re.compile("(?<=>)<p")])
def test_unclosed_markers_end(start, overlap):
    assert rb.between("<p>" * 1_000_000, start, "</p>", overlap=overlap) == []


@pytest.mark.parametrize(
    "source", [r"\bNOTE\b: ", r"(?<=NOTE: )", r"(?<!x)(N)OTE(?!\1): ", r"\w+(?=: ): "]
)
def test_backtracking_works_on_a_large_page(source):
    page = "<p>Ordinary text, with cafe\u0301 in it.</p>\n" * 50_000 + "NOTE: found;"
    assert rb.between(page, re.compile(source), ";") == ["found"]


@pytest.mark.parametrize(
    ("source", "text"),
    [(r"(a|aa)+\1(?=a)b", "a" * 80), (r"(?=.*x)a", "a" * 400_000)],
    ids=["exponential", "quadratic"],
)
def test_a_runaway_pattern_is_an_error(source, text):
    with pytest.raises(rb.RubricateError, match=r"row 1: .*backtracks too much"):
        rb.between(["", text], re.compile(source), ";")


@pytest.mark.parametrize("source", [r"(?s)<(p)>.*</\1", r"<p>(?:(?!</p>).)+</p"])
def test_one_backtracking_match_may_span_megabytes(source):
    page = "<p>" + "é y" * 700_001 + "</p> and more"
    assert rb.between(page, re.compile(source), "and") == ["> "]


def test_an_explosion_of_overlaps_is_refused():
    text = "<" * 10_000 + "x" * 1_000_000 + ">"
    with pytest.raises(rb.RubricateError, match="Turn overlap off"):
        rb.between(text, "<", ">", overlap=True)
    assert len(rb.between(text, "<", ">", overlap=True, spans=True)) == 10_000
