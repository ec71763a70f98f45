"""Replace, Regex, StripBetween and Rename."""

import random
import re

import pandas as pd
import patterns
import pdf_builders
import pyarrow as pa
import pytest
import rubricate as rb
from helpers import assert_reads_back_and_shows, pdf

FRAME = pd.DataFrame(
    {
        "reference": ["a 1", "b", "c"],
        "content": ["Lot  4 (old), lot 9", "depth=3", None],
        "title": ["Fog  (thin)", None, "Tide"],
        "n": [1, 2, 3],
    }
)
HANDLERS = [
    rb.Replace(re.compile(r"\s+"), " ", field="title"),
    rb.Replace(re.compile(r"(?P<n>\d)"), r"<\g<n>>\n"),
    rb.Replace("Lot", "$1 ${x}", to_field="body"),
    rb.Replace(rb.TextMatcher("(?<all>T.*)", method="regex"), "${all}!", to_field="loud"),
    rb.Replace("i", field="title", to_field="short", discard_unchanged=True, on_set="replace"),
    rb.Replace(operations=[{"pattern": "a", "to_value": "b"}, {"value_matcher": "c"}]),
    rb.Regex(r"\d", to_field="digits"),
    rb.Regex(re.compile(r"lot +(?P<n>\d)", re.I), to_field="lot", value_group="n", first=True),
    rb.Regex(r"(\w+)=(\d)", field_group=1, value_group=2),
    rb.Regex(regex={"pattern": " .", "dot_all": True}, field="title", to_field="x"),
    rb.StripBetween("(", ")"),
    rb.StripBetween(re.compile(r" +\("), ")", inclusive=True, field="title"),
    rb.Rename("title", "heading"),
    rb.Rename("reference", "url"),
    rb.Rename({"title": "heading", "n": "number"}, on_set="replace"),
    rb.Rename(re.compile("t(.*)"), r"T\1"),
]


def java(pattern, **options):
    return rb.TextMatcher(pattern, method="regex", **options)


def content(handler, text):
    return handler(rb.Document(text)).content


def fields(handler, text="", **metadata):
    return handler(rb.Document(text, metadata=metadata)).metadata


@pytest.mark.parametrize("handler", HANDLERS, ids=repr)
def test_each_reads_back_from_every_format_and_can_be_run_again(handler):
    assert_reads_back_and_shows(handler)
    once = FRAME.rb.enrich(handler)
    assert not once.equals(FRAME)
    pd.testing.assert_frame_equal(once.rb.enrich(handler), once)


@pytest.mark.parametrize("handler", HANDLERS, ids=repr)
def test_column_types_do_not_depend_on_the_data(handler):
    table = pa.Table.from_pandas(FRAME).replace_schema_metadata()
    for part in [table.slice(0, 0), *(table.slice(row, 1) for row in range(3))]:
        assert rb.enrich(part, handler).schema.equals(rb.enrich(table, handler).schema)


def random_patterns(seed):
    rng = random.Random(seed)
    for _ in range(150):
        source = "".join(
            rng.choice(["{}", "({})", "({})?", "(?:({})|b)", "({})*"]).format(
                patterns.pattern(rng, patterns.ATOMS[:18], "")
            )
            for _ in range(rng.randint(1, 2))
        )
        try:
            yield rng, re.compile(source, rng.choice([0, re.I, re.M, re.S]))
        except re.error:
            continue


@pytest.mark.parametrize("seed", range(3))
def test_replacements_and_groups_agree_with_re(seed):
    for rng, pattern in random_patterns(seed):
        template = "".join(rf"<\g<{group}>>" for group in range(pattern.groups + 1))
        group = rng.randint(0, pattern.groups)
        replace = rb.Replace(pattern, template)
        regex = rb.Regex(pattern, to_field="x", value_group=group)
        for text in (patterns.text(rng) for _ in range(6)):
            assert content(replace, text) == pattern.sub(template, text), (pattern, text)
            found = [match[group] for match in pattern.finditer(text) if match[group] is not None]
            assert fields(regex, text).get("x", []) == found, (pattern, text)


@pytest.mark.parametrize(
    "source", ["(b*)*", r"(\w*)*(-)?", r"\b[a-c-]+\b", r"\b(\w+) (\w)\b", "a[^-]*-(.*?)(é)b"]
)
def test_empty_turns_word_boundaries_and_margins_agree_with_re(source):
    rng, pattern = random.Random(4), re.compile(source)
    template = "".join(rf"<\g<{group}>>" for group in range(pattern.groups + 1))
    handler = rb.Replace(pattern, template)
    for _ in range(50):
        text = "".join(rng.choices("abbcé- ", k=40))
        assert content(handler, text) == pattern.sub(template, text), text


