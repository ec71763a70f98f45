"""The kinds of record that crawlers write."""

import base64
import gzip
import struct
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
import rubricate as rb
from archive_builders import HTML, record, response, tarred, warc, zipped
from helpers import write

URL = "https://example.org/a"
PAGE = b"<!DOCTYPE html><html><head><title>Dues</title></head><body><p>They rise.</p></body></html>"
PARSED = rb.Pipeline([rb.Parse(), rb.TitleGenerator(to_field="title")])
ERROR = "rubricate.error"


def rows(data, name="a.warc"):
    return rb.read_documents(write(name, data), on_error="record").rb.enrich(
        PARSED, on_error="record"
    )


@pytest.mark.parametrize(
    "declared", [b"binary/octet-stream", b"unknown/unknown", b"text/html, text/html", b"html"]
)
def test_a_content_type_that_says_nothing_leaves_a_page_a_page(declared):
    assert rows(response(URL, PAGE, b"Content-Type: " + declared)).text.tolist() == ["They rise."]


def test_a_resource_is_a_document_and_a_crawlers_log_is_not():
    found = rows(record("resource", URL, PAGE) + record("resource", "metadata://x/log", b"Done."))
    assert found.content.tolist() == [PAGE]


def test_a_revisit_and_a_truncated_page_say_what_they_are():
    write(
        "a.warc",
        response(URL, PAGE)
        + record("revisit", f"{URL}2", b"HTTP/1.1 200 OK\r\n\r\n")
        + response(URL, PAGE[:70], fields="WARC-Truncated: length\r\n")
        + response(URL, PAGE[:70], HTML + b"\r\nContent-Length: 500"),
    )
    report = PARSED.run("a.warc", to="out")
    assert report.unread_by_cause == {"revisit": 1, "truncated": 2}
    found = pd.read_parquet("out")["document.incomplete"].fillna("").tolist()
    assert found == ["", "revisit", "truncated", "truncated"]


def test_a_range_or_a_segment_does_not_pass_as_whole():
    found = rows(
        response(URL, PAGE[60:], b"Content-Range: bytes 60-89/90", 206)
        + response(URL, PAGE[:70], fields="WARC-Segment-Number: 1\r\n")
        + response(URL, PAGE, b"Content-Range: bytes 0-89/90", 206)
    )
    assert found[ERROR].notna().tolist() == [True, True, False]


@pytest.mark.parametrize("place", [0, 20, 40, -6])
def test_one_bad_record_loses_no_other(place):
    records = [bytearray(gzip.compress(response(f"{URL}{n}", PAGE), mtime=0)) for n in range(4)]
    records[1][place] ^= 0xFF
    found = rows(b"".join(records), "a.warc.gz")
    assert found.reference.tolist() == [f"{URL}0", "a.warc.gz", f"{URL}2", f"{URL}3"]
    assert found[ERROR].notna().tolist() == [False, True, False, False]


@pytest.mark.parametrize("length", [b"50", b"200", b"x"])
def test_a_wrong_length_loses_no_later_record(length):
    bad = response(URL, PAGE).replace(b"Length: 133", b"Length: " + length)
    found = rows(
        response(f"{URL}0", PAGE) + bad + response(f"{URL}2", PAGE) + response(f"{URL}3", PAGE)
    )
    assert found.reference[found[ERROR].isna()].tolist() == [f"{URL}{n}" for n in (0, 2, 3)]
    assert found[ERROR].notna().sum() == 1


def test_a_zstandard_warc_may_start_with_its_dictionary():
    data = (
        "XSpNGAABAAA3pDDss9A8USEQ0AqSNv//////P/9GoV/4n+5475k4aM2S1holyX8dWIVTAgAAABYhix0AAAAEAMCK"
        "FQAsAHIrAAAAAAAAAAAAANABAAAAAAAAAAAegBXwBgAAAAAAlLQDAABWAMASCO0BAAAAAAAAAAAAAQAAAAQAAAAI"
        "AAAAcG9uc2UNCkNvbnRlbnQtTGVuZ3RoOiAxMzcNCg0KSFRUUC8xLjEgMjAwIE9LDQpDb25lYWQ+PHRpdGxlPkR1"
        "ZXM8L3RpdGxlPjwvaGVhZD48Ym9keT48cD5UaGV5IHJpc2UuPC1UeXBlOiB0ZXh0L2h0bWwNCg0KPCFET0NUWVBF"
        "KLUv/Wez0DxRGgDVAwCTRROpqc7Hn4+7NwcUPABxAfstzNGs8DzQAqYCjMIcTXBCFNx/E5rALcJl7l8TtMCYWWCF"
        "n2MOKHiABTdQQljBHKzFJliBxaTQSjXbnBRaARD8gB4IX7I5Pkq6f6Sxoyxkt6l90gE1TvGDDwEioEdWQ5Cj/f27"
        "/gX5A595CnE="
    )
    assert rows(base64.b64decode(data), "a.warc.zst").content.tolist() == [PAGE]


def test_a_zstandard_archive_may_start_with_a_skippable_frame():
    """pzstd writes one before each frame."""
    frame = pa.compress(response(URL, PAGE), "zstd", asbytes=True)
    data = struct.pack("<III", 0x184D2A50, 4, len(frame)) + frame
    assert rows(data, "a.warc.zst").content.tolist() == [PAGE]


def test_a_page_whose_headers_have_no_column_fails_if_it_needs_them():
    header = b"Content-Type: text/html; charset=koi8-r"
    pages = response(URL, "<p>чай".encode("koi8-r"), header) + response(URL, b"<p>Tea", header)
    Path("a.tar").write_bytes(tarred([("first", b"x" * 100_000), ("a.warc", pages)], ""))
    causes = rb.read_documents("a.tar", on_error="record")["rubricate.error"]
    assert causes.notna().tolist() == [False, True, False]
    assert "unpack that first" in causes[1]


def test_a_warc_in_a_tar_keeps_its_charsets_and_says_what_is_cut():
    header, cut = b"Content-Type: text/html; charset=koi8-r", "WARC-Truncated: length\r\n"
    page = response(URL, "<p>чай".encode("koi8-r"), header, fields=cut)
    found = rows(tarred([("README", b"A crawl."), ("a.warc", page)], "gz"), "a.tgz").iloc[1]
    assert (found.text, found["rubricate.unread"]) == ("чай", ["the record: truncated"])


@pytest.mark.parametrize(("name", "count"), [("a.wacz", 1), ("a.zip", 2)])
def test_a_warc_in_a_zip_gives_its_pages(name, count):
    data = zipped([("archive/data.warc.gz", warc([("a", PAGE)])), ("datapackage.json", b"{}")])
    found = rows(data, name)
    assert (len(found), found.reference[0], found.title[0]) == (count, URL, "Dues")
