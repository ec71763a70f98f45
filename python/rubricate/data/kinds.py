"""Tells what kind of document some content is."""

import mimetypes
import re
from functools import cache

from .decoding import SNIFFED, decode

HTML = "text/html"
PDF = "application/pdf"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
RTF = "application/rtf"
TEXT = "text/plain"
BINARY = "application/octet-stream"

_BY_SUFFIX = {
    **dict.fromkeys(["html", "htm", "xhtml"], HTML),
    **dict.fromkeys(["md", "markdown"], "text/markdown"),
    **dict.fromkeys(["txt", "rst", "text"], TEXT),
    "pdf": PDF,
    "docx": WORD,
}
_TAGS = (
    "html|head|body|title|div|p|h[1-6]|ul|ol|li|table|span|a|b|i|em|strong|script|style"
    "|article|section|main|nav"
)
_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html)\b", re.IGNORECASE)
_FRAGMENT = re.compile(
    rf"\A\s*<(?:!--|(?:{_TAGS}|meta|link|img)[\s>/])|</(?:{_TAGS})>|<br\s*/?>", re.IGNORECASE
)
_MARKDOWN = re.compile(r"^(?:#{1,6} \w|```)|`<", re.MULTILINE)


@cache
def _known_types() -> dict[str, str]:
    # Python's own table: the module-level one differs from machine to machine.
    return mimetypes.MimeTypes().types_map[True]


def content_type(content: str | bytes, reference: str | None, declared: str | None = None) -> str:
    """By signature, else as declared, else by the reference's suffix, else by the look of it."""
    suffix = re.split(r"[?#]", reference or "")[0].rpartition(".")[2].lower()
    named = (
        (declared or "").partition(";")[0].strip().lower().replace("application/xhtml+xml", HTML)
    )
    named = _BY_SUFFIX.get(suffix, "") if named in ("", BINARY) else named
    other = _known_types().get(f".{suffix}", "")
    if isinstance(content, bytes):
        head = content[:SNIFFED]
        if head.lstrip().startswith(b"%PDF-"):
            return PDF
        if head.startswith(b"PK\x03\x04") and b"word/document" in content[-65536:]:
            return WORD
        if named in (PDF, WORD):
            return named
        if (decoded := decode(head)) is None:
            return other if other and not other.startswith("text/") else BINARY
        content = decoded
    start = content[:SNIFFED].removeprefix("\ufeff")
    if start.startswith("{\\rtf"):
        return RTF
    if named and named not in (PDF, WORD):
        return named
    if _PAGE.match(start):
        return HTML
    if start.startswith("<?xml"):
        return "application/xml"
    if suffix in ("json", "js", "css", "csv", "tsv", "py", "xml", "svg"):
        return other
    is_tagged = _FRAGMENT.search(start) and (
        start.lstrip().startswith("<") or not _MARKDOWN.search(start)
    )
    return HTML if is_tagged else TEXT
