import random
import re
import signal
import subprocess
import sys
import time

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
def test_an_unclosed_marker_gives_no_value(start, overlap):
    assert rb.between("<p>" * 100, start, "</p>", overlap=overlap) == []


def test_a_missing_end_is_searched_for_only_once():
    # A search for each start would use up the budget, which counts the steps of this end marker.
    assert rb.between("<p>" * 100_000, "<p>", re.compile("<(?!p)"), overlap=True) == []


@pytest.mark.parametrize(
    "source", [r"\bNOTE\b: ", r"(?<=NOTE: )", r"(?<!x)(N)OTE(?!\1): ", r"\w+(?=: ): "]
)
def test_backtracking_works_on_a_large_page(source):
    page = "<p>Ordinary text, with cafe\u0301 in it.</p>\n" * 50_000 + "NOTE: found;"
    assert rb.between(page, re.compile(source), ";") == ["found"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"(a|aa)+\1(?=a)b", "a" * 80),
        (r"(?=.*x)a", "a" * 100_000),
        (r"a(?>a*)b", "a" * 100_000),
        (r"(?<=x.*)a", "a" * 100_000),
        (r".*!|a", "a;" * 100_000),
        (r"^(a+)\1b", "a" * 900_000),
        (r"^(a+?)\1b", "a" * 900_000),
        (r"(?i)^(a+)\1b", "a" * 30_000 + "A" * 30_000),
    ],
    ids=[
        "exponential",
        "look-ahead",
        "atomic",
        "look-behind",
        "many matches",
        "backreference",
        "lazy backreference",
        "backreference in any case",
    ],
)
def test_a_runaway_pattern_is_an_error(source, text):
    with pytest.raises(rb.RubricateError, match=r"row 1: .*backtracks too much"):
        rb.between(["", text], regex.compile(source), ";")


@pytest.mark.parametrize("source", [r"(?s)<(p)>.*</\1", r"<p>(?:(?!</p>).)+</p"])
def test_one_backtracking_match_may_span_megabytes(source):
    page = "<p>" + "é y" * 700_001 + "</p> and more"
    assert rb.between(page, re.compile(source), "and") == ["> "]


@pytest.mark.parametrize("source", [r"(?m)^(.+)\n\1x", r"(?s)<(.+?)>.*?</\1>", r"^.*?(\w+)=\1;"])
def test_a_backreference_pays_only_for_what_it_compares(source):
    line = "<p>" + "<b>a=b</b> " * 40_000 + "</p>c=c;"
    assert rb.between(f"{line}\n{line}x", re.compile(source), None, first=True) is not None


@pytest.mark.parametrize("source", [r"<[^>]*>", r"<(?=[^>]*>)p>", r"(?<=<\w+)>", r"<!.*?!>|<p>"])
def test_many_linear_searches_are_no_runaway(source):
    page = "<p>é;" * 200 + "<!" * 3 + "<p>é;" * 200_000
    assert len(rb.between(page, regex.compile(source), ";")) == 200_200


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs a way to pause a process")
def test_a_paused_process_has_no_runaway_pattern():
    code = """
import re, rubricate as rb
rows, start = ["<h1 id=x>a</h1> " * 20_000] * 100, re.compile("<h[1-3](?=[^>]*>)")
rb.between(rows[:1], start, "</h1>")
print(flush=True)
rb.between(rows, start, "</h1>", spans=True)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        time.sleep(0.1)
        child.send_signal(signal.SIGSTOP)
        time.sleep(3)
        child.send_signal(signal.SIGCONT)
        assert child.wait() == 0


@pytest.mark.parametrize("source", [r"\w{1,255}@", r"(?<!x)\w{1,255}@"])
def test_a_modest_repeat_compiles(source):
    assert rb.between("abç@x;", re.compile(source), ";") == ["x"]


def test_an_explosion_of_overlaps_is_refused():
    text = "<" * 10_000 + "x" * 1_000_000 + ">"
    with pytest.raises(rb.RubricateError, match="Turn overlap off"):
        rb.between(text, "<", ">", overlap=True)
    assert len(rb.between(text, "<", ">", overlap=True, spans=True)) == 10_000
