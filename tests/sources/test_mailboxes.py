"""Mailboxes, by any name and in use."""

import gzip
import lzma
import random

import pandas as pd
import pytest
import rubricate as rb
from archive_builders import tarred, zipped
from helpers import saved, write
from rubricate.sources.archives import mbox, serial

ENVELOPE = "From - Thu May 01 08:00:00 2031\n"
PARSED = rb.Pipeline([rb.Parse(main_content=True)])


def message(body, header=""):
    return f"From: a@example.org\n{header}Subject: News\n\n{body}\n"


def mailbox(*messages):
    return "".join(f"{ENVELOPE}{one}\n" for one in messages).encode()


BODIES = ["Dues rise.", "On Saturday.\nFrom 10:00 to 12:00\nWhere: the quay"]
BOX = mailbox(*map(message, BODIES))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("Inbox", BOX),
        ("2031-May.txt", BOX),
        ("2031-May.txt.gz", gzip.compress(BOX)),
        ("mbox.xz", lzma.compress(BOX)),
        ("takeout.zip", zipped([("Takeout/Mail/All.mbox", BOX)])),
        ("profile.tgz", tarred([("Mail/Inbox", BOX)], "gz")),
    ],
    ids=range(6),
)
def test_a_mailbox_is_known_by_its_content_wherever_it_lies(name, data, monkeypatch):
    monkeypatch.setattr(serial, "MAX_MEMBER_BYTES", 10)  # The limit is on each message.
    write(f"mail/{name}", data)
    assert rb.read_documents("mail").rb.enrich(PARSED).text.tolist() == BODIES


def test_a_mailbox_as_one_value_gives_every_message():
    assert rb.plain_text(BOX, main_content=True) == "\n\n".join(BODIES)


def test_one_mail_with_an_envelope_keeps_its_name_and_its_bytes():
    write("mail/0001", data := mailbox(message("Fog.")))
    assert rb.read_documents("mail").to_numpy().tolist() == [["0001", data]]


@pytest.mark.parametrize("header", ["X-Mozilla-Status: 0009\n", "X-Status: AD\n"])
def test_a_deleted_message_stays_deleted(header):
    write("Inbox", mailbox(message("Gone.", header), message("Fog.", "X-Mozilla-Status: 0001\n")))
    assert rb.read_documents("Inbox").rb.enrich(PARSED).text.tolist() == ["Fog."]


def test_a_reference_depends_on_neither_place_nor_flags():
    before = rb.read_documents(write("a.mbox", BOX)).reference.tolist()
    write("a.mbox", mailbox(message(BODIES[1], "Status: RO\n")))
    assert rb.read_documents("a.mbox").reference.tolist() == before[1:]


def test_deleting_one_mail_does_not_copy_the_mailbox_again():
    mirror = rb.Pipeline([rb.SaveDocument("mirror")])
    for first in (0, 1):
        write("mail/a.mbox", mailbox(*(message(f"Berth {n}.") for n in range(first, 5))))
        mirror.run("mail", to="out", prune=True)
    assert (len(saved("mirror")), len(pd.read_parquet("out"))) == (5, 4)


def test_messages_that_were_saved_by_their_places_are_not_saved_again():
    save = rb.SaveDocument("mirror")
    for number, body in enumerate(BODIES, 1):
        save(rb.Document(message(body).encode(), f"a.mbox/{number}.eml"))
    write("mail/a.mbox", mailbox(message(BODIES[1]), message("Fog.")))
    paths = rb.read_documents("mail").rb.save("mirror").path
    assert paths[0].endswith("2.eml")
    assert len(saved("mirror")) == 3


@pytest.mark.parametrize("seed", range(10))
def test_messages_are_the_same_wherever_a_chunk_ends(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(mbox, "CHUNK_BYTES", rng.randrange(40, 3000))
    lines = ["Fog.", "", "From here", "From - x", "To: y", "z" * 900]
    sent = [message("\n".join([*rng.choices(lines, k=rng.randrange(12)), "."])) for _ in range(40)]
    found = rb.read_documents(write("a.mbox", mailbox(*sent)))
    assert found.content.tolist() == [one.encode() for one in sent]
