import gzip
import random
import re
from html import escape, unescape

import pandas as pd
import pytest
import rubricate as rb
from helpers import PROSE, write
from long_pages import FOOTER, HEADLINE, manual
from pdf_builders import lines, pdf
from rubricate.base.markup import RED
from rubricate.data.kinds import WORD

NASTY = '<img src=x onerror=alert(1)> costs $5 or $6. "><script>alert(1)</script> costs \\(x\\).'
INNERMOST_FOLD = re.compile(
    r"<details>((?:(?!<details>).)*?)</summary>(?:(?!<details>).)*?</details>", re.S
)


def in_sight(display):
    """The words of a display, without those that take a click."""
    html, count = display._repr_html_(), 1
    while count:
        html, count = INNERMOST_FOLD.subn(r"\1 ", html)
    html = re.sub(r"</div>|<br>", " ", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def opened(display):
    """The words of a display after every click."""
    html = display._repr_html_().replace(" …</summary>", " ").replace("</div>", " ")
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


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
    shown.append(rb.explain_text(f"<nav>{escape(NASTY)}</nav><p>{escape(NASTY)}"))
    page = f"<h1>{escape(NASTY)}</h1><p>{escape(NASTY * 9)}"
    shown += [rb.show_passages(page), rb.show_markdown(page), frame.rb.explore("<", ">")]
    shown += [rb.Document(NASTY.encode()), rb.highlight(NASTY * 50, "<", ">")]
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
            "details",
            "summary",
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
        rb.explain_text(text),
        rb.show_passages(text),
        rb.show_markdown(text),
        rb.Document(text),
        rb.Document(text.encode()),
    ):
        assert len(display._repr_html_()) < 600_000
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


def test_highlight_shows_values_then_unclosed_starts_and_counts_the_rest():
    text = "</b> filler\n" * 309 + "".join(f"<b>fish {n}</b>\n" for n in range(50)) + "<b>open"
    shown = in_sight(rb.highlight(text, "<b>", "</b>"))
    parts = ["value, line 310", "<b>fish 2</b>", "47 more values", "unclosed start, line 360"]
    places = [shown.index(part) for part in [*parts, "stray end, line 1 ", "308 more stray ends"]]
    assert places == sorted(places)
    assert "Neither marker" in in_sight(rb.highlight(text, "[", "]"))


def test_highlight_shows_both_ends_of_a_long_value():
    shown = in_sight(rb.highlight(f"[first{' filler' * 5000} last]", "[", "]"))
    assert re.search(r"\[first filler.* \[…\] .*filler last\]", shown)
    assert len(shown) < 300
    value = f"first{' filler' * 500} last"
    assert value in opened(rb.highlight(f"[{value}]", "[", "]"))


def test_highlight_agrees_with_between():
    chance = random.Random(1)
    for _ in range(300):
        text = "".join(chance.choices("[]é |", k=chance.choice([0, 12, 700])))
        start, end = chance.choice(["[]", "||"])
        options = {name: chance.random() < 0.5 for name in ("inclusive", "overlap")}
        found = rb.highlight(text, start, end, **options)
        assert found.values == rb.between(text, start, end, **options)
        assert rb.highlight(text, start, end, first=True, **options).values == found.values[:1]
        pairs = rb.highlight(text, start, end, inclusive=True, overlap=options["overlap"]).spans
        paired = {at for first, last in pairs for at in (first, last - 1)}
        lone = [at for at, letter in enumerate(text) if letter in start + end and at not in paired]
        assert found.unmatched == [(at, at + 1) for at in lone]
        assert f"Values: {len(found.values)}" in in_sight(found)


def test_sentences_that_are_not_shown_are_counted():
    assert "the last 100 are not shown" in in_sight(rb.highlight_sentences("Dues rise. " * 300))


def test_explain_title_says_what_became_of_each_stated_title():
    page = (
        '<title>Harbour dues rise in May</title><meta property="og:site_name" content="Quay News">'
        f"<h2><a href=/>Quay News</a></h2><h1>Harbour dues rise in May</h1><p>{PROSE}"
    )
    shown = in_sight(rb.explain_title(page))
    for row in ("h1 chosen Harbour", "title agrees Harbour", "h2 passed over Quay News"):
        assert row in shown
    assert "The highest weight above 0 wins" in shown


def test_explain_title_finds_a_headline_that_goes_over_two_lines():
    why = rb.explain_title(f"<h1>Harbour dues<br>rise in May</h1><p>{PROSE}")
    assert why.text[slice(*why.span)] == "Harbour dues\nrise in May"


def test_explain_title_starts_near_the_winner():
    why = rb.explain_title("1 2 3\n" * 400 + f"\n{PROSE}")
    shown = in_sight(why)
    assert why.span[0] > 2000
    assert shown.index(why.title, len(why.title)) < len(why.title) + 120
    assert re.search(r"\[… 2,\d+ characters …\]", shown)


