"""Mail as Outlook and other programs wrap it."""

import random

import pytest
import rubricate as rb
from mail_builders import (
    BODY,
    MESSAGE_CLASS,
    RTF_BODY,
    SUBJECT,
    compressed_rtf,
    mail,
    mime_part,
    msg,
    outlook_item,
    parted,
    signed_data,
    winmail,
)
from rubricate.base.errors import InternalError

INTERNET_PAGE, MESSAGE_PAGE, LOCALE = 0x3FDE, 0x3FFD, 0x3FF1
FIRST = "The tide gauge reports the height of the water every six minutes, day and night."
LAST = "Readings that arrive late are put in their place by time, so their order is right."


def main_text(document):
    return rb.plain_text(document, main_content=True)


RTF = rb"{\rtf1\ansi\deff0{\fonttbl{\f0 Arial;}}\pard The fuel berth is shut on Friday.\par}"


def test_msg_body_only_in_rtf():
    data = msg({SUBJECT: "Fuel berth", RTF_BODY: compressed_rtf(RTF)})
    assert "The fuel berth is shut on Friday." in rb.plain_text(data)


def test_msg_inside_msg():
    inner = outlook_item({SUBJECT: "Fuel berth", BODY: "It is shut on Friday."}, is_inner=True)
    data = msg(
        {SUBJECT: "FW: Fuel berth", BODY: "See the attached."}, [("Fuel berth", None, inner)]
    )
    assert main_text(data) == "See the attached.\n\nIt is shut on Friday."


def test_winmail_dat():
    packed = winmail(files=[("rota.txt", b"The night watch starts at ten.")])
    body = parted(
        mime_part("text/plain", "The rota is attached."),
        mime_part("application/ms-tnef", packed, "winmail.dat"),
    )
    text = rb.plain_text(mail("Rota", 'multipart/mixed; boundary="b"', body))
    assert "The night watch starts at ten." in text


@pytest.mark.parametrize("in_pieces", [False, True])
def test_opaque_signed_mail(in_pieces):
    content = signed_data(mime_part("text/plain", "The fuel berth is shut on Friday."), in_pieces)
    data = mail("Fuel", 'application/pkcs7-mime; smime-type=signed-data; name="smime.p7m"', content)
    assert "The fuel berth is shut on Friday." in rb.plain_text(data)


def test_signed_msg():
    body = parted(
        mime_part("text/plain", "The fuel berth is shut on Friday."),
        mime_part("application/pkcs7-signature", signed_data(b""), "smime.p7s"),
    )
    signed = mime_part(
        'multipart/signed; protocol="application/pkcs7-signature"; boundary="b"', body
    )
    fields = {SUBJECT: "Fuel berth", MESSAGE_CLASS: "IPM.Note.SMIME.MultipartSigned"}
    text = rb.plain_text(msg(fields, [("smime.p7m", "multipart/signed", signed)]))
    assert "The fuel berth is shut on Friday." in text
    assert "Content-Transfer-Encoding" not in text


def test_newsletter_padding():
    preview = (
        '<div style="display:none;max-height:0">Spring news' + "&#847;&zwnj;&nbsp;" * 60 + "</div>"
    )
    text = main_text(mail("News", "text/html", f"{preview}<p>The slipway opens on Monday.</p>"))
    assert "The slipway opens on Monday." in text
    assert "\u034f" not in text


def test_saved_page_is_a_page():
    page = (
        '<title>Reading the gauge | Tidekit</title><div class="cookie-banner">We use cookies.</div>'
        f"<article><h1>Reading the gauge</h1><p>{FIRST}</p><p>{LAST}</p></article>"
    )
    data = (
        b"From: <Saved by Blink>\r\nSnapshot-Content-Location: https://example.org/gauge\r\n"
        b"Subject: Reading the gauge | Tidekit\r\nMIME-Version: 1.0\r\n"
    ) + mime_part(
        'multipart/related; type="text/html"; boundary="b"', parted(mime_part("text/html", page))
    )
    assert rb.title(data) == "Reading the gauge"
    assert FIRST in main_text(data)
    assert "cookies" not in main_text(data)


def test_mime_page_named_doc():
    page = f"<html><h1>Reading the gauge</h1><p>{FIRST}</p></html>"
    data = (
        b"Date: Wed, 1 Jan 2031 09:00:00 +0000\r\nMessage-ID: <1@example.org>\r\n"
        b"Subject: Exported from the wiki\r\nMIME-Version: 1.0\r\n"
    ) + mime_part(
        'multipart/related; boundary="b"', parted(mime_part("text/html; charset=UTF-8", page))
    )
    text = rb.Parse()(rb.Document(data, "Reading+the+gauge.doc")).content
    assert FIRST in text
    assert "Content-Transfer-Encoding" not in text


@pytest.mark.parametrize(
    ("codec", "text", "stated"),
    [
        ("cp1252", "Gebühren", {MESSAGE_PAGE: 1252, INTERNET_PAGE: 65001, LOCALE: 1031}),
        ("cp1251", "Портовые сборы", {INTERNET_PAGE: 1251, LOCALE: 1049}),
        ("cp950", "港務費調整", {MESSAGE_PAGE: 950}),
        ("cp936", "港務費調整", {MESSAGE_PAGE: 936}),
        ("cp932", "①港湾料金", {MESSAGE_PAGE: 932}),
        ("cp874", "ค่าธรรมเนียม", {MESSAGE_PAGE: 874}),
    ],
    ids=["sent as UTF-8", "1251", "950", "936", "932", "874"],
)
def test_an_outlook_file_in_a_code_page_is_read(codec, text, stated):
    data = msg({SUBJECT: (text.encode(codec),), BODY: (text.encode(codec),), **stated})
    assert rb.title(data) == main_text(data) == text


def test_an_outlook_file_in_unicode_needs_no_code_page():
    """38598 is Hebrew as mail programs send it."""
    assert rb.title(msg({SUBJECT: "דמי נמל", BODY: "x", INTERNET_PAGE: 38598})) == "דמי נמל"


def test_the_body_of_a_winmail_dat_stands_in_for_an_empty_one():
    body = parted(mime_part("text/plain", ""), mime_part("application/ms-tnef", winmail(RTF)))
    data = mail("Fuel", 'multipart/mixed; boundary="b"', body)
    assert main_text(data) == "The fuel berth is shut on Friday."


@pytest.mark.parametrize("seed", range(5))
def test_damage_gives_a_text_or_a_plain_error(seed):
    rng = random.Random(seed)
    forms = [
        (msg({SUBJECT: "Fuel", RTF_BODY: compressed_rtf(RTF)}), None),
        (winmail(RTF, [("a.txt", b"Fog.")]), "application/ms-tnef"),
        (signed_data(mime_part("text/plain", "Fog.")), "application/pkcs7-mime"),
    ]
    outcomes = set()
    for data, content_type in forms * 60:
        data = bytearray(data)
        data[rng.randrange(8, len(data))] = rng.choice([0, 1, 0x7F, 0xFF])
        try:
            rb.plain_text(mail("Fuel", content_type, bytes(data)) if content_type else bytes(data))
            outcomes.add(str)
        except rb.RubricateError as error:
            outcomes.add(type(error))
    assert str in outcomes
    assert InternalError not in outcomes
