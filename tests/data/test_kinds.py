import io
import struct
import tarfile
import zipfile

import pytest
from helpers import pdf
from rubricate.data import kinds

PDF = pdf(["Dues rise."])


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(data):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("a.pdf")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


def compound(stream, table_sectors=1):
    """An OLE file with one empty stream."""
    free, end = 0xFFFFFFFF, 0xFFFFFFFE

    def entry(name, kind, child):
        coded = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", coded, len(coded), kind, 1, free, free, child, end, 0)

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9I", 62, 3, 0xFFFE, 9, 6, table_sectors, 1, 0, 4096, end, 0, end, 0, 0
    )
    table = struct.pack("<II", 0xFFFFFFFD, end)
    entries = entry("Root Entry", 5, 1) + entry(stream, 2, free)
    return header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + entries.ljust(512, b"\0")


@pytest.mark.parametrize("before", [b"\xef\xbb\xbf", b"Warning: no cache\n", bytes(range(128))])
def test_a_pdf_header_may_follow_a_few_bytes(before):
    assert kinds.file_type(before + PDF, "download?id=7", None) == kinds.PDF


@pytest.mark.parametrize(
    "data",
    [
        b"Caf\xe9 menus start with %PDF-1.4 and end with %%EOF",
        zipped({"a.pdf": PDF}),
        tarred(PDF),
        b"!<arch>\n" + PDF,
        bytes(2000) + PDF,
        zipped({"password/documentation.txt": "x"}),
        zipped({"a.docx": zipped({"word/document.xml": "x"})}),
        compound("Thumbnails"),
    ],
    ids=range(8),
)
def test_what_mentions_or_holds_a_document_is_none(data):
    assert kinds.file_type(data, None, None) is None


@pytest.mark.parametrize(
    ("stream", "kind"),
    [
        ("__properties_version1.0", kinds.OUTLOOK),
        ("WordDocument", kinds.OLD_WORD),
        ("EncryptedPackage", kinds.ENCRYPTED_OFFICE),
    ],
)
def test_a_compound_file_is_told_by_its_streams(stream, kind):
    assert kinds.file_type(compound(stream), "a.xls", None) == kind


def test_a_name_counts_only_for_a_broken_container():
    assert kinds.file_type(b"PK\x03\x04 cut off", "a.odt", None) == kinds.OPEN_TEXT_TYPES["odt"]
    assert kinds.file_type(compound("Book", 1 << 30), "a.ppt", None) == kinds.OLD_SLIDES
    assert kinds.file_type(zipped({"a.txt": "x"}), "a.docx", None) == kinds.ZIP
    assert kinds.file_type(b"<table><td>Caf\xe9", "a.xls", kinds.OLD_SHEETS) is None