def test_pythons_replacement_syntax_agrees_with_re():
    rng, pattern = random.Random(1), re.compile("(a)(?P<n>b)?")
    pieces = [*"\\\\\\\\0012478gnqxb$é<>\n", r"\g<n>", r"\g<0>", r"\g<3>", r"\g<m>"]
    for _ in range(1500):
        template = "".join(rng.choices(pieces, k=rng.randint(1, 5)))
        try:
            expected = pattern.sub(template, "ab a")
        except (re.error, IndexError):
            with pytest.raises(rb.RubricateError, match="to_value"):
                rb.Replace(pattern, template)
        else:
            assert content(rb.Replace(pattern, template), "ab a") == expected, template


def test_stripping_agrees_with_re():
    rng = random.Random(2)
    for _ in range(300):
        start, end = ("".join(rng.choices("aé<", k=rng.randint(1, 2))) for _ in range(2))
        text, inclusive = "".join(rng.choices("aé<\n", k=20)), rng.random() < 0.5
        expected = re.sub(f"(?s){start}.*?{end}", "" if inclusive else start + end, text)
        assert content(rb.StripBetween(start, end, inclusive=inclusive), text) == expected


@pytest.mark.parametrize(
    ("matcher", "template", "text", "expected"),
    [
        ("a.", r"\1$1", "a. ab a.", r"\1$1 ab \1$1"),
        (rb.TextMatcher("cat"), "dog", "cat, cat", "cat, cat"),
        (rb.TextMatcher("cat", partial=True), "dog", "cat, cat", "dog, cat"),
        (rb.TextMatcher("cat", trim=True), "dog", " cat ", "dog"),
        (rb.TextMatcher("", match_empty=True), "none", "", "none"),
        (java("en|en-GB"), "English", "en-GB", "English"),
        (java(r"(?<n>\d+)(x)?"), r"$10 ${n}$2 \$\\", "15", "150 15 $\\"),
        (java("(a){0}(b|c)+"), "$1$2", "bc", "c"),
        (java("c(a.e)(s*)", ignore_diacritic=True, partial=True), "$2$1", "é cafés", "é safé"),
    ],
)
def test_matchers_and_javas_replacements(matcher, template, text, expected):
    assert content(rb.Replace(matcher, template), text) == expected


def test_a_discarded_value_empties_its_cell_and_leaves_the_column():
    handler = rb.Replace("Fog", "Mist", field="title", discard_unchanged=True)
    assert FRAME.rb.enrich(handler)["title"].dropna().tolist() == ["Mist  (thin)"]
    assert fields(handler, title=["Tide"]) == {}


def test_a_pattern_for_fields_passes_over_references_and_numbers():
    changed = FRAME.rb.enrich(rb.Replace(re.compile("[1F]"), "_", field=re.compile(".*")))
    assert changed.iloc[0].tolist() == ["a 1", FRAME.content[0], "_og  (thin)", 1]


def test_parse_still_parses_what_was_edited():
    steps = [rb.StripBetween("<!--off-->", "<!--on-->"), rb.Replace("Fog", "Mist"), rb.Parse()]
    page = rb.Document(b"<p>Fog<!--off--> ad<!--on--> &amp; rain</p>", reference="a.html")
    assert rb.Pipeline(steps)(page).content.strip() == "Mist & rain"


def test_a_group_names_fields_and_to_field_takes_the_nameless():
    handler = rb.Regex(r"(\w+)?=(\d)", field_group=1, value_group=2, to_field="rest")
    assert fields(handler, "a=1 =2 a=3", a=["0"]) == {"a": ["0", "1", "3"], "rest": ["2"]}


def test_renaming_gives_a_column_to_a_field_that_the_data_names():
    steps = [
        rb.Regex(r"(\w+)=(\d)", field_group=1, value_group=2),
        rb.Rename({"depth": "metres", "absent": "other", "title": "heading"}),
    ]
    once = FRAME.rb.enrich(steps)
    assert once["metres"].dropna().tolist() == ["3"]
    assert once["other"].isna().all()
    pd.testing.assert_frame_equal(once.rb.enrich(steps), once)


def test_one_new_name_may_be_another_old_one():
    handler = rb.Rename(re.compile("(x+)"), r"x\1")
    assert fields(handler, x=["1"], xx=["2"]) == {"xx": ["1"], "xxx": ["2"]}


def test_growth_is_refused_past_its_limit_and_fails_only_its_row():
    handler = rb.Replace("a", "b" * 1000)
    assert content(handler, "a" * 4000) == "b" * 4_000_000
    frame = pd.DataFrame({"content": ["a" * 5_000_000, "c"]}).rb.enrich(handler, on_error="record")
    assert "would grow" in frame["rubricate.error"][0]
    assert frame["text"][1] == "c"
    with pytest.raises(rb.RubricateError, match="groups would take"):
        fields(rb.Regex("(?=(.*))", to_field="x", value_group=1), "a" * 10_000)


