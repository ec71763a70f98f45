import gzip
import random

import pandas as pd
import pytest
import rubricate as rb
from helpers import pdf, saved, write


def parsed(content, reference=None, **metadata):
    return rb.Parse()(rb.Document(content, reference, metadata))


def test_html_keeps_blocks_and_drops_navigation():
    document = parsed(
        "<title>Dues\n 2031</title><script>x()</script><nav>Home</nav><div role=navigation>Up</div>"
        "<h1>Dues</h1><p>They <b>rise</b>.</p><div>One</div><div>Two</div>"
    )
    assert [line for line in document.content.splitlines() if line] == [
        "Dues",
        "They rise.",
        "One",
        "Two",
    ]
    assert document.metadata == {"document.contentType": ["text/html"], "dc:title": ["Dues 2031"]}


@pytest.mark.parametrize("html", ["<nav>Hi</nav>", "<p>Hi", "<title>Hi</title>", "H<b>i</b>"])
def test_a_short_page_is_never_emptied(html):
    assert rb.plain_text(html) == "Hi"


@pytest.mark.parametrize("text", ["a < b\n\n  c", "# Tags\n\nUse <b>bold</b> sparingly.", ""])
def test_text_and_markdown_pass_through(text):
    assert rb.plain_text(text) == parsed(text.encode()).content == text


@pytest.mark.parametrize("steps", [[], [rb.Parse()]])
def test_binary_content_is_saved_as_it_is_and_gets_no_title(steps):
    rng = random.Random(1)
    for data in [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", *(rng.randbytes(300) for _ in range(30))]:
        pipeline = rb.Pipeline([*steps, rb.TitleGenerator(to_field="t"), rb.SaveDocument("out")])
        assert "t" not in pipeline(rb.Document(data, data[:8].hex())).metadata
        assert saved("out")[data[:8].hex()] == data


@pytest.mark.parametrize(
    "head",
    [
        "---\nlayout: post\ntitle: Harbour dues\n---\n# Other\n",
        '---\r\ntitle: "Harbour \\u0064ues" # new\r\n---\r\n',
        "---\ntitle: >-\n  Harbour\n  dues\ntags: [a\n---\n",
        "---\rtitle: Harbour dues\r---\r",
        "+++\ntitle = 'Harbour dues'\n+++\n",
        "\ufeff# Harbour *dues* {#top}\n\n",
        "[![build](a.svg)](b)\n\n## [Harbour](c) `dues` ![logo](d.png)\n\n",
        "Run:\n\n```sh\n# comment\n```\n\nHarbour dues\n===\n\n",
    ],
)
def test_markdown_states_its_title(head):
    document = rb.Document(head + "We met on Monday. Boats pay by length.", "a.md")
    assert rb.TitleGenerator(to_field="t")(document).metadata == {"t": ["Harbour dues"]}


def test_text_without_a_name_is_markdown_only_if_it_opens_so():
    assert rb.explain_title("# Dues\n\nThey rise.").rule == "stated"
    assert rb.explain_title("# Prints the dues.\nprint(dues)").rule != "stated"


def test_a_pdf_in_ascii_may_follow_a_servers_warning():
    assert rb.plain_text(b"Warning: no locale\n" + pdf(["Dues rise."])) == "Dues rise."


def test_a_gzipped_file_is_read_as_what_is_in_it():
    files = {
        "a.html.gz": b"<p>Dues</p>",
        "a.txt.gz": b"<p>Dues</p>",
        "a": pdf(["Dues"]),
        "b": b"\0\1",
    }
    frame = pd.DataFrame({"reference": list(files), "content": map(gzip.compress, files.values())})
    enriched = frame.rb.enrich(rb.Parse()).fillna("")
    assert enriched.text.tolist() == ["Dues", "<p>Dues</p>", "Dues", ""]
    assert enriched["document.contentType"][:3].tolist() == [
        "text/html",
        "text/plain",
        "application/pdf",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b"Dues rise.")[:-9], "damaged"),
        (gzip.compress(gzip.compress(gzip.compress(b"Dues"))), "more than 2 times"),
        (gzip.compress(bytes(3 << 20)), "unpacks to over 2 MB"),
    ],
    ids=range(3),
)
def test_a_bad_gzip_file_is_refused(data, cause, monkeypatch):
    monkeypatch.setattr("rubricate.formats.compressed.MAX_UNPACKED_BYTES", 2 << 20)
    with pytest.raises(rb.RubricateError, match=cause):
        parsed(data)


@pytest.mark.parametrize("to", ["out", "out.jsonl"])
def test_a_report_counts_the_documents_without_text_by_cause(to):
    files = {"a.txt": "Dues.", "b.txt": " ", "c.png": b"\x89PNG\r\n\x1a\n\0\0\0\r", "d": bytes(9)}
    for name, data in files.items():
        write(f"in/{name}", data)
    report = rb.Parse().run("in", to)
    assert (report.documents, report.failed, report.no_text) == (4, 0, 3)
    assert "3 without text (empty: 1, picture: 1, unknown format: 1)" in repr(report)
