import contextlib
import gzip
import mailbox
import os
import pickle
import random
import tarfile
import zipfile
import zlib
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
import rubricate as rb
from archive_builders import HTML, Pipe, record, response, tarred, warc, zipped
from helpers import saved, write
from rubricate.sources.archives import codings, members, serial
from rubricate.sources.kinds import open_source
from rubricate.sources.listing import list_files
from rubricate.sources.options import SourceOptions
from rubricate.sources.pieces import File, Pending

PAGE = b"<title>Dues</title><p>Harbour dues rise in May.</p>"
PARSED = rb.Pipeline([rb.Parse(), rb.TitleGenerator(to_field="title")])
ERROR = "rubricate.error"
MEMBERS = [(f"d/{n}.txt", random.Random(n).randbytes(300).hex().encode()) for n in range(4)]
CONTENTS = [data for _, data in MEMBERS]
ARCHIVES = {
    "a.zip": zipped(MEMBERS),
    "stored.ZIP": zipped(MEMBERS, zipfile.ZIP_STORED),
    "piped.zip": zipped(MEMBERS, file_type=Pipe),
    "a.tar": tarred(MEMBERS),
    "a.tgz": tarred(MEMBERS, "gz"),
    "a.warc": warc(MEMBERS, bytes),
    "a.warc.gz": warc(MEMBERS),
    "whole.warc.gz": gzip.compress(warc(MEMBERS, bytes)),
}
OTHERS = {
    "bzip2.zip": zipped(MEMBERS, zipfile.ZIP_BZIP2),
    "lzma.zip": zipped(MEMBERS, zipfile.ZIP_LZMA),
    "a.tar.bz2": tarred(MEMBERS, "bz2"),
    "a.tar.xz": tarred(MEMBERS, "xz"),
    "a.tar.zst": pa.compress(tarred(MEMBERS), "zstd", asbytes=True),
    "unpacked.warc.gz": warc(MEMBERS, bytes),
}


def read(source, **options):
    frame = rb.read_documents(source, **options)
    return dict(zip(frame.reference, frame.content, strict=True))


def titles(source):
    PARSED.run(source, to="out")
    frame = pd.read_parquet("out")
    assert frame.reference.is_unique
    return dict(zip(frame.reference, frame.title, strict=True))


def batches(path, start=0):
    files = list_files(path, SourceOptions())
    pieces = open_source(files, SourceOptions()).pieces([Pending(files[0], start)])
    return [rows for piece in pieces for rows in pickle.loads(pickle.dumps(piece)).read()]


@pytest.mark.parametrize("name", ARCHIVES | OTHERS)
def test_each_member_is_a_document(name):
    above = "https://example.org" if "warc" in name else name
    found = read(write(name, (ARCHIVES | OTHERS)[name]))
    assert found == {f"{above}/{member}": data for member, data in MEMBERS}


def test_a_warc_gives_its_responses_with_their_charsets():
    legacy = "<title>Порт</title><p>Да</p>".encode("cp1251")
    records = [
        response("https://example.org/a", PAGE),
        response("<https://example.org/b>", legacy, HTML + b"; charset=windows-1251"),
        response("https://example.org/gone", PAGE, status=404),
        response("https://example.org/moved", PAGE, status=301),
        record("response", "dns:example.org", b"20310501").replace(
            b"application/http", b"text/dns"
        ),
        record("metadata", "https://example.org/a", b"via: x"),
        record("conversion", "https://example.org/c", b"Tides turn."),
    ]
    write("crawl.warc.gz", b"".join(map(gzip.compress, records)))
    assert rb.read_documents("crawl.warc.gz")["document.contentType"].tolist() == [
        "text/html",
        "text/html; charset=windows-1251",
        "text/plain",
    ]
    assert titles("crawl.warc.gz") == {
        "https://example.org/a": "Dues",
        "https://example.org/b": "Порт",
        "https://example.org/c": "Tides turn.",
    }


def chunked(data):
    return b"5;x=y\r\n%s\r\n%X\r\n%s\r\n0\r\n\r\n" % (data[:5], len(data) - 5, data[5:])


