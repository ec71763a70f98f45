"""The main content of a mail, and its fields."""

import pandas as pd
import pytest
import rubricate as rb
from mail_builders import mail

OWN = "The berth is free from Monday."
OLD = "Is there a berth for us?"
WROTE = "On 3 May 2031 at 09:00, Ann Lee <ann@example.org> wrote:"
HEAD = "Von: Ann Lee\nGesendet: 3. Mai 2031 09:00\nAn: Office\nBetreff: Berth"


def main_text(subject, body, content_type="text/plain"):
    return rb.plain_text(mail(subject, content_type, body), main_content=True)


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}\n\n{WROTE}\n> {OLD}\n> Ann",
        f"{OWN}\n\n{WROTE.replace('> wrote', '>' + chr(10) + 'wrote')}\n\n> {OLD}",
        f"{WROTE}\n> {OLD}\n{OWN}",
        f"{OWN}\n\n{HEAD}\n\n{OLD}",
        f"{OWN}\n\n-----Original Message-----\n{HEAD}\n\n{OLD}",
        f"{OWN}\n-- \nTom Reed\nHarbour office\n\n{WROTE}\n> {OLD}",
        f"{OWN}\n\nKind regards,\nTom Reed\n01632 960 123",
        f"{OWN}\n\nSent from my phone",
    ],
    ids=["top", "wrapped", "bottom", "german", "outlook", "signed", "closing", "device"],
)
def test_a_reply_is_what_its_sender_wrote(body):
    assert main_text("Re: Berth", body) == OWN
    assert rb.plain_text(mail("Re: Berth", "text/plain", body)).split()[-3:] == body.split()[-3:]


def test_a_reply_in_html_loses_its_quotation_and_a_newsletter_keeps_its_own():
    reply = f"<div>{OWN}</div><div>On 3 May 2031, Ann wrote:</div><blockquote>{OLD}</blockquote>"
    assert main_text("Re: Berth", reply, "text/html") == OWN
    assert OLD in main_text("News", f"<p>{OWN}</p><blockquote>{OLD}</blockquote>", "text/html")


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Fwd: Berth", f"See below.\n\n{WROTE}\n> {OLD}"),
        ("WG: Berth", f"Bitte lesen.\n\nViele Grüße\nTom\n\n{HEAD}\n\n{OLD}"),
        ("Re: Berth", f"See below.\n\n---------- Forwarded message ---------\n{HEAD}\n\n{OLD}"),
        ("Re: Berth", f"{WROTE}\n> {OLD}"),
        ("Berth", f"{OWN}\n\nThanks,\nTom\nPS: {OLD}"),
        ("Re: Berth", f"{OWN}\n\nWhen: 3 May 09:00\nWhere: the quay\nWho: all\n\n{OLD}"),
    ],
    ids=["quoted", "german", "gmail", "only quoted", "postscript", "invitation"],
)
def test_what_is_forwarded_or_the_senders_own_stays(subject, body):
    assert OLD in main_text(subject, body)


def test_padding_that_shows_nothing_goes():
    padding = "\u034f\u200c\xa0" * 40
    assert main_text("News", f"Spring{padding}\n\n{padding}\n\n{OWN}") == f"Spring\n\n{OWN}"


LETTER = (
    b'From: a@example.org\nTo: "Lee, Ann" <b@example.org>, c@example.org\nMessage-ID: <1@x>\n\nFog.'
)
PEOPLE = ['"Lee, Ann" <b@example.org>', "c@example.org"]


def test_recipients_and_the_id_are_fields():
    found = rb.Parse()(rb.Document(LETTER)).metadata
    assert (found["message.to"], found["message.id"]) == (PEOPLE, ["<1@x>"])
    assert "message.cc" not in found


def test_in_a_table_they_get_a_column_only_when_copied():
    steps = [rb.Parse(), rb.Copy("message.to", "to"), rb.Copy("message.id", "id")]
    frame = pd.DataFrame({"content": [LETTER, b"Fog."]}).rb.enrich(rb.Pipeline(steps))
    assert (list(frame.to[0]), frame.id[0]) == (PEOPLE, "<1@x>")
    assert not [name for name in frame if name.startswith("message.")]
