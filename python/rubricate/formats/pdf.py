"""A PDF's text, titles and metadata, and the files of a portfolio."""

from .. import _native
from .requests import Attachment, Reading, Request


def read_pdf(data: bytes, request: Request) -> Reading:
    fields, no_text, files = _native.read_pdf(data, request)
    reading = Reading.of(fields, has_pictures=not files)
    attachments = [Attachment(name, None, content) for name, content in files]
    return reading._replace(no_text=no_text or reading.no_text, attachments=attachments)
