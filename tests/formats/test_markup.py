"""XML, feeds and drawings, and the titles of lightweight markup."""

import pytest
import rubricate as rb

BODY = "The tide gauge reports the height of the water every six minutes."
PIPELINE = rb.Pipeline([rb.Parse(), rb.TitleGenerator(to_field="title")])
XML = '<?xml version="1.0"?>\n'


def parsed(content, name=None):
    return PIPELINE(rb.Document(content.encode(), name))


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("a.rst", ".. _night:\n\n======\nNight ``passages``\n======"),
        ("a.adoc", "// A note\n= Night passages\n:toc: left"),
        ("a.org", "#+AUTHOR: Ada Quill\n#+title: Night passages"),
        (None, "#+TITLE: Night\n#+TITLE: passages"),
        ("a.tex", "% \\title{Old}\n\\title[Short]{\\textbf{Night}\\\\ passages\\thanks{To {all}}}"),
        (None, "\\documentclass{article}\n\\titleformat{a}\n\\title{Night~passages}"),
        ("a.md", '<div align="center">\n  <h1>Night passages</h1>\n</div>'),
        ("a.mdx", "import Tabs from '@theme/Tabs';\n\n# Night passages"),
    ],
)
def test_a_stated_title_is_taken_and_the_text_stays(name, opening):
    text = f"{opening}\n\n{BODY}\n\nLate readings\n-------------\n\n# Licence\n"
    document = parsed(text, name)
    assert (document.metadata["title"], document.content) == (["Night passages"], text)


def test_latex_spells_its_accents():
    title = parsed("\\title{Geb\\\"uhren \\& caf\\'{e} -- 5\\%}", "a.tex").metadata["title"]
    assert title == ["Gebühren & café – 5%"]


@pytest.mark.parametrize(
    ("source", "title", "markdown"),
    [
        (
            f"{XML}<article><front><journal-title>Coastal Notes</journal-title><title-group>"
            "<article-title>Passages of <italic>Anguilla</italic></article-title></title-group>"
            "</front><sec><title>Nets</title><p>Some 10<sup>6</sup>\n  eels.</p></sec></article>",
            "Passages of Anguilla",
            "Coastal Notes\n\n# Passages of *Anguilla*\n\n# Nets\n\nSome 10⁶ eels.",
        ),
        (
            '<rss version="2.0"><channel><title>Notices</title><item><title>Fuel</title>'
            "<description><![CDATA[<p><b>Shut</b>.</p>]]></description></item></channel></rss>",
            "Notices",
            "# Notices\n\n## Fuel\n\n**Shut**.",
        ),
        (
            '<svg xmlns="http://www.w3.org/2000/svg"><style>a{}</style><path d="M 0 0"/>'
            "<text>Plan of the <tspan>pontoon</tspan></text></svg>",
            None,
            "Plan of the pontoon",
        ),
        (
            f"{XML}<книги><книга><title>Tides</title></книга><книга>R&amp;D&nbsp;1</книга></книги>",
            None,
            "# Tides\n\nR&D\xa01",
        ),
        (
            f'{XML}<rows><row boat="Yawl" fee="4"/><row fee="5"/></rows>',
            None,
            "| Yawl | 4 |\n| --- | --- |\n| | 5 |",
        ),
        (
            f'{XML}<r><p>p < 0.05</p><item name="Rope" fee="5"/><item name="Buoy" fee="9"/></r>',
            None,
            "p \\< 0.05\n\n| Rope | 5 |\n| --- | --- |\n| Buoy | 9 |",
        ),
        ("<rss><description>If a&lt;b, pay.</description></rss>", None, "If a\\<b, pay."),
    ],
    ids=range(7),
)
def test_xml_gives_its_title_and_its_text(source, title, markdown):
    assert parsed(source).metadata.get("dc:title", [None]) == [title]
    assert rb.markdown(source.encode()) == markdown
    assert not rb.title(source).startswith("<")


def test_xml_that_is_cut_short_keeps_its_text_and_says_so():
    document = parsed(f"{XML}<a><b>Dues rise.</b><c att")
    assert document.content == "Dues rise."
    assert document.metadata["rubricate.unread"] == ["the end of the XML: damaged"]


def test_xml_that_is_nested_without_end_is_refused():
    with pytest.raises(rb.RubricateError, match="over 256 levels"):
        rb.plain_text(XML + "<a>" * 100_000)


def test_a_doctypes_own_entities_are_expanded_within_a_limit():
    entities = """<!ENTITY a "Quay"><!ENTITY b '&a; Ltd'><!ENTITY c SYSTEM "secret.txt">"""
    assert rb.plain_text(f"{XML}<!DOCTYPE r [{entities}]><r>&b; &c;</r>") == "Quay Ltd &c;"
    assert rb.plain_text(f"{XML}<!DOCTYPE r [{entities}]\n><r>&a;</r>") == "Quay"
    growing = f'<!ENTITY a "{"&a;" * 9000}">'
    with pytest.raises(rb.RubricateError, match="entities add over 16 MB"):
        rb.plain_text(f"{XML}<!DOCTYPE r [{growing}]><r>&a;</r>")
