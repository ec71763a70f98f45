"""Tells an archive by its name."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from ..pieces import File
from .members import Allowance, Member
from .serial import serial_reader
from .streams import Stored
from .tars import tar_members
from .warc import warc_members
from .zips import zip_members

ArchiveReader = Callable[[Stored, str, Allowance], Iterator[Member]]
"""Takes an archive and its reference. It raises at the first damage that it cannot get past."""

_TAR = re.compile(r"\.(?:tgz|tbz2|txz|tar(?:\.(?:gz|bz2|xz|zstd?))?)\Z", re.IGNORECASE)


@lru_cache
def reader_for(ending: str) -> ArchiveReader | None:
    if ending.lower().endswith((".zip", ".wacz")):
        return zip_members
    return tar_members if _TAR.search(ending) else serial_reader(ending)


def holds_web_archive(file: File) -> bool:
    """Only a local zip file is looked into, as that takes no more than its directory."""
    reader = reader_for(file.ending)
    if reader is zip_members and file.root.is_local:
        with suppress(Exception), zipfile.ZipFile(file.path) as archive:  # Reading will say why.
            return warc_members in map(serial_reader, archive.namelist())
    return reader is warc_members or (reader is zip_members and file.name.lower().endswith(".wacz"))
