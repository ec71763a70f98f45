"""The text of an office file says what the file shows."""

import pytest
import rubricate as rb
from office_builders import case, para, run, shape, sheet, slides, word, word_with_part, zipped

MARKED = """\
# Tide notes

The basin holds 10⁶ litres of H2O, **bold**, *slanted*, struck and [linked](https://example.org/a).

## Steps

1. Moor
   - Bow
   - Stern
2. Pay

| **Quay** | **Berth** | **Depth** |
| --- | --- | --- |
| North | Inner | 4.5 |
| | Outer | 7.2 |
| All | | 11.7 |

End."""


def unread(data):
    return rb.Parse()(rb.Document(data)).metadata.get("rubricate.unread")


@pytest.mark.parametrize("suffix", ["docx", "doc", "odt", "rtf"])
def test_each_kind_of_text_gives_the_same_markdown_without_its_hidden_word(suffix):
    assert rb.markdown(case(f"marks.{suffix}")) == MARKED


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_each_kind_of_sheet_gives_the_values_that_it_shows(suffix):
    data = case(f"values.{suffix}")
    rows = rb.plain_text(data).replace("08:30:00", "08:30").splitlines()
    assert rows[3:5] == [
        "08:30\t30:00:00\t2031-05-03\t12%\t3/8\t(1,234.50)\t123456789012345",
        "\tfiltered",
    ]
    places = [(one.page, one.headings) for one in rb.passages(data)]
    assert places == [(1, ("Tides",)), (3, ("Fees",))]


@pytest.mark.parametrize(
    ("stored", "code", "shown"),
    [
        ("0.30000000000000004", "General", "0.3"),
        ("1.5E-2", "General", "0.015"),
        ("4006381333931", "General", "4006381333931"),
        ("4006381333931", "@", "4006381333931"),
        ("501", "00000", "00501"),
        ("47971", "m/d/yy", "2031-05-03"),
        ("47971.5", "d mmm h:mm", "2031-05-03 12:00"),
        ("-1", "m/d/yy", "-1"),
        ("0.75", "h:mm AM/PM", "6:00 PM"),
        ("-2.5", '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$(2.50)"),
        ("1234.5", "#,##0.00\\ [$€-407]", "1,234.50 €"),
        ("47971.999999", "yyyy-mm-dd hh:mm", "2031-05-04 00:00"),
        ("-1.5", "[h]:mm", "-36:00"),
        ("0.285", "0%", "29%"),
        ("1.005", "0.00", "1.01"),
        ("-0.001", "0.00", "0.00"),
        ("1e300", "0.00", "1E300"),
    ],
)
def test_a_number_has_its_format(stored, code, shown):
    assert rb.plain_text(sheet(f'<c s="0"><v>{stored}</v></c>', code)) == f"Fees\n\n{shown}"


def test_a_format_may_hide_a_number():
    assert rb.plain_text(sheet('<c s="0"><v>5</v></c>', ";;;")) == "Fees"


def test_a_list_style_with_a_number_is_an_inner_list():
    items = [para("Moor", "ListNumber"), para("Bow", "ListNumber2"), para("Pay", "ListNumber")]
    assert rb.markdown(word(*items)) == "1. Moor\n   1. Bow\n2. Pay"


def test_a_cell_far_to_the_right_asks_for_few_tabs():
    cells = '<c r="A1"><v>1</v></c><c r="XFD1"><v>2</v></c>'
    assert rb.plain_text(sheet(cells)) == "Fees\n\n1" + "\t" * 256 + "2"


def field(instruction, result="", form=""):
    def mark(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return mark("begin", form) + code + mark("separate") + run(result) + mark("end")


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (run("50 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("m"), "50 µm"),
        ('<w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>W³</w:t></w:r>', "Ω≥"),
        (run("Due. ") + "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Ask first.</w:t></w:r>", "Due."),
        (
            run("10") + '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>-6</w:t></w:r>',
            "10⁻⁶",
        ),
        (
            "<m:oMath><m:f><m:num><m:r><m:t>a+3</m:t></m:r></m:num>"
            "<m:den><m:r><m:t>8</m:t></m:r></m:den></m:f></m:oMath>",
            "(a+3)/8",
        ),
        (field('HYPERLINK "https://example.org"', "Dues"), "[Dues](https://example.org)"),
        (
            field(
                "FORMCHECKBOX", form="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"
            ),
            "☒",
        ),
    ],
    ids=range(7),
)
def test_runs_keep_their_values(runs, text):
    data = word_with_part(para(runs), "styles", "styles.xml", "")
    assert rb.markdown(data) == text


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("a.html", "<!DOCTYPE html><h1>Dues</h1><p>They rise.</p>"),
        ("a.docx", word(para("Dues", "Heading1"), para("They rise."))),
    ],
    ids=["html", "docx"],
)
def test_word_takes_in_a_chunk(name, part):
    data = word_with_part('<w:altChunk r:id="part"/>', "aFChunk", name, part)
    assert rb.markdown(data) == "# Dues\n\nThey rise."


def test_a_chunk_that_is_no_word_file_is_named_as_unread():
    data = word_with_part('<w:altChunk r:id="part"/>', "aFChunk", "a.zip", zipped({"a": "b"}))
    assert rb.Parse()(data).metadata["rubricate.unread"] == ["word/a.zip: embedded object"]


def test_a_chart_gives_its_values():
    def points(*values):
        return "".join(
            f'<c:pt idx="{n}"><c:v>{value}</c:v></c:pt>' for n, value in enumerate(values)
        )

    series = f"<c:tx>{points('Fee')}</c:tx><c:cat>{points('May')}</c:cat><c:val>{points(4)}</c:val>"
    body = para('<w:r><a:graphicData><c:chart r:id="part"/></a:graphicData></w:r>')
    data = word_with_part(body, "chart", "chart.xml", f"<c:chart><c:ser>{series}</c:ser></c:chart>")
    assert rb.plain_text(data) == "\tFee\nMay\t4"


def test_parts_that_are_not_read_are_named():
    data = word_with_part(para("Dues"), "oleObject", "plan.bin", b"\0")
    assert unread(data) == ["word/plan.bin: embedded object"]
    deck = slides(shape("Dues", 0, 0), None, shape("Fuel", 0, 0))
    assert unread(deck) == ["ppt/slides/1.xml: damaged"]
    assert [(one.page, one.text) for one in rb.passages(deck)] == [(1, "Dues"), (3, "Fuel")]


def test_a_slide_is_read_from_its_title_on_and_column_by_column():
    boxes = [("Right", 400, 100), ("Lower left", 0, 150), ("Far right", 400, 150), ("Left", 0, 100)]
    slide = "".join(shape(*box) for box in boxes) + shape("Winter", 0, 500, "title")
    assert rb.plain_text(slides(slide)).split("\n\n") == [
        "Winter",
        "Left",
        "Lower left",
        "Right",
        "Far right",
    ]


def test_a_slide_without_a_title_is_not_under_that_of_the_last():
    deck = slides(shape("Dues", 0, 0, "title"), shape("Questions?", 0, 0))
    assert [one.headings for one in rb.passages(deck)] == [("Dues",), ()]


@pytest.mark.parametrize("name", ["slides.pptx", "slides.ppt", "slides.odp"])
def test_a_passage_knows_its_slide(name):
    assert [one.page for one in rb.passages(case(name))] == [1, 2]
