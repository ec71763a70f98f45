"""Office files."""

import io
import random
import struct
import sys
import zipfile

import pandas as pd
import pytest
import rubricate as rb
from office_builders import case, changed, para, relations, run, word, zipped
from rubricate.data import kinds
from rubricate.formats.reading import read_one
from rubricate.formats.requests import SCAN, Request

TITLE = "Harbour dues in Åland"
TEXTS = ["docx", "doc", "odt", "rtf"]
SLIDES = ["slides.pptx", "slides.ppt", "slides.odp"]
SHEETS = ["sheets.xlsx", "sheets.xls", "sheets.ods"]
ALL = [*(f"styled.{suffix}" for suffix in TEXTS), "styled.epub", *SLIDES, *SHEETS]


def read(data, name=None):
    return read_one(data, Request(main_content=False), name)


BODY = para("Staff book trains and keep their receipts for a year.")


@pytest.mark.parametrize("suffix", TEXTS)
def test_a_text_has_each_of_its_parts_once(suffix):
    assert sorted(rb.plain_text(case(f"styled.{suffix}")).split("\n\n")) == [
        "Ask at the gate.",
        "Boat\tFee\nYawl\t12",
        "Dues rise in May. Boats pay by their length.",
        "Fees",
        "For internal use",
        TITLE,
        "Page 1",
        "Quay office",
        "The board voted in March.",
        "The slip is shut on Mondays.",
        "Сборы растут. Τα τέλη αυξάνονται. 東京の港。 الرسوم ترتفع",
    ]


@pytest.mark.parametrize("suffix", TEXTS)
def test_the_main_content_has_no_page_headers(suffix):
    text = rb.plain_text(case(f"styled.{suffix}"), main_content=True)
    assert ("Dues rise" in text, "Quay office" in text) == (True, False)


@pytest.mark.parametrize("suffix", TEXTS)
def test_deletions_and_comments_are_left_out(suffix):
    parsed = read(case(f"revised.{suffix}"))
    assert (parsed.headline, parsed.title) == ("港湾使用料 😀 Сборы", "Сборы 港湾")
    paragraphs = parsed.text.replace("\u2011", "-").split("\n\n")
    assert {parsed.headline, "Ask at the salt-free gate. then end", "ENDNOTE"} <= set(paragraphs)
    assert "COMMENT" not in parsed.text


@pytest.mark.parametrize("suffix", ["docx", "doc", "odt"])
def test_a_shape_has_its_own_paragraph(suffix):
    assert "\n\nSHAPE words\n\nRECT words\n\n" in read(case(f"revised.{suffix}")).text


def test_rtf_keeps_shapes_and_headers_far_into_the_text():
    late = rb"{\header Annex\par}{\shp{\*\shpinst{\shptxt No entry\par}}}"
    text = read(rb"{\rtf1 %s%s}" % (rb"Dues rise.\par " * 300, late)).text
    assert text.endswith("Dues rise.\n\nNo entry\n\nAnnex")


def test_raw_bytes_in_rtf_are_not_its_title():
    assert read(rb"{\rtf1 {\pict\bin4 }}{x}{\fs50 Dues\par}They rise in May.}").headline == "Dues"


@pytest.mark.parametrize("name", SLIDES)
def test_slides_keep_their_notes(name):
    assert sorted(rb.plain_text(case(name)).split("\n\n")) == [
        "Fees",
        "For internal use",
        "Greet the board.",
        "Harbour dues\nin Åland",
        "Сборы растут. 東京の港。",
    ]


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_has_its_name_and_a_line_for_each_row(name):
    lines = [line for line in rb.plain_text(case(name), main_content=True).splitlines() if line]
    assert lines == ["Fees", TITLE, "Boat\tPort\tFee", "Yawl\t東京\t12.5", "Tides", "Сборы\tрастут"]


def test_a_break_in_a_cell_does_not_cut_its_row():
    assert "Boat\tHome port\tFee" in read(changed(case("sheets.xlsx"), ("Port", "Home\nport"))).text