def test_the_work_budget_holds():
    with pytest.raises(rb.RubricateError, match="backtracks too much"):
        content(rb.Replace(re.compile(r"(a+)+\1b"), r"\1"), "a" * 60)
    text = "<" * 1_000_000
    assert content(rb.Replace(re.compile("<[^>]+>")), text) == text


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rb.Replace(), "pattern"),
        (lambda: rb.Replace(7, "x"), "give a str"),
        (lambda: rb.Replace(java("(a)"), "$2"), r"no group for \$2"),
        (lambda: rb.Replace(java("a"), "5 $"), r"stray \$ at character 3"),
        (lambda: rb.Replace(rb.TextMatcher("a", negate_matches=True)), "negate_matches"),
        (lambda: rb.Regex("a"), "to_field"),
        (lambda: rb.Regex("(a", to_field="x"), "unclosed group"),
        (lambda: rb.Regex("(?P<n>a)", to_field="x", value_group="m"), "groups are 0, n"),
        (lambda: rb.StripBetween("("), "end: "),
        (lambda: rb.Rename("a"), "to_field"),
    ],
)
def test_mistakes(make, message):
    with pytest.raises(rb.RubricateError, match=message):
        make()


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [("Tern", "A boat", "A boat is fined"), ("Tern is fined", "", "The boat moored badly.")],
)
def test_what_is_edited_out_of_parsed_text_does_not_come_back_in_the_title(old, new, title):
    page = "<h1>Tern is fined</h1><p>The boat moored badly."
    pipeline = rb.Pipeline([rb.Parse(), rb.Replace(old, new), rb.TitleGenerator(to_field="title")])
    assert pipeline(page).metadata["title"] == [title]
    assert pd.DataFrame({"content": [page] * 2}).rb.enrich(pipeline).title[1] == title


def test_passages_keep_their_headings_and_pages_through_an_edit():
    steps = [rb.Parse(), rb.Replace("Tern", "a boat"), rb.Passages("passages")]
    contents = ["<h1>About Tern</h1><p>She sails.", pdf(["Tern is fined."])]
    found = pd.DataFrame({"content": contents}).rb.enrich(steps).passages
    assert (found[0][0]["headings"], found[1][0]["page"]) == (["About a boat"], 1)


def passages_after(edit, content, **options):
    steps = [rb.Parse(**options), edit, rb.Passages("passages", max_length=30)]
    alone, *others = (
        pd.DataFrame({"content": [content] * rows}).rb.enrich(steps).passages[0] for rows in (1, 2)
    )
    assert others == [alone]
    return alone


@pytest.mark.parametrize(
    "edit",
    [
        rb.StripBetween("Draft", "quote. ", inclusive=True),
        rb.Replace(rb.TextMatcher(r"\s+Draft[^.]+\. ", method="regex", partial=True), "\n\n"),
        rb.Replace(rb.TextMatcher(r"(?s)(.*)Draft[^.]+\. (.*)", method="regex"), "$1$2"),
    ],
)
def test_a_page_whose_opening_is_edited_out_keeps_its_number(edit):
    pages = [
        "Dues rise in May this year.",
        "Draft for the members of the board, not to quote. Fuel is sold at the quay.",
        "Tides turn at noon today.",
    ]
    found = passages_after(edit, pdf_builders.pdf(*map(pdf_builders.lines, pages)))
    assert [(one["text"][:4], one["page"]) for one in found] == [
        ("Dues", 1),
        ("Fuel", 2),
        ("Tide", 3),
    ]


@pytest.mark.parametrize("output", ["text", "markdown"])
@pytest.mark.parametrize(
    ("edit", "headings"),
    [
        (rb.Replace(rb.TextMatcher("Tern", partial=True), "Gull"), [["Gull A"], ["Tern B"]]),
        (rb.Replace("Tern B", ""), [["Tern A"]] * 2),
        (rb.StripBetween("Fuel", "Tern", inclusive=True), [["Tern A"], ["B"]]),
    ],
    ids=["first match", "removed", "cut with the text above"],
)
def test_headings_are_those_of_the_edited_text(edit, headings, output):
    page = "<h1>Tern A</h1><p>Dues rise. Fuel<h1>Tern B</h1><p>Tides turn at noon."
    assert [one["headings"] for one in passages_after(edit, page, output=output)] == headings


def test_an_edited_heading_of_markdown_output_keeps_its_signs():
    page, edit = "<h1>Tern_1 {a,b}</h1><p>Fog.", rb.Replace("Tern", "Gull")
    assert passages_after(edit, page, output="markdown")[0]["headings"] == ["Gull_1 {a,b}"]


def test_a_headline_that_is_stripped_with_more_text_does_not_come_back_in_the_title():
    pages = ["<h1>Tern is fined</h1><p>Note: The boat moored badly.", "<h1>Tern sails</h1><p>Fog."]
    strip = rb.StripBetween("Tern", "Note: ", inclusive=True)
    pipeline = rb.Pipeline([rb.Parse(), strip, rb.TitleGenerator(to_field="title")])
    assert pipeline(pages[0]).metadata["title"] == ["The boat moored badly."]
    titles = pd.DataFrame({"content": pages}).rb.enrich(pipeline).title
    assert titles.tolist() == ["The boat moored badly.", "Tern sails"]
