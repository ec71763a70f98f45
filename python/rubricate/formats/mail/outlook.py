"""Outlook's .msg files."""

from typing import Any

from ...base.errors import RubricateError, require
from ...data.decoding import decode
from ..requests import Attachment, Reading, Request
from .letter import Body, Letter, decoded_words

_HTML_BODY = 0x1013
_RECIPIENT_TYPE = 0x0C15
"""The numbers of these properties."""
_HEADERS = {1: "To", 2: "Cc", 3: "Bcc"}


def read_outlook(data: bytes, request: Request) -> Reading:
    oxmsg = require("oxmsg", "office", "python-oxmsg")
    try:
        message = oxmsg.Message.load(data)
    except (OSError, ValueError) as error:
        raise RubricateError(f"the Outlook file is damaged ({error}); get a new copy") from None
    attachments = [
        Attachment(attached.file_name or "", attached.mime_type, attached.file_bytes)
        for attached in message.attachments
        if attached.file_bytes
    ]
    letter = Letter(message.subject, _people(message), [_body(message)], attachments)
    letter.date = str(message.sent_date)
    return letter.reading(request)


def _people(message: Any) -> dict[str, str]:
    people: dict[str, list[str]] = {"From": [decoded_words(message.sender or "")]}
    people |= {header: [] for header in _HEADERS.values()}
    for recipient in message.recipients:
        header = _HEADERS.get(recipient.properties.int_prop_value(_RECIPIENT_TYPE), "To")
        name, address = recipient.name, recipient.email_address
        people[header].append(
            f"{name} <{address}>" if name and address and name != address else name or address
        )
    return {header: ", ".join(filter(None, names)) for header, names in people.items()}


def _body(message: Any) -> Body:
    """Outlook keeps a plain copy of nearly every body."""
    if (message.body or "").strip():
        return Body(str(message.body))
    html = message.properties.binary_prop_value(_HTML_BODY)
    page = decode(html) if html else message.html_body
    return Body(page or "", is_html=True)
