"""The files of a tar archive, front to back."""

import io
import tarfile
from collections.abc import Iterator

from .members import MAX_MEMBER_BYTES, TOO_LARGE, Allowance, Member, MemberNames
from .streams import CHUNK_BYTES, CUT_OFF, READ_BYTES, Stored, Unpacked


class _Header(tarfile.TarInfo):
    """tarfile takes a header that is cut off or broken for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> "_Header":
        try:
            return super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError as error:
            raise ValueError(f"{CUT_OFF}, or is no tar file: {error}") from None


def tar_members(file: Stored, reference: str, allowance: Allowance) -> Iterator[Member]:
    stream = Unpacked(file, allowance)
    try:
        yield from _members(io.BufferedReader(stream), MemberNames(reference), allowance)
    except (tarfile.TarError, ValueError):
        stream.check()
        raise
    while stream.read(CHUNK_BYTES):  # The checksum comes last.
        pass
    stream.check()


def _members(
    stream: io.BufferedReader, names: MemberNames, allowance: Allowance
) -> Iterator[Member]:
    with tarfile.open(
        fileobj=stream, mode="r|", bufsize=READ_BYTES, tarinfo=_Header, encoding="utf-8"
    ) as archive:
        while (header := archive.next()) is not None:
            archive.members.clear()  # type: ignore[attr-defined]  # Or it keeps every header.
            allowance.check(header.size)
            if header.issparse():  # Its holes are not in the stream.
                allowance.spend(header.size)
            if not header.isfile() or (reference := names.reference(header.name)) is None:
                continue
            if header.size > MAX_MEMBER_BYTES:
                yield Member(reference, None, failure=TOO_LARGE)
            elif content := archive.extractfile(header):
                yield Member(reference, content.read())
