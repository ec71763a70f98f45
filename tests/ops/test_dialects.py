"""Our matches beside those of `re`, `regex` and java.util.regex. PATTERNS sets how many."""

import os
import random
import re
import shutil
import subprocess

import patterns
import pytest
import regex
import rubricate as rb
from helpers import ROOT
from rubricate import _native
from rubricate.ops.matchers import compiled, to_matcher

COUNT = int(os.environ.get("PATTERNS", "2000"))


def matches(marker, text):
    return _native.Kernel.matches(compiled(to_matcher(marker), whole=False)).one(text, spans=True)


def java(pattern):
    return rb.TextMatcher(pattern, method="regex")


def disagreements(cases):
    """A case is a pattern, a function that compiles it, a text, and the real engine's matches."""
    wrong, refused = [], 0
    for source, marker, text, expected in cases:
        try:
            if (got := matches(marker(), text)) != expected:
                wrong.append((source, text, got, expected))
        except rb.RubricateError:
            refused += 1
    assert refused < len(cases) / 10
    return sorted(wrong, key=lambda case: len(case[0]))[:25]


@pytest.mark.parametrize("module", [re, regex])
def test_python(module):
    rng, cases = random.Random(1), []
    atoms = patterns.ATOMS + patterns.REGEX_ATOMS * (module is regex)
    for _ in range(COUNT):
        source = patterns.pattern(rng, atoms, "aimsx")
        try:
            pattern = module.compile(source)
        except module.error:
            continue
        for text in (patterns.text(rng) for _ in range(4)):
            expected = [match.span() for match in pattern.finditer(text)]
            cases.append((source, lambda pattern=pattern: pattern, text, expected))
    assert disagreements(cases) == []


def java_21():
    """JAVA names a JDK's `java`, if the one on the path is older."""
    path = shutil.which(os.environ.get("JAVA", "java"))
    version = path and subprocess.run([path, "--version"], capture_output=True, text=True).stdout
    if not version or int(re.search(r"\d+", version)[0]) < 21:
        pytest.skip("needs Java 21 or later")
    return path


def test_java():
    rng = random.Random(2)
    sources = [
        patterns.pattern(rng, patterns.ATOMS + patterns.JAVA_ATOMS, "imuUdx") for _ in range(COUNT)
    ]
    # After an empty match Java goes on inside a surrogate pair, which we never do.
    pairs = [(s, patterns.text(rng).replace("😀", "€")) for s in sources for _ in range(4)]
    lines = "\n".join(f"{source.encode().hex()} {text.encode().hex()}" for source, text in pairs)
    output = subprocess.check_output(
        [java_21(), ROOT / "tests/Matches.java"], input=lines, text=True
    )
    cases = [
        (
            source,
            lambda source=source: java(source),
            text,
            [tuple(map(int, span.split(","))) for span in line.split()],
        )
        for (source, text), line in zip(pairs, output.splitlines(), strict=True)
        if line != "invalid"
    ]
    assert disagreements(cases) == []


@pytest.mark.parametrize(
    ("marker", "text", "expected"),
    [
        (java(r"\R{2}"), "a\r\nb\r\n\n", [(4, 7)]),
        (java(r"\R*[\s]"), "\n\r\n", [(0, 2), (2, 3)]),
        (re.compile(r"[^a](?:\W?|[^a])++$"), "Bé _\r", [(3, 5)]),
        (re.compile("a*?"), "a", [(0, 0), (0, 1), (1, 1)]),
    ],
)
def test_rare_cases_that_the_comparisons_found(marker, text, expected):
    assert matches(marker, text) == expected


@pytest.mark.parametrize(
    ("marker", "name"),
    [
        (lambda: java(r"\Ga"), r"\G"),
        (lambda: java(r"\X"), r"\X"),
        (lambda: java(r"\p{IsKlingon}"), "IsKlingon"),
        (lambda: java(r"(a*|\B){2}"), "minimum count"),
        (lambda: regex.compile(r"(?ai)\p{Lu}"), "Lu"),
        (lambda: java("(?c)a"), "(?c"),
        (lambda: java("(" * 100 + ")" * 100), "too large"),
        (lambda: java("(a{5000}){1000}b?"), "too large"),
        (lambda: regex.compile("(?:tar){e<=1}"), "fuzzy"),
        (lambda: regex.compile("a(?R)?b"), "recursion"),
        (lambda: regex.compile("a", regex.REVERSE), "REVERSE"),
        (lambda: regex.compile("ß", regex.V1 | regex.I), "FULLCASE"),
        (lambda: re.compile(b"a"), "bytes"),
    ],
)
def test_refused_by_name(marker, name):
    with pytest.raises(rb.RubricateError, match=re.escape(name)):
        rb.between("a", marker(), "b")
