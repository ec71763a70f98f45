"""Mail, as MIME text or as Outlook's files."""

from .mime import read_mime
from .outlook import read_outlook

__all__ = ["read_mime", "read_outlook"]