BODIES = [
    (b"Transfer-Encoding: chunked", chunked(PAGE)),
    (b"content-encoding: GZIP\r\nTransfer-Encoding: chunked", chunked(gzip.compress(PAGE))),
    (b"Content-Encoding: gzip", gzip.compress(PAGE) + b"\n"),
    (b"Content-Encoding: deflate", zlib.compress(PAGE)),
    (b"Content-Encoding: deflate", zlib.compress(PAGE, wbits=-15)),
    (b"Content-Encoding: br", pa.compress(PAGE, "brotli", asbytes=True)),
    (b"Content-Encoding: zstd", pa.compress(PAGE, "zstd", asbytes=True)),
    (b"Transfer-Encoding: chunked", PAGE),
    *((b"Content-Encoding: " + name, PAGE) for name in (b"gzip", b"br", b"deflate", b"utf-8")),
]


@pytest.mark.parametrize(("headers", "body"), BODIES, ids=range(len(BODIES)))
def test_a_body_is_decoded_if_it_still_needs_that(headers, body):
    assert read(write("a.warc", response("http://a/", body, headers))) == {"http://a/": PAGE}


def test_odd_responses_spoil_only_themselves():
    cut, headers = gzip.compress(PAGE)[:-6], b"Content-Encoding: gzip"
    records = [
        response("http://a/cut", cut, headers),
        response("http://a/long", cut, headers, fields="WARC-Truncated: length\r\n"),
        record("response", "http://a/lf", b"HTTP/1.1 100 Go\n\nHTTP/2 200\nServer: x\n\n" + PAGE),
        record("response", "http://a/bare", PAGE),
    ]
    frame = rb.read_documents(write("a.warc", b"".join(records)), on_error="record")
    assert frame.content.tolist() == [PAGE] * 4
    assert frame[ERROR].notna().tolist() == [True, False, False, True]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_mailbox_gives_its_messages(line_end):
    sent = [b"Subject: Dues\n\nThey rise.\n\nFrom May on.\n", b"Subject: Tides\n\nThey turn.\n"]
    with contextlib.closing(mailbox.mbox("made")) as box:
        for message in sent:
            box.add(message)
    data = Path("made").read_bytes().replace(b"\n", line_end)
    write("s/a.mbox", data)
    write("s/b.mbox.gz", gzip.compress(data.replace(b">From", b"From")))
    assert list(read("s").values()) == [message.replace(b"\n", line_end) for message in sent] * 2
    assert list(titles("s/a.mbox").values()) == ["Dues", "Tides"]


def test_a_folder_mixes_archives_and_files():
    write("s/a.zip", zipped([("docs/a.html", PAGE), ("b.txt", "Tides turn.")]))
    write("s/b.tar", tarred([("b.txt", b"Boats pay.")]))
    write("s/c.warc.gz", warc([("a", PAGE)]))
    write("s/d.html", PAGE)
    write("s/empty.zip", zipped([]))
    assert titles("s") == {
        "a.zip/docs/a.html": "Dues",
        "a.zip/b.txt": "Tides turn.",
        "b.tar/b.txt": "Boats pay.",
        "https://example.org/a": "Dues",
        "d.html": "Dues",
    }
    assert read("s", source_format="files") == saved("s")


@pytest.mark.parametrize("name", ["a.docx", "a.zip"])
def test_an_office_file_is_no_archive(name):
    pytest.importorskip("docx").Document().save(name)
    assert read(name) == {name: Path(name).read_bytes()}


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tar", tarred)])
def test_names_stay_apart_and_inside_save_dir(name, pack):
    names = ["../../x.txt", "/x.txt", "..\\x.txt", "x~2.txt", "d/é", "d/é", ".git/x", "__MACOSX/x"]
    write(name, pack([(member, b"%d" % n) for n, member in enumerate(names)]))
    assert rb.SaveDocument("deep/raw", escape=False).run(name, "out").failed == 0
    kept = ["x.txt", "x~2.txt", "x~3.txt", "x~2~2.txt", "d/é", "d/é~2"]
    assert saved("deep/raw") == {f"{name}/{path}": b"%d" % n for n, path in enumerate(kept)}
    assert sorted(path.name for path in Path().iterdir()) == [name, "deep", "out"]


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_cut_keeps_what_is_before_it_and_is_reported(name):
    data, counts = ARCHIVES[name], []
    end = 4 * 3 * tarfile.BLOCKSIZE if name == "a.tar" else len(data)
    for size in [*range(1, end, 41), end - 1]:
        (rows,) = batches(write(name, data[:size]))
        contents = [content for content in rows.table["content"].to_pylist() if content]
        assert contents == CONTENTS[: len(contents)]
        counts.append(len(contents))
        if rows.failures:
            assert list(rows.failures) == [len(contents)]
            assert "cut off" in rows.failures[len(contents)]
        else:  # Between two records, a WARC file is whole.
            rest = data[size:]
            assert "warc" in name
            assert rest.lstrip().startswith((b"WARC/", b"\x1f\x8b")) or not rest.strip()
    assert counts == sorted(counts)
    assert set(counts) == {0, 1, 2, 3, 4}


