"""Keeps apart what a run reads and what it writes."""

import functools
from collections.abc import Iterable
from pathlib import Path

from ..base.errors import RubricateError
from ..saving.ledger import BOOKKEEPING, saved_files
from ..sources.locations import Location
from ..sources.pieces import File
from .output.state import Output, real


def _real(location: Location) -> Path:
    """A URL becomes a relative path, and so lies in no local folder."""
    return real(Path(location.path)) if location.is_local else Path(location.shown)


class Written:
    """The places that a run writes to, which may lie inside its source."""

    def __init__(self, output: Output, save_dirs: Iterable[Path]) -> None:
        self._output, self._to = output, _real(output.to)
        self._save_dirs = [real(folder) for folder in save_dirs]
        self._saved = functools.cache(saved_files)
        self._real = functools.cache(_real)
        self._folders: dict[tuple[str, str], Path | None] = {}

    def _inside(self, files: list[File]) -> list[tuple[File, Path]]:
        """The files in one of these places, each with where its name itself is, even as a link.

        There may be millions, so only their folders are looked at.
        """
        found = []
        for file in files:
            key = file.root.path, file.below.rpartition("/")[0]
            if key not in self._folders:
                folder = _real(file.location.parent)
                is_near = any(map(folder.is_relative_to, [self._to, *self._save_dirs]))
                holds_the_file = self._output.is_file and folder == self._to.parent
                self._folders[key] = folder if is_near or holds_the_file else None
            if (near := self._folders[key]) is not None:
                found.append((file, near / file.name))
        return found

    def readable(self, listed: list[File]) -> list[File]:
        """Without the files that a run wrote, and that a search only came across.

        It raises if the output would replace one of the others.
        """
        inside = self._inside(listed)
        is_ours = bool(inside) and self._output.version() is not None
        written, held = set(), []
        for file, place in inside:
            if file.below and self._wrote(self._real(file.root), place, is_ours):
                written.add(file.reference)
            elif place.is_relative_to(self._to):
                held.append(file)
        files = [file for file in listed if file.reference not in written] if written else listed
        if held := held or self._under_other_names(files):
            raise RubricateError(
                f"to: {self._output.to} holds the source itself ({held[0].reference}); "
                "choose another place"
            )
        return files

    def _wrote(self, root: Path, place: Path, owns_output: bool) -> bool:
        if owns_output and place.is_relative_to(self._to) and not root.is_relative_to(self._to):
            return True
        for folder in self._save_dirs:
            if place.is_relative_to(folder) and folder not in root.parents:
                below = place.relative_to(folder)
                if BOOKKEEPING in below.parts or self._saved(folder)(below.as_posix()):
                    return True
        return False

    def left_out_in_format_1(self, files: list[File]) -> list[File]:
        """Format 1 left out all in these places, whoever wrote it."""
        return [file for file in files if not (file.below and self._surrounds(file))]

    def _surrounds(self, file: File) -> bool:
        root, target = self._real(file.root), _real(file.location)
        return any(
            target.is_relative_to(folder) and not root.is_relative_to(folder)
            for folder in (self._to, *self._save_dirs)
        )

    def _under_other_names(self, files: list[File]) -> list[File]:
        """Links and letter case give one file many names."""
        if not self._output.to.is_local:
            return []
        replaced: dict[int, list[Path]] = {}
        for path in map(Path, [self._output.to.path, *self._output.part_paths()]):
            if path.is_file():
                replaced.setdefault(path.stat().st_size, []).append(path)
        alike = (file for file in files if file.size in replaced and file.modified)
        return [
            file
            for file in alike
            if file.root.is_local and any(map(file.path.samefile, replaced[file.size]))
        ]

    def refuse_copies_in_place(self, documents: list[File]) -> None:
        """A file's copy would need the file's own name, and so get a second one beside it."""
        for file, place in self._inside(documents):
            for folder in self._save_dirs:
                if place == folder / file.reference:
                    raise RubricateError(
                        f"save_dir: {folder} is the source itself, which would fill with copies; "
                        "choose another folder, or leave out the step that saves"
                    )
