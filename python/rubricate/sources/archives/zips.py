"""The files of a zip archive: by its directory or, if that is cut off, front to back."""

import io
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...base.errors import SetupError
from ...data.decoding import decode
from ..pieces import described
from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, Member, MemberNames, TooLargeError
from .serial import documents_in
from .streams import CHUNK_BYTES, CUT_OFF, Stored, UnreadableError, inflated

_MEMBER, _SIZES = b"PK\x03\x04", b"PK\x07\x08"
_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_IS_ENCRYPTED, _SIZES_FOLLOW, _IS_UTF8 = 0x1, 0x8, 0x800
_UNICODE_PATH = 0x7075
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3}")
"""Western names have their accents one or two at a time."""
_HALF_LETTER = re.compile(r"(?<=[^\0-\x7f])\\(?=\.|$)", re.MULTILINE)
"""A letter of Shift JIS may end in a backslash's byte, which must not hide its file."""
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
    entries = [entry for entry in archive.infolist() if not stat.S_ISLNK(entry.external_attr >> 16)]
    allowance.spend(sum(e.file_size for e in entries if e.file_size <= MAX_MEMBER_BYTES))
    for entry, name in zip(entries, _names(entries), strict=True):
        is_index = reference.lower().endswith(".wacz") and not name.startswith("archive/")
        if not name.endswith(("/", "\\")) and not is_index and (member := names.reference(name)):
            yield from _documents(archive, entry, member, allowance)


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


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    stated = list(map(_unicode_name, entries))
    others = (entry for entry, name in zip(entries, stated, strict=True) if name is None)
    decoded = iter(_decoded([entry.orig_filename.encode("cp437") for entry in others]))
    return [next(decoded) if name is None else name for name in stated]


def _unicode_name(entry: zipfile.ZipInfo) -> str | None:
    """zipfile reads the extra field for it only from Python 3.12 on."""
    if entry.flag_bits & _IS_UTF8:
        return entry.filename
    extra = entry.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        value, extra = extra[4 : 4 + size], extra[4 + size :]
        checksum = zlib.crc32(entry.orig_filename.encode("cp437")).to_bytes(4, "little")
        if kind == _UNICODE_PATH and value[1:5] == checksum:
            return value[5:].decode(errors="replace") or None
    return None


def _decoded(names: list[bytes]) -> list[str]:
    """macOS and Linux write UTF-8 without saying so, and Windows its own code page."""
    joined = b"\n".join(name.replace(b"\n", b" ") for name in names)
    try:
        text = joined.decode()
    except UnicodeError:
        text = (_OTHER_SCRIPT.search(joined) and decode(joined)) or joined.decode("cp437")
        text = _HALF_LETTER.sub("_", text)
    return text.split("\n")


class _InSteps:
    def __init__(self, stream: Any, step: int) -> None:
        self._stream, self._step = stream, step
        stream.MIN_READ_SIZE = _BZIP2_STEP

    def read(self, size: int) -> bytes:
        return bytes(self._stream.read1(min(size, self._step)))


def _documents(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, reference: str, allowance: Allowance
) -> Iterator[Member]:
    if entry.flag_bits & _IS_ENCRYPTED:
        yield Member(reference, None, failure="it needs a password; unpack the archive first")
        return
    step = _BZIP2_STEP if entry.compress_type == zipfile.ZIP_BZIP2 else CHUNK_BYTES
    try:
        with archive.open(entry) as stream:
            yield from documents_in(_InSteps(stream, step), reference, entry.file_size, allowance)
    except (SetupError, UnreadableError, TooLargeError):
        raise
    except Exception as error:  # From zipfile and each codec, with no common base.
        failure = f"it cannot be unpacked ({described(error)}); get a new copy of the archive"
        yield Member(reference, None, failure=failure)


def _salvaged(file: Stored, names: MemberNames, allowance: Allowance) -> Iterator[Member]:
    """The members up to the first that is not whole, or whose end cannot be told."""
    file.seek(0)
    while len(data := file.read(_HEADER.size)) == _HEADER.size and data.startswith(_MEMBER):
        header = _Header(*_HEADER.unpack(data))
        [name] = _decoded([file.read(header.name_length)])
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
            yield from documents_in(io.BytesIO(content), reference, len(content), allowance)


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
