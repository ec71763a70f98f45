"""Keeps apart what a run reads and what it writes."""

import functools
from collections.abc import Iterable
from pathlib import Path

from ..base.errors import RubricateError
from .saving.ledger import BOOKKEEPING, saved_files
from .sources.pieces import File
from .state import Output, real


class Written:
    """The places that a run writes to, which may lie inside its source."""

    def __init__(self, output: Output, save_dirs: Iterable[Path]) -> None:
        self._output = output
        self._is_ours = output.job() is not None
        self._saved = {real(folder): saved_files(folder) for folder in save_dirs}
        self._real = functools.cache(real)  # Many files share a folder.

    def _place(self, path: Path) -> Path:
        """Where the name itself is, even if it is a link to somewhere else."""
        return self._real(path.parent) / path.name

    def holds(self, root: Path, path: Path) -> bool:
        """Whether a run wrote `path`, and the search of `root` only came across it."""
        if not self._is_ours and not self._saved:
            return False
        root, place = self._real(root), self._place(path)
        to = self._output.to
        if self._is_ours and place.is_relative_to(to) and not root.is_relative_to(to):
            return True
        for folder, is_copy in self._saved.items():
            if place.is_relative_to(folder) and folder not in root.parents:
                below = place.relative_to(folder)
                if BOOKKEEPING in below.parts or is_copy(below.as_posix()):
                    return True
        return False

    def holds_or_surrounds(self, root: Path, path: Path) -> bool:
        """What format 1 left out of a source: all in these places, whoever wrote it."""
        root, target = self._real(root), real(path)
        return any(
            target.is_relative_to(folder) and not root.is_relative_to(folder)
            for folder in (self._output.to, *self._saved)
        )

    def refuse_to_replace(self, files: list[File]) -> None:
        """Files are also compared by identity, as links and letter case give one many names."""
        to = self._output.to
        replaced: dict[int, list[Path]] = {}
        for path in {*self._output.files(), *self._output.parts()}:
            if path.exists():
                replaced.setdefault(path.stat().st_size, []).append(path)
        for file in files:
            alike = replaced.get(file.size, []) if file.modified else []
            if self._place(file.path).is_relative_to(to) or any(map(file.path.samefile, alike)):
                raise RubricateError(
                    f"to: {to} holds the source itself ({file.reference}); choose another place"
                )

    def refuse_copies_in_place(self, documents: list[File]) -> None:
        """A file's copy would need the file's own name, and so get a second one beside it."""
        for folder in self._saved:
            for file in documents:
                if self._place(file.path) == folder / file.reference:
                    raise RubricateError(
                        f"save_dir: {folder} is the source itself, which would fill with copies; "
                        "choose another folder, or leave out the step that saves"
                    )
