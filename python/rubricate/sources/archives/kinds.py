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
from .tars import first_names, tar_members
from .warc import warc_members
from .zips import zip_members

ArchiveReader = Callable[[Stored, str, Allowance], Iterator[Member]]
"""Takes an archive and its reference. It raises at the first damage that it cannot get past."""

_TAR = re.compile(r"\.(?:tgz|tbz2|txz|tar(?:\.(?:gz|bz2|xz|zstd?))?)\Z", re.IGNORECASE)


def reader_for(file: File) -> ArchiveReader | None:
    """A mailbox may be called `mbox.xz`, which its ending does not show."""
    name = file.name
    return _reader_for(name if name[:4].lower() == "mbox" else file.ending)


@lru_cache
def _reader_for(ending: str) -> ArchiveReader | None:
    if ending.lower().endswith((".zip", ".wacz")):
        return zip_members
    return tar_members if _TAR.search(ending) else serial_reader(ending)


def holds_web_archive(file: File) -> bool:
    """Only local archives are looked into: a zip file's directory, and a tar file's start."""
    reader = reader_for(file)
    if reader in (zip_members, tar_members) and file.root.is_local:
        with suppress(Exception), file.open() as stream:  # Reading will say why.
            names = (
                zipfile.ZipFile(stream).namelist()
                if reader is zip_members
                else first_names(Stored(stream), Allowance(file.size))
            )
            return warc_members in map(serial_reader, names)
    return reader is warc_members or (reader is zip_members and file.name.lower().endswith(".wacz"))