def test_a_cut_zip_is_not_mistaken_for_one_inside_it():
    inner = zipped(MEMBERS)
    data = zipped([("inner.zip", inner), ("b", bytes(2000))], zipfile.ZIP_STORED)
    found = read(write("a.zip", data[:-1000]), on_error="record")
    assert found == {"a.zip/inner.zip": inner, "a.zip": None}


def test_a_damaged_member_of_a_zip_spoils_only_itself():
    write("a.zip", ARCHIVES["stored.ZIP"].replace(CONTENTS[1][:9], b"x" * 9))
    assert list(read("a.zip", on_error="record").values()) == [CONTENTS[0], None, *CONTENTS[2:]]


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.mbox", "a.warc.gz"])
def test_a_file_that_is_not_the_archive_that_it_is_called(name):
    with pytest.raises(rb.RubricateError, match=f"{name}: .* damaged after 0 documents"):
        rb.read_documents(write(name, PAGE))


def test_a_stated_size_past_the_limit_is_refused_before_unpacking():
    header = tarfile.TarInfo("huge")
    header.size = 2 << 30
    with pytest.raises(rb.RubricateError, match="over 1 GB and over 200 times its size"):
        rb.read_documents(write("a.tar.gz", gzip.compress(header.tobuf())))
    with zipfile.ZipFile("a.zip", "w") as archive:
        for name in "abc":
            archive.writestr(name, "x")
            archive.getinfo(name).file_size = 500 << 20
    assert read("a.zip", on_error="record") == {"a.zip": None}


def test_limits_hold_where_no_size_is_stated(monkeypatch):
    monkeypatch.setattr(members, "ALWAYS_ALLOWED_BYTES", 1 << 20)
    write("a.mbox.gz", gzip.compress(b"From a\nTo: b\n\n" + bytes(3 << 20)))
    with pytest.raises(rb.RubricateError, match="200 times its size"):
        rb.read_documents("a.mbox.gz")
    for module in (codings, serial):
        monkeypatch.setattr(module, "MAX_MEMBER_BYTES", 1000)
    body = gzip.compress(bytes(2000))
    write("s/a.warc", response("http://a/", body, b"Content-Encoding: gzip"))
    write("s/b.zip", zipped([("large", bytes(2000)), ("small", b"x")]))
    found = read("s", on_error="record")
    assert found == {"http://a/": None, "b.zip/large": None, "b.zip/small": b"x"}


@pytest.mark.parametrize(("name", "pack"), [("a.tar", tarred), ("a.warc.gz", warc)])
def test_an_archive_streams_and_goes_on_from_a_cursor(name, pack):
    contents = [random.Random(n).randbytes(20_000) * 150 for n in range(5)]
    write(name, pack([(str(n), content) for n, content in enumerate(contents)]))
    first, second = batches(name)
    assert [span[1:6] for span in first.spans] == [(0, 3, 3, False, False)]
    assert [span[1:6] for span in second.spans] == [(3, 5, 2, True, False)]
    (resumed,) = batches(name, start=3)
    assert resumed.spans == second.spans
    assert resumed.table["content"].to_pylist() == contents[3:]


@pytest.mark.parametrize("name", [*ARCHIVES, "a.tar.zst", "a.tar.xz"])
def test_a_failing_disk_is_no_damage(name, monkeypatch):
    class Failing(Pipe):
        def read(self, size=-1):
            raise OSError(5, "Input/output error")

    write(name, (ARCHIVES | OTHERS)[name])
    monkeypatch.setattr(File, "open", lambda file: Failing())
    (rows,) = batches(name)
    assert "Input/output error" in rows.failures[0]
    assert rows.spans[0].is_retried


