"""Mail in the Internet's format, as in .eml files. A saved web archive (.mht) is one too."""

import codecs
import email
import re
from email.message import Message

from ...base.errors import RubricateError
from ...data.decoding import decode
from ..requests import Attachment, Reading, Request
from .letter import Body, Letter, decoded_words

HEADERS = ("From", "To", "Cc", "Bcc")
MAX_DEPTH = 32
HTML = "text/html"
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_TOO_DEEP = f"the mail's parts are nested more than {MAX_DEPTH} deep; save the inner message"
_SOFT_BREAK = re.compile(r"(?<!\n--) \r?\n(?!\r?\n|>|$)")
"""The line above a signature ends in a space too."""


def read_mime(data: bytes, request: Request) -> Reading:
    if data.startswith(_MARKS):  # An editor has saved it.
        data = (decode(data) or "").encode()
    try:
        # The older policy leaves headers as they are. The newer one raises on many a real one.
        message = email.message_from_bytes(data.lstrip())
    except RecursionError:
        raise RubricateError(_TOO_DEEP) from None
    letter = Letter(_header(message, "Subject"), {name: _header(message, name) for name in HEADERS})
    letter.date = _header(message, "Date")
    _gather(message, letter, depth=0)
    return letter.reading(request)


def _header(message: Message, wanted: str) -> str:
    return decoded_words(_raw_header(message, wanted))


def _raw_header(message: Message, wanted: str) -> str:
    """With the raw bytes that some programs write decoded, but not its encoded words."""
    raw = next((value for name, value in message.raw_items() if name.lower() == wanted.lower()), "")
    return decode(raw.encode("ascii", "surrogateescape")) or ""


def _gather(part: Message, letter: Letter, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RubricateError(_TOO_DEEP)
    if part.is_multipart():
        for inner in _shown_parts(part):
            if part.get_content_maintype() == "message":
                letter.bodies.append(Body(_header(inner, "Subject")))
            _gather(inner, letter, depth + 1)
        return
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return
    declared = f"{part.get_content_type()}; charset={part.get_content_charset('')}"
    # A multipart whose boundary is never found is left as text.
    is_text = (
        part.get_content_type() in ("text/plain", HTML)
        or part.get_content_maintype() == "multipart"
    )
    if is_text and part.get_content_disposition() != "attachment":
        letter.bodies.append(_body(part, decode(data, declared) or ""))
    elif part.get_content_disposition() == "attachment" or part.get_filename():
        letter.attachments.append(Attachment(_file_name(part), declared, data))


def _file_name(part: Message) -> str:
    """`get_filename` alone turns a header's raw bytes into U+FFFD."""
    decoded = Message()
    for name in ("Content-Disposition", "Content-Type"):
        decoded[name] = _raw_header(part, name)
    return decoded_words(decoded.get_filename(""))


def _shown_parts(part: Message) -> list[Message]:
    """Of alternatives, a mail program shows the last that it can."""
    parts = [inner for inner in part.get_payload() if isinstance(inner, Message)]
    if part.get_content_subtype() != "alternative":
        return parts
    shown = [inner for inner in parts if _has_body(inner)]
    return shown[-1:]


def _has_body(part: Message) -> bool:
    if part.is_multipart():
        return True
    return part.get_content_type() in ("text/plain", HTML) and bool(str(part.get_payload()).strip())


def _body(part: Message, text: str) -> Body:
    if part.get_content_type() == HTML:
        return Body(text, is_html=True)
    if str(part.get_param("format")).lower() == "flowed":
        deletes_space = str(part.get_param("delsp")).lower() == "yes"
        return Body(_SOFT_BREAK.sub("" if deletes_space else " ", text))
    return Body(text)
