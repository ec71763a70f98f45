"""Tells an archive by its name."""

import re
from collections.abc import Callable, Iterator

from .mbox import mbox_members
from .members import Allowance, Member
from .streams import Stored
from .tars import tar_members
from .warc import warc_members
from .zips import zip_members

ArchiveReader = Callable[[Stored, str, Allowance], Iterator[Member]]
"""Takes an archive and its reference. It raises at the first damage that it cannot get past."""

_READERS: dict[str, ArchiveReader] = {
    "zip": zip_members,
    "tar": tar_members,
    "tgz": tar_members,
    "tbz2": tar_members,
    "txz": tar_members,
    "mbox": mbox_members,
    "warc": warc_members,
    "wet": warc_members,
}
_ENDING = re.compile(
    r"(?:\.(zip|tgz|tbz2|txz)|(?:\.(tar|warc|wet|mbox)|^(mbox))(?:\.(?:gz|bz2|xz|zstd?))?)\Z"
)


def reader_for(name: str) -> ArchiveReader | None:
    ending = _ENDING.search(name.lower())
    return None if ending is None else _READERS[next(filter(None, ending.groups()))]