def test_a_page_header_is_not_a_sheets_title():
    parsed = read(changed(case("sheets.xlsx"), ("&amp;A<", "Confidential<")))
    assert (parsed.headline, parsed.text.count("\n\nConfidential")) == (TITLE, 1)


def test_a_book_has_its_own_title_and_no_ruby():
    parsed = read(case("styled.epub"))
    assert (parsed.headline, parsed.language) == ("Gebühren 2031", "en")
    assert parsed.text.startswith(f"For internal use\n\n{TITLE}")
    assert "東京の港" in parsed.text


@pytest.mark.parametrize(
    ("name", "source"),
    [
        *((f"styled.{suffix}", "title style") for suffix in TEXTS),
        *((f"large.{suffix}", "largest type") for suffix in TEXTS),
        *((name, "slide title") for name in SLIDES),
        *((name, "title cell") for name in SHEETS),
    ],
)
def test_title_and_metadata(name, source):
    parsed = read(case(name))
    assert (parsed.headline, parsed.headline_source) == (TITLE, source)
    assert (parsed.title, parsed.creator) == ("Gebühren 2031", "Harbour Board")
    assert parsed.description == "What boats pay."


@pytest.mark.parametrize(
    "data",
    [
        *map(case, ALL),
        word(para("Dues", points=30), *[BODY] * 300, para("Fuel", "Heading1")),
        word(*[BODY] * 150, para("Fuel", "Heading1"), *[BODY] * 100, para("Dues", "Title")),
        word(*[BODY] * 300, para("Fuel", "Heading1")),
    ],
    ids=range(len(ALL) + 3),
)
def test_a_title_alone_is_that_of_a_full_reading(data):
    steps = rb.Pipeline([rb.Parse(), rb.TitleGenerator(to_field="title")])
    assert [rb.title(data)] == steps(rb.Document(data)).metadata["title"]


def test_a_column_of_all_formats_is_read_by_the_workers():
    files = [case(name) for name in ALL]
    enriched = pd.DataFrame({"content": files}).rb.enrich(rb.Parse())
    assert enriched.text.tolist() == [read(data).text for data in files]
    assert enriched["document.contentType"].nunique() == len(ALL)


@pytest.mark.parametrize(
    "paragraphs",
    [
        [para("Acme, internal use", points=40), para("Travel policy", "Title"), BODY],
        [para("Travel", "Title"), para("policy", "Title"), para("For staff", "Subtitle"), BODY],
        [para("Draft"), para("Travel policy", "Heading1"), BODY, para("Trains", "Heading1")],
        [para("Travel policy", points=30), para("Introduction", "Heading1"), BODY],
        [para("Contents", "TOCHeading"), para("Travel policy", "Heading1"), BODY],
        [para("Travel", points=20), para("policy", points=20), para("S", points=60), BODY],
        [para("Travel policy", points=20), para("Go.")],
        [para("", "Title"), para("Travel policy", "Heading2"), BODY],
    ],
    ids=range(8),
)
def test_the_title_of_a_text(paragraphs):
    assert rb.title(word(*paragraphs, title="Minutes of last year")) == "Travel policy"


def test_metadata_wins_over_a_heading_only_if_the_text_has_it():
    paragraphs = [para("Travel policy"), para("Scope", "Heading1"), BODY]
    assert rb.title(word(*paragraphs, title="Travel policy")) == "Travel policy"
    assert rb.title(word(BODY, BODY, title="Travel policy")) == "Travel policy"