@pytest.mark.parametrize(
    "content",
    [
        manual(),
        manual().encode("utf-16"),
        gzip.compress(manual().encode()),
        "<nav><a href=/>Nothing but a menu</a></nav>",
        PROSE,
        b"From: ada@example.org\nTo: bo@example.org\nSubject: Dues\n\nThey rise.\n",
    ],
    ids=["page", "utf-16", "gzip", "menu", "text", "mail"],
)
def test_the_kept_blocks_are_the_main_content(content):
    why = rb.explain_text(content)
    kept = [block.text for block in why.blocks if block.verdict == "kept"]
    assert why.text == rb.plain_text(content, main_content=True)
    assert " ".join(kept).split() == why.text.split() != []
    read = [block.text for block in why.blocks if block.verdict != "navigation"]
    assert " ".join(read).split() == rb.plain_text(content).split()


def test_explain_text_shows_what_was_dropped():
    why = rb.explain_text(manual())
    verdicts = {block.text: block.verdict for block in why.blocks}
    assert [verdicts[text] for text in ("Chapter 1", HEADLINE)] == ["navigation", "kept"]
    assert verdicts[FOOTER] != "kept"
    assert FOOTER in in_sight(why)
    assert "no text: empty" in in_sight(rb.explain_text(""))
    assert "no text: unknown format" in in_sight(rb.explain_text(bytes(range(256))))


def test_explain_text_leads_with_dropped_prose_and_opens_to_every_block():
    notes = "".join(f"<p>Note {n}. {PROSE * n}</p>" for n in range(1, 7))
    why = rb.explain_text(f"{manual()}<p hidden>{PROSE * 9}</p><footer>{notes}</footer>")
    shown, whole = in_sight(why), opened(why)
    assert shown.index("Note 6.") < shown.index("Note 5.") < shown.index("In reading order")
    assert [block for block in why.blocks if " ".join(block.text.split()) not in whole] == []


def harbour_pdf():
    texts = ("Dues rise.", "Fog.", "Gales.")
    return pdf(*(lines("Harbour Board", y=810) + lines(text) for text in texts))


def test_explain_text_names_running_heads():
    assert re.search(
        "Running heads.*Harbour Board.*In reading", in_sight(rb.explain_text(harbour_pdf()))
    )


@pytest.mark.parametrize("view_of", [rb.explain_text, rb.show_passages, rb.show_markdown])
def test_a_long_document_goes_on_in_further_outputs(view_of):
    view = view_of("".join(f"<p>Berth {n}: {PROSE}</p>" for n in range(4000)))
    outputs = [opened(view)]
    while onward := re.search(r"\.show\((\d+)\)", outputs[-1]):
        outputs.append(opened(view.show(int(onward[1]))))
    assert len(outputs) > 1
    assert len(set(re.findall(r"Berth \d+:", "".join(outputs)))) == 4000
    with pytest.raises(rb.RubricateError, match="start: got -1"):
        view.show(-1)


@pytest.mark.parametrize("main_content", [False, True])
@pytest.mark.parametrize("content", [manual(9), harbour_pdf(), PROSE, "", b"\0\1"], ids=range(5))
def test_the_views_have_what_the_functions_give(content, main_content):
    options = {"main_content": main_content, "max_length": 50}
    assert rb.show_passages(content, **options).passages == (rb.passages(content, **options) or [])
    view, source = (
        one(content, main_content=main_content) for one in (rb.show_markdown, rb.markdown)
    )
    assert view.text == (source or "")
    assert all(" ".join(line.split()) in opened(view) for line in view.text.splitlines())
    assert ("no text" in in_sight(view)) == (not source)


def test_passages_and_markdown_show_headings_and_pages():
    for view_of in (rb.show_passages, rb.show_markdown):
        assert f"{HEADLINE} › Berth 2" in in_sight(view_of(manual(3)))
        assert "page 1" in in_sight(view_of(harbour_pdf()))
    assert "page 3 Gales." in in_sight(rb.show_passages(harbour_pdf(), max_length=8))


def test_summary_puts_the_users_fields_first_and_marks_what_it_cuts():
    frame = pd.DataFrame({"content": [PROSE] * 2, "document.contentType": WORD, "dc:title": ""})
    summary = frame.assign(title=PROSE).rb.summary()
    assert summary.to_frame().index.tolist() == ["title", "dc:title"]
    assert f"2 × {PROSE[:60]}…" in in_sight(summary)
    assert RED not in summary._repr_html_()
    assert "2 docx" in in_sight(summary)
    assert len(summary.rows_with("document.contentType", "docx")) == 2


@pytest.mark.parametrize("values", [[0.5, 1.0], [1.0, 0.5], [3, 4], [True, False], ["3", "4"]])
def test_the_rows_with_a_value_are_found_whatever_its_type(values):
    summary = pd.DataFrame({"score": values * 2}).rb.summary(["score"])
    assert summary.rows_with("score", values[0]).index.tolist() == [0, 2]


