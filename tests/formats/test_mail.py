"""Mail and notebooks."""

import gzip
import json
from email.message import EmailMessage

import pytest
import rubricate as rb
from helpers import ROOT, pdf

PIPELINE = rb.Pipeline([rb.Parse(), rb.TitleGenerator(to_field="title")])
PEOPLE = "From: Åsa <a@example.org>\nTo: b@example.org"


def mail(subject="Gebühren", body="Dues rise in May."):
    message = EmailMessage()
    message["From"], message["To"] = "Åsa <a@example.org>", "b@example.org"
    if subject:
        message["Subject"] = subject
    message.set_content(body, cte="base64")
    return message


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data,
        lambda data: data.decode(),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"From a@example.org Thu May  1 08:00:00 2031\n" + data,
        lambda data: data.decode().encode("utf-16"),
        lambda data: b"\xef\xbb\xbf" + data,
        gzip.compress,
    ],
    ids=["bytes", "str", "crlf", "cr", "envelope", "utf-16", "mark", "gzip"],
)
def test_a_mail_gives_its_subject_and_its_decoded_body(saved):
    content = saved(bytes(mail()))
    document = PIPELINE(rb.Document(content))
    head = "Gebühren\n\nFrom: Åsa <a@example.org>\nTo: b@example.org\n\n"
    assert document.content == head + "Dues rise in May."
    assert document.metadata["title"] == document.metadata["dc:title"] == ["Gebühren"]
    assert rb.plain_text(content, main_content=True) == "Dues rise in May."


def test_without_a_subject_the_title_comes_from_the_body():
    assert PIPELINE(rb.Document(bytes(mail(None)))).metadata["title"] == ["Dues rise in May."]


@pytest.mark.parametrize("charset", ["utf-8", "cp1252"])
def test_raw_bytes_in_headers_and_body(charset):
    text = "Größere Fähren fahren täglich über die Förde"
    data = f"From: <broken\nSubject: {text}\n\n{text}".encode(charset)
    assert rb.title(data) == rb.plain_text(data, main_content=True) == text


def test_one_alternative_is_shown_and_attachments_follow():
    message = mail(body="Plain.")
    message.add_alternative("<p>Dues <b>rise</b>.</p>", subtype="html")
    message.add_attachment(pdf(["Tides turn."]), "application", "pdf", filename="tides.pdf")
    message.add_attachment(b"%PDF-cut", "application", "pdf", filename="cut.pdf")
    message.add_attachment(mail("Earlier", "Boats pay."))
    shown = rb.plain_text(bytes(message)).split("\n\n")[2:]
    assert shown[:4] == ["Dues rise.", "Earlier", PEOPLE, "Boats pay."]
    assert shown[4:] == ["tides.pdf", "Tides turn.", "cut.pdf"]


def test_flowed_lines_are_joined():
    data = b"From: a\nTo: b\nContent-Type: text/plain; format=flowed\n\nDues \nrise.\nBye"
    assert rb.plain_text(data, main_content=True) == "Dues rise.\nBye"


@pytest.mark.parametrize("depth", [40, 3000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(rb.RubricateError, match="nested more than 32 deep"):
        rb.plain_text(b"From: a\nTo: b\n" + b"Content-Type: message/rfc822\n\n" * depth + b"\nx")


@pytest.mark.parametrize("text", ["Subject: Dues\nThey rise.", "From: the harbour\nThey rise."])
def test_one_header_makes_no_mail(text):
    assert rb.plain_text(text) == text


def test_an_outlook_file():
    document = PIPELINE(rb.Document((ROOT / "tests/files/dues.msg").read_bytes()))
    assert document.metadata["title"] == ["Gebühren"]
    assert document.content == "Gebühren\n\nFrom: a@example.org\n\nDues rise in May."


def notebook(*markdown):
    output = {"output_type": "stream", "text": ["\x1b[31m12\x1b[0m\n"]}
    cells = [{"cell_type": "code", "source": ["# no title\n", "dues()"], "outputs": [output]}]
    cells += [{"cell_type": "markdown", "source": source} for source in markdown]
    return json.dumps({"cells": cells, "nbformat": 4})


@pytest.mark.parametrize(
    "heading", ["# Harbour dues", "## Harbour *dues*", "<h1>Harbour dues</h1>"]
)
def test_a_notebook_gives_its_first_heading(heading):
    assert rb.title(notebook("Run this first.", heading, "# Later")) == "Harbour dues"


def test_a_notebooks_text():
    data = notebook("They rise.").encode()
    assert rb.plain_text(data) == "# no title\ndues()\n\n12\n\nThey rise."
    assert rb.plain_text(data, main_content=True) == rb.title(data) == "They rise."
    with pytest.raises(rb.RubricateError, match=r"a\.ipynb.*file is damaged"):
        PIPELINE(rb.Document(data[:-9], "a.ipynb"))


@pytest.mark.parametrize(
    "header",
    [
        'Content-Disposition: attachment; filename="Gebühren.txt"',
        "Content-Disposition: attachment; filename*=utf-8''Geb%C3%BChren.txt",
        'Content-Type: text/csv;\n name="=?utf-8?q?Geb=C3=BChren.txt?="',
    ],
)
def test_an_attachments_name_in_any_spelling(header):
    content = f"From: a@example.org\nSubject: Dues\n{header}\n\nThey rise."
    assert rb.plain_text(content.encode()).endswith("\n\nGebühren.txt\n\nThey rise.")


def test_flowed_text_keeps_its_signature_apart():
    head = "From: a@example.org\nSubject: Dues\nContent-Type: text/plain; format=flowed\n\n"
    content = f"{head}Dues \nrise.\n-- \nAda"
    assert rb.plain_text(content, main_content=True) == "Dues rise."
    assert rb.plain_text(content).endswith("\n-- \nAda")


@pytest.mark.parametrize(
    ("written", "subject"),
    [
        ("=?iso-8859-1?Q?It=92s_=805?=", "It’s €5"),
        ("Re: =?gb2312?B?1uzpRrv5?= now", "Re: 朱镕基 now"),
        ("=?iso-8859-8-i?Q?=F9=EC?= =?iso-8859-8-i?Q?=E5=ED?=", "שלום"),
        ("=?utf-8?Q?Geb=C3?= =?utf-8?Q?=BChr?=", "Gebühr"),
    ],
)
def test_a_subject_is_decoded_as_a_body_is(written, subject):
    assert rb.title(f"From: a@example.org\nSubject: {written}\n\nFog.".encode()) == subject