def test_archives_join_a_folder_and_are_completed_later():
    write("s/a.html", PAGE)
    assert titles("s") == {"a.html": "Dues"}
    crawl = warc([("a", PAGE), ("b", PAGE)])
    write("s/b.zip", zipped([("b.html", PAGE)]))
    write("s/c.warc.gz", crawl[:-30])
    assert PARSED.run("s", to="out").failures.reference.tolist() == ["c.warc.gz"]
    write("s/c.warc.gz", crawl)
    write("s/d.html", PAGE)
    pages = ["a.html", "b.zip/b.html", "https://example.org/a", "https://example.org/b", "d.html"]
    assert titles("s") == dict.fromkeys(pages, "Dues")


def test_a_run_that_stops_inside_an_archive_goes_on():
    names = [f"{n}.txt" for n in range(12)]
    write("a.tar", tarred([(name, name.encode() + b" " * 3_000_000) for name in names]))

    def stop_once(text):
        if text.startswith("10.txt") and not Path("stopped").exists():
            write("stopped", "")
            raise KeyboardInterrupt

    step = rb.Function(stop_once, to_field="x")
    with pytest.raises(KeyboardInterrupt):
        step.run("a.tar", "out", keep_content=False)
    step.run("a.tar", "out", keep_content=False)
    assert pd.read_parquet("out").reference.tolist() == [f"a.tar/{name}" for name in names]


def test_a_zip_member_whose_name_is_in_an_extra_field():
    """As WinRAR writes it. zipfile reads that field from Python 3.12 on."""
    name = "Порт.txt"
    field = b"\x01" + zlib.crc32(b"____.txt").to_bytes(4, "little") + name.encode()
    entry = zipfile.ZipInfo("____.txt")
    entry.extra = b"up" + len(field).to_bytes(2, "little") + field
    assert (
        rb.read_documents(write("a.zip", zipped([(entry, PAGE)]))).reference[0] == f"a.zip/{name}"
    )


@pytest.mark.parametrize(
    ("name", "codec"),
    [("港湾の料金表.txt", "cp932"), ("Портовые сборы.txt", "cp866"), ("Größe.txt", "cp437")],
)
def test_a_members_name_may_be_in_a_code_page(name, codec):
    raw = name.encode(codec)
    write("a.zip", zipped([("X" * len(raw), PAGE)]).replace(b"X" * len(raw), raw))
    assert rb.read_documents("a.zip").reference.tolist() == [f"a.zip/{name}"]


def test_half_a_letter_hides_no_member():
    write("a.zip", zipped([("XX.txt", PAGE)]).replace(b"XX", "表".encode("cp932")))
    assert rb.read_documents("a.zip").content.tolist() == [PAGE]


def test_a_hard_link_and_a_second_tar_give_their_files():
    os.link(write("site/a.txt", "Dues rise."), "site/b.txt")
    with tarfile.open("site.tar", "w") as archive:
        archive.add("site")
    write("site.tar", Path("site.tar").read_bytes() + tarred([("c.txt", b"Fog.")]))
    assert dict(rb.read_documents("site.tar").to_numpy()) == {
        "site.tar/site/a.txt": b"Dues rise.",
        "site.tar/site/b.txt": b"Dues rise.",
        "site.tar/c.txt": b"Fog.",
    }


def test_lock_files_and_marks_for_folders_are_no_documents():
    for name in ("a.txt", "~$memo.docx", "news_$folder$"):
        write(f"s/{name}", "x")
    assert rb.read_documents("s").reference.tolist() == ["a.txt"]


def test_a_table_packed_with_a_long_window_is_read():
    """As `zstd --long=31` packs a pipe."""
    line = b'{"content": "Dues rise."}\n'
    block = (len(line) << 3 | 1).to_bytes(3, "little") + line
    write("t.jsonl.zst", b"\x28\xb5\x2f\xfd\0\xa8" + block)
    assert rb.read_documents("t.jsonl.zst").content.tolist() == ["Dues rise."]
