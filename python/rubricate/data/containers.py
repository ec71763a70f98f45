"""Looks into the two containers of office files: zip archives and OLE compound files."""

import io
import struct
import zipfile

import olefile

ZIP_START = b"PK\x03\x04"
OLE_START = b"\xd0\xcf\x11\xe0"
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""Office files use no other, and `zipfile` unpacks the others without a bound on memory."""


def member_start(archive: zipfile.ZipFile, name: str, size: int) -> bytes:
    """The first `size` bytes of a member. There are none if it is missing."""
    if name not in archive.namelist() or archive.getinfo(name).compress_type not in BOUNDED_METHODS:
        return b""
    with archive.open(name) as member:
        return member.read(size)


def compound_file(data: bytes) -> olefile.OleFileIO:
    # olefile follows a looping table of sectors for as long as the header tells it to.
    sector_shift, table_sectors = struct.unpack_from("<H12xI", data, 30)
    if sector_shift not in (9, 12) or table_sectors << sector_shift > len(data):
        raise ValueError("its header does not fit its size")
    return olefile.OleFileIO(io.BytesIO(data))
