"""The patterns of `Path.glob`, matched a name at a time, so that a folder is searched once."""

import fnmatch
import os
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import PurePath

from ..base.errors import RubricateError

WILDCARDS = frozenset("*?[")
ANY_DEPTH = "**"
_FLAGS = re.IGNORECASE if os.name == "nt" else re.NOFLAG


class Glob:
    """A pattern as it applies in one folder, where several of its parts may be next."""

    def __init__(self, parts: tuple[str, ...], places: set[int], shows_hidden: bool) -> None:
        self.parts, self.shows_hidden = parts, shows_hidden
        self._places = set(places)
        for place, part in enumerate(parts):
            if place in self._places and part == ANY_DEPTH:  # It may stand for no folder at all.
                self._places.add(place + 1)
        self._next = {place: parts[place] for place in self._places if place < len(parts)}
        self._inner: dict[frozenset[int], Glob] = {}

    @classmethod
    def of(cls, pattern: str, option: str = "glob") -> "Glob":
        parts = PurePath(pattern).parts
        has_stray_stars = any(ANY_DEPTH in part and part != ANY_DEPTH for part in parts)
        if not parts or PurePath(pattern).anchor or has_stray_stars:
            raise RubricateError(
                f"{option}: {pattern!r} is no pattern for a path below the folder; "
                "give one such as '**/*.html'"
            )
        shows_hidden = any(part.startswith(".") for part in pattern.split("/"))
        return cls(parts, set() if pattern.endswith("/") else {0}, shows_hidden)

    @property
    def is_deep(self) -> bool:
        return ANY_DEPTH in self._next.values()

    @property
    def plain_names(self) -> set[str]:
        """The names that are spelt out, and so can be tried with no listing."""
        return set(filter(WILDCARDS.isdisjoint, self._next.values()))

    @property
    def needs_listing(self) -> bool:
        return not all(map(WILDCARDS.isdisjoint, self._next.values()))

    @cached_property
    def takes(self) -> Callable[[str], object]:
        """Says whether a file of this name matches."""
        last = self._next.get(len(self.parts) - 1)
        if last is None:
            return lambda name: False
        return bool if last in ("*", ANY_DEPTH) else _matcher(last)

    def inside(self, folder: str, *, is_link: bool = False) -> "Glob | None":
        """The pattern in a subfolder, unless nothing there can match. `**` follows no link."""
        places = set()
        for place, part in self._next.items():
            if folder == os.pardir and part != os.pardir:
                continue
            if part == ANY_DEPTH:
                if not is_link:
                    places.add(place)
            elif place + 1 < len(self.parts) and _matcher(part)(folder):
                places.add(place + 1)
        key = frozenset(places)
        if places and key not in self._inner:
            self._inner[key] = Glob(self.parts, places, self.shows_hidden)
        return self._inner.get(key)

    def below(self, folders: list[str]) -> "Glob | None":
        """The same for the folder at the end of a path."""
        glob = self if self.shows_hidden or visible(folders) == folders else None
        for folder in folders:
            glob = glob and glob.inside(folder)
        return glob

    def matches(self, names: list[str]) -> bool:
        """Whether the file at the end of this path matches."""
        glob = self.below(names[:-1])
        return bool(glob and (self.shows_hidden or visible(names[-1:])) and glob.takes(names[-1]))

    def covers(self, names: list[str]) -> bool:
        """Whether the file at the end of this path matches, or a folder on it, hidden or not."""
        glob: Glob | None = self
        for name in names:
            if glob and glob.takes(name):
                return True
            glob = glob and glob.inside(name)
        return False


def visible(names: list[str]) -> list[str]:
    """Without hidden files, the lock files of Word and Excel, and Hadoop's marks for folders."""
    return [
        name
        for name in names
        if not name.startswith((".", "~$"))
        and not name.endswith("_$folder$")
        and name != "_rubricate"
    ]


def _matcher(part: str) -> Callable[[str], object]:
    return re.compile(fnmatch.translate(part), _FLAGS).match
