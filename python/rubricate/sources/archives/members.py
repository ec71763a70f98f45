"""What the readers of archives share: a member, its name, and the limits on unpacking."""

import re
from typing import NamedTuple

from ..globs import visible
from ..pieces import UniqueNames, described, readable

MAX_MEMBER_BYTES = 512 << 20
ALWAYS_ALLOWED_BYTES = 1 << 30
MAX_RATIO = 200
"""Pages pack to about a fifth, and zeros to a thousandth."""
TOO_LARGE = f"it unpacks to over {MAX_MEMBER_BYTES >> 20} MB; unpack and split it"
_SEPARATOR = re.compile(r"[/\\]")


class Member(NamedTuple):
    reference: str
    content: bytes | None
    content_type: str | None = None
    incomplete: str | None = None
    """Why an archive has less than all of it, where that is no damage."""
    failure: str | None = None


def damaged(reference: str, count: int, error: Exception) -> Member:
    cause = (
        f"the archive is cut off or damaged after {count:,} documents "
        f"({described(error)}); get a new copy"
    )
    return Member(reference, None, failure=cause)


class TooLargeError(Exception):
    """An archive unpacks to more than it may."""


class Allowance:
    """How much more an archive may unpack to."""

    def __init__(self, packed_size: int) -> None:
        self._left = max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * packed_size)

    def check(self, size: int) -> None:
        if size > self._left:
            raise TooLargeError(
                f"the archive unpacks to over {ALWAYS_ALLOWED_BYTES >> 30} GB and over "
                f"{MAX_RATIO} times its size; if you trust it, unpack it first"
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self._left -= size


class MemberNames:
    """Gives each member a reference of its own, below that of its archive."""

    def __init__(self, archive: str) -> None:
        self._archive = archive
        self._paths = UniqueNames()

    def reference(self, name: str) -> str | None:
        """None for a member that a folder would hide. No name leads out of the archive."""
        parts = [part for part in _SEPARATOR.split(readable(name)) if part not in ("", ".", "..")]
        if visible(parts) != parts or "__MACOSX" in parts:
            return None
        path = self._paths.take("/".join(parts) or "unnamed")
        return f"{self._archive}/{path}"
