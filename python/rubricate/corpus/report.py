"""How a run went."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..base import markup
from ..base.terminal import printable
from .tally import Failure

SHOWN_AS_TEXT = 5
SHOWN_AS_HTML = 10


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `Pipeline.run`. Its counts cover the whole output, earlier runs' parts too.

    >>> _ = Path("pages.csv").write_text("reference,content\\na,Dues rise.\\n")
    >>> report = rb.TitleGenerator().run("pages.csv", to="out")
    >>> report.documents, report.failed, report.already_done
    (1, 0, False)
    """

    output: Path
    documents: int
    failed: int
    parts_written: int
    parts_skipped: int
    already_done: bool
    seconds: float
    _failures: list[Failure] = field(default_factory=list)
    no_text_by_cause: dict[str, int] = field(default_factory=dict)

    @property
    def no_text(self) -> int:
        """How many documents gave `Parse` no text. The column `rubricate.no_text` says why."""
        return sum(self.no_text_by_cause.values())

    @property
    def failures(self) -> Any:
        """A DataFrame of the first 10,000 failures. The column `rubricate.error` has them all."""
        references = [None if name is None else str(name) for name, _ in self._failures]
        causes = [cause for _, cause in self._failures]
        schema = pa.schema({"reference": pa.string(), "cause": pa.string()})
        return pa.table([references, causes], schema=schema).to_pandas()

    def _summary(self) -> str:
        counts = f"{self.documents:,} documents, {self.failed:,} failed"
        if self.no_text:
            causes = ", ".join(
                f"{cause}: {count:,}" for cause, count in self.no_text_by_cause.items()
            )
            counts += f", {self.no_text:,} without text ({causes})"
        if self.already_done:
            return f"already finished, nothing to do: {counts}"
        summary = f"{counts}, in {self.seconds:.1f} s"
        if self.parts_skipped:
            summary += f", resumed after {self.parts_skipped:,} finished parts"
        return summary

    def __repr__(self) -> str:
        shown = self._failures[:SHOWN_AS_TEXT]
        lines = [f"{self.output.name}: {self._summary()}"]
        lines += [f"  {reference or '(no reference)'}: {cause}" for reference, cause in shown]
        if hidden := self.failed - len(shown):
            lines.append(f"  and {hidden:,} more in the column rubricate.error")
        return printable("\n".join(lines))

    def _repr_html_(self) -> str:
        rows = [
            [markup.text(reference or ""), markup.text(cause)]
            for reference, cause in self._failures[:SHOWN_AS_HTML]
        ]
        good = 1 - self.failed / max(self.documents, 1)
        return markup.card(
            self.output.name,
            markup.bar(good, markup.GREEN)
            + " "
            + markup.faint(f"{self.documents - self.failed:,} without error"),
            markup.table(rows, ["failed", "cause"] if rows else []),
            note=self._summary(),
        )
