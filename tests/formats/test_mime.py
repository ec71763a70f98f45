"""MIME as it is really written."""

import base64
import email
import random
from email.message import EmailMessage

import pytest
import rubricate as rb
from helpers import pdf


def mail(rest):
    return b"From: a@example.org\nSubject: News\n" + rest


def multipart(kind, *parts):
    body = b"".join(b"--B\n%s\n" % part for part in parts)
    return mail(b"Content-Type: multipart/%s; boundary=B\n\n%s--B--\n" % (kind, body))


@pytest.mark.parametrize(
    ("label", "codec", "subject"),
    [
        ("iso-8859-1", "cp1252", "It’s 5 € – “from May”"),
        ("gb2312", "gbk", "港務費將於五月調整"),
        ("ks_c_5601-1987", "cp949", "똠방 항구 요금"),
        ("shift_jis", "cp932", "①港湾料金"),
        ("windows-874", "cp874", "ค่าธรรมเนียมท่าเรือ"),
        ("iso-8859-8-i", "iso8859-8", "דמי נמל"),
    ],
    ids=["latin-1", "gb2312", "korean", "shift_jis", "thai", "hebrew"],
)
def test_a_subjects_charset_means_what_it_does_in_a_body(label, codec, subject):
    word = b"=?%s?B?%s?=" % (label.encode(), base64.b64encode(subject.encode(codec)))
    assert rb.title(b"From: a@example.org\nSubject: %s\n\nThey rise." % word) == subject


JIS = b"\x1b$B-!9AOQNA6b\x1b(B"
"""①港湾料金, as Windows writes it under the label ISO-2022-JP."""


def test_a_japanese_subject_may_have_a_circled_number():
    data = b"From: a@example.org\nSubject: =?iso-2022-jp?B?%s?=\n\nx" % base64.b64encode(JIS)
    assert "港湾料金" in rb.title(data)


def test_a_japanese_mail_may_have_a_circled_number():
    data = mail(b"Content-Type: text/plain; charset=iso-2022-jp\n\n" + JIS)
    assert "港湾料金" in (rb.plain_text(data) or "")


@pytest.mark.parametrize("value", [b" base64 ", b"\n base64"], ids=["space after", "folded"])
def test_white_space_around_a_transfer_encoding_does_not_count(value):
    data = mail(b"Content-Transfer-Encoding:%s\n\n%s" % (value, base64.b64encode(b"Dues rise.")))
    assert rb.plain_text(data, main_content=True) == "Dues rise."


def test_an_attached_mail_in_base64_is_decoded():
    head = b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    data = multipart(b"mixed", b"\nSee below.", head + base64.encodebytes(mail(b"\nTides turn.")))
    assert "Tides turn." in rb.plain_text(data)


def test_the_plain_body_stands_in_for_html_that_has_no_text():
    picture = b"Content-Type: text/html\n\n<html><body><img src=a.png></body></html>"
    assert "Dues rise." in rb.plain_text(multipart(b"alternative", b"\nDues rise.", picture))


def test_a_pdf_part_without_a_name_is_read():
    head = b"Content-Type: application/pdf\nContent-Transfer-Encoding: base64\n\n"
    assert "Tides turn." in rb.plain_text(mail(head + base64.encodebytes(pdf(["Tides turn."]))))


def test_an_encrypted_mail_is_an_error():
    head = (
        b"Content-Type: application/pkcs7-mime; smime-type=enveloped-data; name=smime.p7m\n"
        b"Content-Transfer-Encoding: base64\n\n"
    )
    with pytest.raises(rb.RubricateError, match="encrypted"):
        rb.plain_text(mail(head + base64.encodebytes(bytes(range(256)))))


def test_a_mail_is_known_behind_many_relays_headers():
    relay = b"Received: from r.example.org\nARC-Seal: b=%s\n" % b"\n ".join([b"A" * 70] * 20)
    assert rb.title(relay * 6 + mail(b"\nDues rise.")) == "News"


def test_flowed_text_loses_its_stuffed_space():
    data = mail(b"Content-Type: text/plain; format=flowed\n\nWe sail.\n From Tenby.")
    assert rb.plain_text(data, main_content=True) == "We sail.\nFrom Tenby."


def test_a_footer_after_base64_costs_no_text():
    body = base64.encodebytes(b"Dues rise.\n") + b"Harbour list: write to the office!\n"
    text = rb.plain_text(mail(b"Content-Transfer-Encoding: base64\n\n" + body))
    assert text.endswith("Dues rise.\nHarbour list: write to the office!")


def test_a_boundary_may_start_as_another_does():
    inner = b"Content-Type: multipart/mixed; boundary=B2\n\n--B2\n\nOne.\n--B2\n\nTwo.\n--B2--"
    assert (
        rb.plain_text(multipart(b"mixed", inner, b"\nEnd."), main_content=True)
        == "One.\n\nTwo.\n\nEnd."
    )


def test_a_picture_is_named_as_unread():
    logo = b"Content-Type: image/png; name=logo.png\n\nx"
    found = rb.Parse()(rb.Document(multipart(b"mixed", b"\nDues rise.", logo))).metadata
    assert found["rubricate.unread"] == ["logo.png: picture"]


def test_a_mail_to_many_people_names_them_all():
    names = (b"=?utf-8?q?J=C3=B6rg_%d?= <o%d@example.org>" % (n, n) for n in range(10_000))
    found = rb.Parse()(rb.Document(mail(b"To: %s\n\nHi." % b",\n ".join(names)))).metadata
    assert found["message.to"] == [f"Jörg {n} <o{n}@example.org>" for n in range(10_000)]


@pytest.mark.parametrize("seed", range(30))
def test_what_pythons_email_writes_is_read_back(seed):
    rng = random.Random(seed)
    charset, words = rng.choice(
        [
            ("utf-8", ["Größe", "港", "⚓", "a=b", "x?y"]),
            ("iso-8859-1", ["Größe", "über", "a=b", "café"]),
            ("iso-2022-jp", ["港湾", "料金", "お知らせ", "tide"]),
        ]
    )
    subject, body = (" ".join(rng.choices(words, k=count)) for count in (20, 200))
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.org", subject
    message.set_content(body, charset=charset, cte=rng.choice(["base64", "quoted-printable"]))
    if rng.random() < 0.5:
        message.add_attachment(rng.randbytes(99), "image", "png")
    data = message.as_bytes(policy=message.policy.clone(linesep=rng.choice(["\n", "\r\n"])))
    # In folding a header it may lose a space, so its own reading counts.
    subject = " ".join(email.message_from_bytes(data, policy=message.policy)["Subject"].split())
    assert (rb.title(data, title_max_length=None), rb.plain_text(data, main_content=True)) == (
        subject,
        body,
    )