@pytest.mark.parametrize(
    "title",
    [
        "",
        "Untitled 1",
        "Word Document",
        "a b.docx",
        "Microsoft Word - x",
        "PowerPoint-Präsentation",
        "(anonymous)",
        "leaflet.indd",
        "report_v2",
    ],
)
def test_a_default_or_a_file_name_is_no_title(title):
    assert read(word(BODY, BODY, title=title)).headline is None


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (
            run("The fee is ")
            + '<w:del w:id="1"><w:r><w:delText>ten</w:delText></w:r></w:del>'
            + f'<w:moveFrom w:id="3">{run("nine")}</w:moveFrom>'
            + f'<w:ins w:id="2">{run("twelve")}</w:ins>',
            "The fee is twelve",
        ),
        ('<w:r><w:t>end</w:t><w:br w:type="page"/><w:t>start</w:t></w:r>', "end\nstart"),
        ("<w:r><w:t>salt</w:t><w:noBreakHyphen/><w:t>free</w:t></w:r>", "salt-free"),
        (run("Ha\xadfen"), "Hafen"),
        (
            f"<w:r><w:ruby><w:rt>{run('とうきょう')}</w:rt>"
            f"<w:rubyBase>{run('東京')}</w:rubyBase></w:ruby></w:r>",
            "東京",
        ),
    ],
    ids=range(5),
)
def test_runs_read_as_word_shows_them(runs, text):
    parsed = read(word(para(runs, "Title")))
    assert (parsed.text, parsed.headline) == (text, text.replace("\n", " "))


def test_list_items_keep_their_numbers():
    items = [para("Moor", "ListNumber"), para("Pay", "ListNumber"), para("Rest", "ListBullet")]
    assert read(word(*items)).text == "1. Moor\n\n2. Pay\n\nRest"


def test_a_page_header_without_a_new_word_is_left_out():
    data = changed(case("styled.docx"), ("Quay office", "Harbour fees 3"))
    assert "Harbour fees" not in read(data).text


MAIN = f"{kinds.WORD}.main+xml"
OLD, STRICT = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
FORMS = {
    "docm": [(MAIN, "application/vnd.ms-word.document.macroEnabled.main+xml")],
    "dotm": [(MAIN, "application/vnd.ms-word.template.macroEnabledTemplate.main+xml")],
    "dotx": [(MAIN, MAIN.replace("document.main", "template.main"))],
    "docx": [
        (f"{OLD}wordprocessingml/2006/main", f"{STRICT}wordprocessingml/main"),
        (f"{OLD}officeDocument/2006/relationships", f"{STRICT}officeDocument/relationships"),
    ],
}


@pytest.mark.parametrize("form", FORMS)
def test_macros_templates_and_the_strict_form(form):
    parsed = read(changed(word(para("Dues", "Title")), *FORMS[form]))
    assert (parsed.content_type, parsed.text) == (kinds.WORD_TYPES[form], "Dues")
    assert parsed.headline == "Dues"


@pytest.mark.parametrize(
    "content",
    [
        rb"{\rtf1\ansi\ansicpg1251 {\fs40 \'d1\'e1\'ee\'f0\par}Dues rise.}",
        rb"{\rtf1{\fonttbl{\f1\fcharset204 A;}}{\f1\fs40 \'d1\'e1\'ee\'f0\par}Dues rise.}",
        rb"{\rtf1\uc1{\fs40\u1057?\u1073?\u1086?\u1088?\par}Dues rise.}",
        "\r\n{\\rtf1\\ansicpg1251 {\\fs40 Сбор\\par}Dues rise.}".encode("cp1251"),
        r"{\rtf1 {\fs40 Сбор\par}Dues rise.}",
        r"{\rtf1 {\fs40 Сбор\par}Dues rise.}".encode("utf-8-sig"),
        r"{\rtf1 {\fs40 Сбор\par}Dues rise.}".encode("utf-16"),
    ],
    ids=range(7),
)
def test_rtf_in_any_encoding(content):
    assert (rb.plain_text(content), rb.title(content)) == ("Сбор\n\nDues rise.", "Сбор")


def test_pictures_alone_are_named_as_the_cause():
    assert read(changed(word(), added=[("word/media/image1.png", "x")])).no_text == SCAN
    assert read(word()).no_text != SCAN


@pytest.mark.parametrize("name", [name for name in ALL if not name.endswith("rtf")])
def test_a_cut_file_is_damaged(name):
    with pytest.raises(rb.RubricateError, match="damaged"):
        read(case(name)[:700], name)


def test_a_doc_with_an_impossible_count_does_not_end_the_process():
    data = bytearray(case("styled.doc"))
    data[0x11A4] = 0x71  # The highest byte of its number of lists.
    with pytest.raises(rb.RubricateError, match="damaged"):
        read(bytes(data))


