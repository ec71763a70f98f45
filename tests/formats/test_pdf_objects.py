"""What a PDF shows, whichever of its objects holds it."""

import pytest
import rubricate as rb
from pdf_builders import (
    form_field,
    lines,
    pdf,
    pdf_file,
    pdf_in_any_script,
    pdf_portfolio,
    pdf_with_annotations,
    shown,
    stream,
    typed_note,
)

BODY = shown(72, 440, 11, "The board met four times during the year.")
DUES = shown(72, 500, 24, "Harbour dues") + BODY


def parsed(content):
    return rb.Parse()(rb.Document(content))


def test_what_is_cropped_off_a_page_is_neither_title_nor_text():
    data = pdf_file(DUES + shown(50, 750, 40, "Proof copy only"), b"/CropBox[0 0 595 600]")
    assert rb.title(data) == "Harbour dues"
    assert "Proof" not in rb.plain_text(data)


def test_metadata_may_be_in_xmp_alone():
    xmp = (
        b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF><rdf:Description><dc:title><rdf:Alt>'
        b'<rdf:li xml:lang="x-default">Harbour dues</rdf:li></rdf:Alt></dc:title>'
        b"</rdf:Description></rdf:RDF></x:xmpmeta>"
    )
    data = pdf_file(DUES, catalog=b"/Metadata 6 0 R", more=[stream(xmp)])
    assert parsed(data).metadata["dc:title"] == ["Harbour dues"]


def test_form_values_and_typed_on_text_stand_after_their_labels():
    labels = shown(72, 740, 11, "Name of vessel:") + shown(72, 720, 11, "Home port:")
    notes = typed_note(170, 720, "Aberporth"), form_field(170, 740, "vessel", "Grey Petrel")
    text = rb.plain_text(pdf_with_annotations(labels, *notes))
    assert " ".join(text.split()) == "Name of vessel: Grey Petrel Home port: Aberporth"


def test_a_portfolio_gives_its_files():
    files = {"1.pdf": pdf(lines("Dues rise in May.")), "2.pdf": pdf(lines("Tides turn."))}
    text = rb.plain_text(pdf_portfolio(shown(72, 500, 16, "Get another viewer."), files))
    assert [part in text for part in ("Dues rise", "Tides turn", "viewer")] == [True, True, False]


NOISE = ["!#$ %&' * +, -. /- %&0%1 3 4 *--5", "7 $ 6 , * 8 9 3 $ - :;-< ! = /:;-< 1 D 6"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf_file(shown(72, 780, 20, "Please wait..."), b"", b"/NeedsRendering true"), "XFA form"),
        (pdf(lines(*NOISE * 8)), "font without letters"),
    ],
    ids=["xfa", "font"],
)
def test_what_is_no_text_gives_a_cause_and_no_title(data, cause):
    assert parsed(data).metadata["rubricate.no_text"] == [cause]
    assert rb.title(data) is None


@pytest.mark.parametrize(("lost", "unread"), [(3, None), (60, ["page 1: font without letters"])])
@pytest.mark.parametrize("drawn", [b"(%s) Tj", b"[(x) -9 (%s)] TJ"])
def test_a_legible_page_is_named_if_it_has_lost_more_than_an_ornament(drawn, lost, unread):
    legible = b"".join(shown(72, 700 - 14 * row, 11, "Dues rise in May.") for row in range(9))
    content = legible + b"BT /Broken 11 Tf 72 300 Td %s ET" % (drawn % (b"x" * lost))
    data = pdf_file(content, more=[b"<</Type/Font/Subtype/Type0/Encoding/Identity-H>>"])
    document = parsed(data.replace(b"/F 5 0 R", b"/F 5 0 R/Broken 6 0 R"))
    assert document.metadata.get("rubricate.unread") == unread
    assert document.content.count("Dues") == 9


def test_spaced_letters_make_words():
    letters = b" -200 ".join(b"(%c)" % letter for letter in b"ANNUAL REPORT")
    assert (
        rb.title(pdf_file(b"BT /F 20 Tf 72 780 Td [%s] TJ ET " % letters + BODY)) == "ANNUAL REPORT"
    )


def test_what_is_printed_twice_to_look_bold_comes_once():
    page = b"".join(shown(x, 780, 20, "Dues") + shown(x, 740, 11, "Total 140") for x in (72, 72.3))
    assert rb.plain_text(pdf_file(page)) == "Dues\n\nTotal 140"


def test_radicals_become_ideographs_and_a_wrapped_title_gets_no_space():
    data = pdf_in_any_script(
        (72, 780, 20, "港湾施設の利\u2f64に関する年"),
        (72, 755, 20, "次報告書"),
        (72, 715, 11, "入港する船は前の日までに港の事務所へ届け出てください。"),
        width=1000,
    )
    assert rb.title(data) == "港湾施設の利用に関する年次報告書"


def test_japanese_that_is_spread_over_its_line_gets_no_spaces():
    line = "入港する船は前の日までに届け出てください。"
    glyphs = ((72 + 13.5 * place, 740, 11, glyph) for place, glyph in enumerate(line))
    assert rb.plain_text(pdf_in_any_script(*glyphs, width=1000)) == line


def test_hebrew_is_read_leftwards_and_its_numbers_are_not():
    drawn = "2031 " + "דמי הנמל לשנת"[::-1]
    assert rb.plain_text(pdf_in_any_script((72, 740, 11, drawn))) == "דמי הנמל לשנת 2031"
