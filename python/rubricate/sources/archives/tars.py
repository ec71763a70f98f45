"""The files of a tar archive, front to back."""

import io
import tarfile
from collections.abc import Iterator
from typing import IO, cast

from .members import Allowance, Member, MemberNames
from .serial import documents_in
from .streams import CUT_OFF, READ_BYTES, Stored, Unpacked


class _Archive(tarfile.TarFile):
    has_ended = False
    """The last block was one of the zeros that end an archive. Another archive may follow."""


class _Header(tarfile.TarInfo):
    """tarfile takes a header that is cut off or broken for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> "_Header":
        own = cast(_Archive, archive)
        try:
            header = super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            own.has_ended = True
            raise
        except tarfile.HeaderError as error:
            if own.has_ended:
                raise
            raise ValueError(f"{CUT_OFF}, or is no tar file: {error}") from None
        own.has_ended = False
        return header


def tar_members(file: Stored, reference: str, allowance: Allowance) -> Iterator[Member]:
    """A hard link comes last, as the file that it names has to be read again."""
    names = MemberNames(reference)
    links: dict[str, list[str]] = {}
    for header, content in _entries(file, allowance):
        if not (header.isfile() or header.islnk()) or not (name := names.reference(header.name)):
            continue
        if content is None:
            links.setdefault(header.linkname, []).append(name)
        else:
            yield from documents_in(content, name, header.size, allowance)
    if links:
        file.seek(0)
        yield from _linked(file, links, allowance)


def first_names(file: Stored, allowance: Allowance) -> Iterator[str]:
    """Of the files near the start, as a list of all takes unpacking all."""
    for header, _ in _entries(file, allowance):
        yield header.name
        if header.offset_data + header.size > READ_BYTES:
            return


def _linked(file: Stored, links: dict[str, list[str]], allowance: Allowance) -> Iterator[Member]:
    for header, content in _entries(file, allowance):
        if content is not None and (names := links.pop(header.name, None)):
            for member in documents_in(content, names[0], header.size, allowance):
                for name in names:
                    allowance.spend(len(member.content or b""))
                    yield member._replace(reference=member.reference.replace(names[0], name, 1))
    for names in links.values():
        failure = "it links to a file that the archive lacks; get a new copy"
        yield from (Member(name, None, failure=failure) for name in names)


def _entries(
    file: Stored, allowance: Allowance
) -> Iterator[tuple[tarfile.TarInfo, IO[bytes] | None]]:
    stream = Unpacked(file, allowance)
    try:
        with _Archive.open(
            fileobj=io.BufferedReader(stream),
            mode="r|",
            bufsize=READ_BYTES,
            tarinfo=_Header,
            ignore_zeros=True,
            encoding="utf-8",
        ) as archive:
            while (header := archive.next()) is not None:
                archive.members.clear()  # type: ignore[attr-defined]  # Or it keeps every header.
                allowance.check(header.size)
                if header.issparse():  # Its holes are not in the stream.
                    allowance.spend(header.size)
                yield header, archive.extractfile(header) if header.isfile() else None
    except (tarfile.TarError, ValueError):
        stream.check()
        raise
    stream.check()