def test_each_count_of_a_summary_opens_to_its_rows_and_names_a_call_that_gives_them():
    frame = pd.DataFrame(
        {
            "reference": [f"{n}.txt" for n in range(40)],
            "title": [None, "Fog[...]", "It's", "It's", *(f"{PROSE} {n}" for n in range(36))],
            "kind": [f"kind {n % 10}" for n in range(40)],
            "rubricate.unread": [["a: picture", "b: damaged", "c: damaged"], *[None] * 39],
        },
        index=[7] * 40,
    )
    summary = frame.rb.summary()
    calls = dict(re.findall(r"(\.\w+\(.*?\)) gives (\d+) row", opened(summary)))
    assert len(calls) == 18
    for call, count in calls.items():
        assert len(eval(f"summary{call}", {"summary": summary})) == int(count)
    assert summary.truncated_in("title").reference.tolist() == ["1.txt"]
    assert summary.repeated_in("title").reference.tolist() == ["2.txt", "3.txt"]
    assert "9.txt 19.txt 29.txt 39.txt" in opened(summary)
    assert "4 others" in in_sight(summary)


def test_summary_counts_exactly_and_gives_causes():
    pages = ["<h1>Dues rise</h1><p>[May]"] * 226 + ["Boats pay."] * 300 + ["Spam."]
    frame = pd.DataFrame({"content": [*pages, "", bytes(range(256)), b"%PDF-1.4 broken"]})
    pipeline = [
        rb.Parse(),
        rb.If(rb.TextCondition(value_matcher="Spam."), rb.Reject(label="no spam")),
        rb.TextBetween("[", "]", to_field="month"),
        rb.TitleGenerator(to_field="title", source_to_field="origin"),
    ]
    summary = frame.rb.enrich(pipeline, on_error="record").rb.summary()
    assert summary.to_frame().loc[["month", "title"], "empty"].tolist() == [304, 4]
    assert summary.empty_in("title").index.tolist() == [526, 527, 528, 529]
    assert summary.no_text_by_cause == {"empty": 1, "unknown format": 1}
    assert summary.rejected_by_step == {"no spam": 1}
    assert summary.by_value["origin"] == {"generated": 300, "h1": 226}
    [cause] = summary.failed_by_cause
    shown = in_sight(summary)
    for words in ("526 of 530 rows", "304 empty", f"1 {cause}", "226 h1", "characters"):
        assert words in shown
    assert "%" not in shown
    assert cause in repr(summary)
    with pytest.raises(rb.RubricateError, match="did you mean title"):
        summary.empty_in("titel")


def test_summary_of_a_frame_that_was_never_enriched():
    frame = pd.DataFrame({"content": ["Dues rise."], "author": ["Ada"]})
    assert "no field to summarise" in repr(frame[["content"]].rb.summary())
    assert "no field to summarise" in in_sight(frame[["content"]].rb.summary())
    assert frame.rb.summary().to_frame().index.tolist() == ["author"]
    assert frame.rb.summary("content").to_frame().rows.tolist() == [1]


def test_summary_and_report_of_a_run():
    rows = ['{"content": "<h1>Dues rise</h1>"}', '{"content": ""}', '{"content": 1}']
    pipeline = rb.Pipeline([rb.Parse(), rb.TitleGenerator(to_field="t", source_to_field="origin")])
    report = pipeline.run(write("in.jsonl", "\n".join(rows)), "out.parquet")
    summary = pd.read_parquet("out.parquet").rb.summary()
    assert summary.by_value["origin"] == {"h1": 1}
    for shown in (in_sight(report), in_sight(summary)):
        assert f"Failed, by cause 1 {report.failures.cause[0]}" in shown
        assert "Without text, by cause 1 empty" in shown


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_document_of_bytes_shows_its_text(encoding):
    text = "Le café du port ferme à midi, et les bateaux déchargent après.\n" * 3000
    shown = in_sight(rb.Document(text.encode(encoding)))
    assert "Le café du port ferme à midi" in shown
    assert "\\" not in shown


def test_a_document_of_binary_data_names_its_type():
    assert "type application/pdf" in in_sight(rb.Document(b"%PDF-1.4\n\xe2\xe3"))
    assert "type image/png" in in_sight(rb.Document(b"\x89PNG\r\n\x1a\n" + bytes(99), "a.png"))


def test_a_trace_shows_a_deleted_field():
    trace = rb.Delete("old").trace(rb.Document("", metadata={"old": "x"}))
    assert trace.steps[0].fields == {"old": []}
    assert "old deleted" in in_sight(trace)


def test_a_trace_spells_out_the_escapes_in_a_fields_name():
    page = rb.Document('<!doctype html><meta name="topic\x1b[2J" content="sea"><p>Dues rise.')
    assert "topic\\x1b[2J" in repr(rb.Parse(norconex_fields=True).trace(page))
