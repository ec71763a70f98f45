"""The files of a zip archive: by its directory or, if that is cut off, front to back."""

import contextlib
import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ..pieces import described
from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, Member, MemberNames
from .streams import CHUNK_BYTES, CUT_OFF, Stored, UnreadableError, inflated

_MEMBER, _SIZES = b"PK\x03\x04", b"PK\x07\x08"
_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_IS_ENCRYPTED, _SIZES_FOLLOW, _IS_UTF8 = 0x1, 0x8, 0x800
_LONGEST_SIZES = 24
"""The signature, the checksum and two 64-bit sizes."""
_BZIP2_STEP = 256
"""zipfile unpacks all the bzip2 that it reads, and fifty bytes of that can give 45 MB."""


class _Header(NamedTuple):
    signature: bytes
    flags: int
    method: int
    checksum: int
    packed_size: int
    size: int
    name_length: int
    extra_length: int


def zip_members(file: Stored, reference: str, allowance: Allowance) -> Iterator[Member]:
    names = MemberNames(reference)
    archive = _opened(file)
    if archive is None:
        yield from _salvaged(file, names, allowance)
        raise EOFError(f"{CUT_OFF}, or is no zip file")
    if _is_one_document(archive):
        yield _whole(file, reference)
        return
    entries = [entry for entry in archive.infolist() if _is_file(entry)]
    allowance.spend(sum(e.file_size for e in entries if e.file_size <= MAX_MEMBER_BYTES))
    for entry in entries:
        if (member := names.reference(_name(entry))) is not None:
            yield _member(archive, entry, member)


def _opened(file: Stored) -> zipfile.ZipFile | None:
    """None if the directory is lost. One near the cut may be that of a zip file inside."""
    starts_with_member = file.read(len(_MEMBER)) == _MEMBER
    try:
        archive = zipfile.ZipFile(file)
    except zipfile.BadZipFile:
        return None
    if starts_with_member and all(entry.header_offset for entry in archive.infolist()):
        return None
    return archive


def _is_one_document(archive: zipfile.ZipFile) -> bool:
    """An office file or an EPUB, whatever it is called."""
    names = set(archive.namelist())
    has_manifest = not names.isdisjoint(["META-INF/manifest.xml", "META-INF/container.xml"])
    return {"[Content_Types].xml", "_rels/.rels"} <= names or ("mimetype" in names and has_manifest)


def _whole(file: Stored, reference: str) -> Member:
    if file.seek(0, io.SEEK_END) > MAX_MEMBER_BYTES:
        return Member(reference, None, failure=TOO_LARGE)
    file.seek(0)
    return Member(reference, file.read())


def _is_file(entry: zipfile.ZipInfo) -> bool:
    is_link = stat.S_ISLNK(entry.external_attr >> 16)
    return not is_link and not entry.filename.endswith(("/", "\\"))


def _name(entry: zipfile.ZipInfo) -> str:
    if entry.flag_bits & _IS_UTF8:
        return entry.filename
    try:
        return _decoded(entry.filename.encode("cp437"))
    except UnicodeEncodeError:  # From Python 3.12 on, zipfile takes it from an extra field.
        return entry.filename


def _decoded(name: bytes) -> str:
    """macOS and Linux write UTF-8 without saying so."""
    with contextlib.suppress(UnicodeError):
        return name.decode()
    return name.decode("cp437")


def _member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, reference: str) -> Member:
    if entry.file_size > MAX_MEMBER_BYTES:
        return Member(reference, None, failure=TOO_LARGE)
    if entry.flag_bits & _IS_ENCRYPTED:
        return Member(reference, None, failure="it needs a password; unpack the archive first")
    step = _BZIP2_STEP if entry.compress_type == zipfile.ZIP_BZIP2 else CHUNK_BYTES
    try:
        with archive.open(entry) as stream:
            stream.MIN_READ_SIZE = _BZIP2_STEP  # type: ignore[attr-defined]
            read = partial(stream.read1, step)  # type: ignore[attr-defined]
            return Member(reference, b"".join(iter(read, b"")))
    except UnreadableError:
        raise
    except Exception as error:  # From zipfile and each codec, with no common base.
        failure = f"it cannot be unpacked ({described(error)}); get a new copy of the archive"
        return Member(reference, None, failure=failure)


def _salvaged(file: Stored, names: MemberNames, allowance: Allowance) -> Iterator[Member]:
    """The members up to the first that is not whole, or whose end cannot be told."""
    file.seek(0)
    while len(data := file.read(_HEADER.size)) == _HEADER.size and data.startswith(_MEMBER):
        header = _Header(*_HEADER.unpack(data))
        name = _decoded(file.read(header.name_length))
        file.seek(header.extra_length, io.SEEK_CUR)
        content = bytearray()
        for chunk in _salvaged_chunks(file, header):
            allowance.spend(len(chunk))
            content += chunk
            if len(content) > MAX_MEMBER_BYTES:
                return
        checksum = _trailing_checksum(file) if header.flags & _SIZES_FOLLOW else header.checksum
        if zlib.crc32(content) != checksum:
            return
        if not name.endswith(("/", "\\")) and (reference := names.reference(name)) is not None:
            yield Member(reference, bytes(content))


def _salvaged_chunks(file: Stored, header: _Header) -> Iterator[bytes]:
    if header.method == zipfile.ZIP_DEFLATED:
        decompressor = zlib.decompressobj(-zlib.MAX_WBITS)
        yield from inflated(decompressor, file)
        file.seek(-len(decompressor.unused_data), io.SEEK_CUR)
    elif header.method == zipfile.ZIP_STORED and header.size <= MAX_MEMBER_BYTES:
        yield file.read(header.size)


def _trailing_checksum(file: Stored) -> int:
    """Moves on to the next member, as the sizes after the checksum come in two widths."""
    data = file.read(_LONGEST_SIZES + len(_MEMBER))
    if (end := data.rfind(_MEMBER)) > 0:
        file.seek(end - len(data), io.SEEK_CUR)
    return int.from_bytes(data.removeprefix(_SIZES)[:4], "little")