def test_an_encrypted_file_is_named_so():
    renamed = [
        f"{name}\0".encode("utf-16-le").ljust(64, b"\0")
        for name in ("WordDocument", "EncryptedPackage")
    ]
    word_file = case("styled.doc").replace(renamed[0] + b"\x1a", renamed[1] + b"\x22")
    lock = '<encryption><CipherReference URI="OEBPS/sections/section0001.xhtml"/></encryption>'
    book = changed(case("styled.epub"), added=[("META-INF/encryption.xml", lock)])
    text = changed(case("styled.odt"), added=[("encrypted-package", "x")])
    for data in word_file, book, text:
        with pytest.raises(rb.RubricateError, match="encrypted"):
            read(data)


def test_a_file_that_unpacks_to_too_much_is_refused():
    filler = BODY + " " * 70_001
    data = word(filler)
    size = struct.pack(
        "<I", zipfile.ZipFile(io.BytesIO(data)).getinfo("word/document.xml").file_size
    )
    with pytest.raises(rb.RubricateError, match="unpacks to over 512 MB"):
        read(data.replace(size, struct.pack("<I", 600 << 20)))
    with pytest.raises(rb.RubricateError, match="damaged"):
        read(data.replace(size, struct.pack("<I", 100)))


@pytest.mark.parametrize(
    "data",
    [
        word("<w:sdt><w:sdtContent>" * 5000 + BODY + "</w:sdtContent></w:sdt>" * 5000),
        changed(
            case("sheets.ods"),
            ("<table:table-row ", '<table:table-row table:number-rows-repeated="999999999" '),
        ),
    ],
    ids=["nested", "repeated"],
)
def test_a_small_file_that_would_grow_without_end_is_refused(data):
    with pytest.raises(rb.RubricateError, match="too large or too deeply nested"):
        read(data)


@pytest.mark.parametrize("name", ["styled.doc", "styled.rtf", "sheets.xls", "styled.docx"])
def test_changed_bytes_give_a_text_or_our_error(name):
    rng, texts = random.Random(1), 0
    for _ in range(40):
        data = bytearray(case(name))
        data[rng.randrange(8, len(data))] = rng.randrange(256)
        try:
            texts += bool(read(bytes(data), name).text)
        except rb.RubricateError:
            continue
    assert texts


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "anydoc", None)
    monkeypatch.setattr("rubricate.formats.reading.in_worker", lambda _, read, *given: read(*given))
    with pytest.raises(rb.RubricateError, match=r"'office' extra.*pip install firecrawl-anydoc"):
        read(case("styled.doc"))
    assert read(case("styled.odt")).headline == TITLE


def test_a_sheets_page_header_keeps_its_ampersands():
    data = changed(case("sheets.xlsx"), ("&amp;A<", "&amp;BR&amp;&amp;D and Q&amp;&amp;A&amp;P<"))
    assert "\n\nR&D and Q&A\n" in read(data).text


def test_word_95_is_named_and_not_called_damaged():
    data = case("styled.doc").replace(b"\xec\xa5", b"\xdc\xa5", 1)
    with pytest.raises(rb.RubricateError, match="Word 95"):
        rb.plain_text(data)


def test_a_title_cell_beats_a_hidden_sheet_and_the_name_of_its_own():
    def rows(*texts):
        cells = (f'<row><c t="inlineStr"><is><t>{text}</t></is></c></row>' for text in texts)
        return f"<worksheet><sheetData>{''.join(cells)}</sheetData></worksheet>"

    sheets = '<sheet name="Codes" state="hidden" r:id="a"/><sheet name="Start Here" r:id="b"/>'
    parts = {
        "xl/workbook.xml": f"<book><sheets>{sheets}</sheets></book>",
        "xl/_rels/workbook.xml.rels": relations(*((n, "worksheet", f"{n}.xml") for n in "ab")),
        "xl/a.xml": rows("Lookup codes", "N"),
        "xl/b.xml": rows("Harbour dues 2031", "This sheet lists what each boat pays."),
    }
    assert rb.title(zipped(parts)) == "Harbour dues 2031"
