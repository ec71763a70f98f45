"""How a run went."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..base import markup
from ..base.terminal import printable
from .output.tally import Failure

SHOWN_AS_TEXT = 5
SHOWN_AS_HTML = 10


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `Pipeline.run`. Its counts cover the whole output, earlier runs' parts too.

    `new`, `changed`, `unchanged` and `gone` count the source's files as this run found them.

    >>> _ = Path("pages.csv").write_text("reference,content\\na,Dues rise.\\n")
    >>> report = rb.TitleGenerator().run("pages.csv", to="out")
    >>> report.documents, report.failed, report.already_done
    (1, 0, False)
    """

    output: Path | str
    """A URL is a string, without its credentials."""
    documents: int
    failed: int
    parts_written: int
    parts_skipped: int
    already_done: bool
    seconds: float
    _failures: list[Failure] = field(default_factory=list)
    no_text_by_cause: dict[str, int] = field(default_factory=dict)
    rejected_by_step: dict[str, int] = field(default_factory=dict)
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    gone: int = 0
    pruned: bool = False
    """Whether the rows of the files that are gone were removed."""
    unread_by_cause: dict[str, int] = field(default_factory=dict)
    moved: int = 0
    """How many of the files that are gone came back under another name, and so lost their rows."""
    _changes: dict[str, list[str]] = field(default_factory=dict)

    @property
    def rejected(self) -> int:
        """How many documents a step kept out of the output. They are not among `documents`."""
        return sum(self.rejected_by_step.values())

    @property
    def no_text(self) -> int:
        """How many documents gave `Parse` no text. The column `rubricate.no_text` says why."""
        return sum(self.no_text_by_cause.values())

    @property
    def unread(self) -> int:
        """How many parts of documents were not read. The column `rubricate.unread` names them."""
        return sum(self.unread_by_cause.values())

    @property
    def failures(self) -> Any:
        """A DataFrame of the first 10,000 failures. The column `rubricate.error` has them all."""
        references = [name for name, _ in self._failures]
        causes = [cause for _, cause in self._failures]
        schema = pa.schema({"reference": pa.string(), "cause": pa.string()})
        return pa.table([references, causes], schema=schema).to_pandas()

    @property
    def changes(self) -> Any:
        """A DataFrame with each `file` that this run found "new", "changed" or "gone"."""
        files = [name for names in self._changes.values() for name in names]
        changes = [change for change, names in self._changes.items() for _ in names]
        schema = pa.schema({"file": pa.string(), "change": pa.string()})
        return pa.table([files, changes], schema=schema).to_pandas()

    def _summary(self) -> str:
        summary = f"{self.documents:,} documents, {self.failed:,} failed"
        if self.no_text:
            summary += f", {self.no_text:,} without text ({_listed(self.no_text_by_cause)})"
        if self.unread:
            parts = markup.counted(self.unread, "part")
            summary += f", {parts} not read ({_listed(self.unread_by_cause)})"
        if self.rejected:
            summary += f", {self.rejected:,} rejected ({_listed(self.rejected_by_step)})"
        if self.already_done:
            summary = f"already finished, nothing to do: {summary}"
        else:
            summary += f", in {self.seconds:.1f} s"
        is_update = not self.already_done and (self.changed or self.unchanged)
        if is_update or self.gone:
            summary += f"; {self._files()}"
        elif self.parts_skipped:
            summary += f", resumed after {self.parts_skipped:,} finished parts"
        return summary

    def _files(self) -> str:
        counts = (
            f"files: {self.new:,} new, {self.changed:,} changed, "
            f"{self.unchanged:,} unchanged, {self.gone:,} gone"
        )
        notes = [f"{self.moved:,} moved"] if self.moved else []
        if self.gone > self.moved:
            notes.append("rows removed" if self.pruned else "rows kept")
        if notes:
            counts += f" ({', other '.join(notes)})"
        return counts

    def __repr__(self) -> str:
        shown = self._failures[:SHOWN_AS_TEXT]
        lines = [f"{Path(self.output).name}: {self._summary()}"]
        lines += [f"  {reference or '(no reference)'}: {cause}" for reference, cause in shown]
        if hidden := self.failed - len(shown):
            lines.append(f"  and {hidden:,} more in the column rubricate.error")
        return printable("\n".join(lines))

    def _repr_html_(self) -> str:
        total, good = self.documents + self.rejected, self.documents - self.failed
        causes = Counter(cause for _, cause in self._failures)
        if unlisted := self.failed - len(self._failures):
            causes["see the column rubricate.error"] = unlisted
        rows = [
            (markup.text(reference or "(no reference)"), markup.text(cause))
            for reference, cause in self._failures[:SHOWN_AS_HTML]
        ]
        failures = f"The failed documents: {len(rows):,} of {self.failed:,}"
        return markup.card(
            Path(self.output).name,
            markup.bar(good / max(self.documents, 1), markup.GREEN),
            markup.faint(f" {good:,} of {self.documents:,} without error"),
            markup.side_by_side(
                markup.tally("Failed, by cause", causes, total, markup.RED),
                markup.tally("Without text, by cause", self.no_text_by_cause, total, markup.AMBER),
                markup.tally("Parts not read", self.unread_by_cause, self.unread, markup.AMBER),
                markup.tally("Rejected, by step", self.rejected_by_step, total, markup.GREY),
            ),
            markup.folded(failures, markup.entries(rows)) if rows else "",
            note=self._summary(),
        )


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name}: {count:,}" for name, count in counts.items())
