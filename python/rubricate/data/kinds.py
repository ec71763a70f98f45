"""Tells what kind of file some bytes are. The core tells the kinds of text."""

import io
import mimetypes
import re
import zipfile
from functools import cache

from .. import _native
from .containers import OLE_START, ZIP_START, compound_file, member_start
from .decoding import SNIFFED, decode

PDF = "application/pdf"
RTF = "application/rtf"
MAIL = "message/rfc822"
OUTLOOK = "application/vnd.ms-outlook"
GZIP = "application/gzip"
GZIP_START = b"\x1f\x8b\x08"
BINARY = "application/octet-stream"
ZIP = "application/zip"
EPUB = "application/epub+zip"
OLD_WORD = "application/msword"
OLD_SLIDES = "application/vnd.ms-powerpoint"
OLD_SHEETS = "application/vnd.ms-excel"
ENCRYPTED_OFFICE = "application/x-ooxml-encrypted"
"""With a password, Word, PowerPoint and Excel files look alike."""

_OOXML = "application/vnd.openxmlformats-officedocument"
_OPEN = "application/vnd.oasis.opendocument"
WORD = f"{_OOXML}.wordprocessingml.document"
WORD_TYPES = {
    "docx": WORD,
    "dotx": f"{_OOXML}.wordprocessingml.template",
    "docm": "application/vnd.ms-word.document.macroenabled.12",
    "dotm": "application/vnd.ms-word.template.macroenabled.12",
}
SLIDES_TYPES = {
    "pptx": f"{_OOXML}.presentationml.presentation",
    "ppsx": f"{_OOXML}.presentationml.slideshow",
    "potx": f"{_OOXML}.presentationml.template",
    "pptm": f"{OLD_SLIDES}.presentation.macroenabled.12",
    "ppsm": f"{OLD_SLIDES}.slideshow.macroenabled.12",
    "potm": f"{OLD_SLIDES}.template.macroenabled.12",
}
SHEETS_TYPES = {
    "xlsx": f"{_OOXML}.spreadsheetml.sheet",
    "xltx": f"{_OOXML}.spreadsheetml.template",
    "xlsm": f"{OLD_SHEETS}.sheet.macroenabled.12",
    "xltm": f"{OLD_SHEETS}.template.macroenabled.12",
}
OPEN_TEXT_TYPES = {"odt": f"{_OPEN}.text", "ott": f"{_OPEN}.text-template"}
OPEN_SLIDES_TYPES = {"odp": f"{_OPEN}.presentation", "otp": f"{_OPEN}.presentation-template"}
OPEN_SHEETS_TYPES = {"ods": f"{_OPEN}.spreadsheet", "ots": f"{_OPEN}.spreadsheet-template"}

_ALWAYS_BY_SUFFIX = {"pdf": PDF, "docx": WORD}
_CONTAINED_BY_SUFFIX = {
    **WORD_TYPES,
    **SLIDES_TYPES,
    **SHEETS_TYPES,
    **OPEN_TEXT_TYPES,
    **OPEN_SLIDES_TYPES,
    **OPEN_SHEETS_TYPES,
    "epub": EPUB,
    "doc": OLD_WORD,
    "ppt": OLD_SLIDES,
    "xls": OLD_SHEETS,
    "msg": OUTLOOK,
}
"""Pages and tables go by these names too, so they count only for a broken container."""
_BY_MEMBER = {
    "word/document.xml": WORD,
    "ppt/presentation.xml": SLIDES_TYPES["pptx"],
    "xl/workbook.xml": SHEETS_TYPES["xlsx"],
    "META-INF/container.xml": EPUB,
}
_BY_STREAM = {
    "__properties_version1.0": OUTLOOK,
    "EncryptedPackage": ENCRYPTED_OFFICE,
    "WordDocument": OLD_WORD,
    "PowerPoint Document": OLD_SLIDES,
    "Workbook": OLD_SHEETS,
    "Book": OLD_SHEETS,
}
_MAIN_PART = re.compile(r"""["'](application/vnd\.[\w.-]{1,80})\.main\+xml["']""")
_MAX_INDEX_BYTES = 1 << 20
_PDF_MARGIN = 1024
"""PDF viewers look this far for a file's header and for its end."""
_PDF_HEADER = re.compile(rb"%PDF-\d\.\d\s")
_PDF_END = re.compile(rb"startxref\s+\d+\s+%%EOF\s*\Z")


@cache
def _known_types() -> dict[str, str]:
    # Python's own table: the module-level one differs from machine to machine.
    return mimetypes.MimeTypes().types_map[True]


def file_type(data: bytes, reference: str | None, declared: str | None) -> str | None:
    """A format that has a reader: by signature, else as declared, else by the suffix."""
    if data.startswith(GZIP_START):
        return GZIP
    if data.startswith((ZIP_START, OLE_START)):
        return _contained_type(data, reference, declared)
    if data[:SNIFFED].lstrip().startswith(b"{\\rtf"):
        return RTF
    if _is_pdf(data):
        return PDF
    return _named(_ALWAYS_BY_SUFFIX, reference, declared)


def _named(types: dict[str, str], reference: str | None, declared: str | None) -> str | None:
    named = (declared or "").partition(";")[0].strip().lower()
    if named in ("", BINARY):
        return types.get(_native.suffix(reference or ""))
    return named if named in types.values() else None


def _is_pdf(data: bytes) -> bool:
    """If something comes before the header, the file has to end as a PDF does."""
    if data[:SNIFFED].lstrip().startswith(b"%PDF-"):
        return True
    # An `ar` archive, unlike the others, has nothing after its last member.
    if data.startswith(b"!<arch>") or not _PDF_HEADER.search(data[:_PDF_MARGIN]):
        return False
    return _PDF_END.search(data[-_PDF_MARGIN:]) is not None


def _contained_type(data: bytes, reference: str | None, declared: str | None) -> str | None:
    named = _named(_CONTAINED_BY_SUFFIX, reference, declared)
    try:
        if data.startswith(ZIP_START):
            return _zipped_type(data) or (ZIP if named else None)
        with compound_file(data) as file:
            return next((kind for name, kind in _BY_STREAM.items() if file.exists(name)), None)
    except Exception:  # From zipfile, zlib and olefile, with no common base.
        return named  # Its reader will say what is wrong.


def _zipped_type(data: bytes) -> str | None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        own, index = (
            member_start(archive, name, _MAX_INDEX_BYTES).decode(errors="replace").lower()
            for name in ("mimetype", "[Content_Types].xml")
        )
        members = set(archive.namelist())
    stated = [own.strip()]
    for main in _MAIN_PART.findall(index):
        # The main part of a .dotm alone is not named after the file's type.
        stated += [main, f"{main}.12", main.replace("macroenabledtemplate", "macroenabled.12")]
    stated += [kind for name, kind in _BY_MEMBER.items() if name in members]
    return next((kind for kind in stated if kind in _CONTAINED_BY_SUFFIX.values()), None)


def binary_type(reference: str | None) -> str:
    """For data that is no text, and has no reader."""
    named = _known_types().get(f".{_native.suffix(reference or '')}", BINARY)
    return BINARY if named.startswith("text/") else named


def content_type(content: str | bytes, reference: str | None) -> str:
    """What `Parse` would say, without the reading."""
    if isinstance(content, str):
        return _native.text_type(content[:SNIFFED], reference, False)
    if (by_signature := file_type(content, None, None)) is not None:
        return by_signature
    if (text := decode(content[:SNIFFED])) is not None:
        return _native.text_type(text, reference, True)
    return file_type(content, reference, None) or binary_type(reference)
