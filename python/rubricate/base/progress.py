"""A progress bar that shows only for long work that someone is watching.

Work goes in stages, such as reading the pages and then the PDFs. Nobody knows beforehand how their
costs compare, so each stage fills the bar anew, with its own count and its own time left.
"""

import contextvars
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, Self

from . import markup

DELAY = 0.3
"""Seconds before the bar shows, so that quick work draws nothing."""
REDRAW_SECONDS = 0.2
FIRST_ESTIMATE_SECONDS = 1
"""Before this, a stage's speed says too little about the time left."""

Unit = Literal["bytes", "documents"]
Draw = Callable[[float, str], None]


@dataclass
class Stage:
    label: str
    total: int = 0
    """Zero if it is not known."""
    unit: Unit = "documents"
    share: float = 0
    took: float = 0
    """The seconds in which `share` was done. So the time left falls between two batches."""
    note: str = ""
    began: float = field(default_factory=time.monotonic)

    def describe(self, seconds: float) -> str:
        """How it stands after `seconds`.

        >>> from rubricate.base.progress import Stage
        >>> Stage("Parse", 530, "documents", share=0.2, took=3).describe(seconds=3)
        'Parse: 106 of 530 documents, 00:03 gone, about 00:12 left'
        """
        from tqdm import tqdm

        parts = [self._count(), self.note, f"{tqdm.format_interval(seconds)} gone"]
        left = self.took / self.share - seconds if self.share else 0
        if left >= 1 and seconds >= FIRST_ESTIMATE_SECONDS:
            parts.append(f"about {tqdm.format_interval(left)} left")
        return f"{self.label}: {', '.join(filter(None, parts))}"

    def _count(self) -> str:
        from tqdm import tqdm

        if not self.total:
            return ""
        done = round(self.share * self.total)
        if self.unit == "bytes":
            return f"{tqdm.format_sizeof(done, 'B')} of {tqdm.format_sizeof(self.total, 'B')}"
        return f"{done:,} of {self.total:,} documents"


class Progress:
    """Called with the share of the stage that is done. `show=None` means in a notebook or a
    terminal.

    A thread draws the bar, so that it shows even while one slow document holds up the work.
    """

    def __init__(self, label: str, show: bool | None = None) -> None:
        self._stage, self._show = Stage(label), show
        self._ended = threading.Event()
        self._drawing: threading.Thread | None = None

    def rename(self, label: str) -> None:
        """Start on other work, of which nothing is counted yet."""
        self._stage = Stage(label)

    def begin(self, total: int, unit: Unit) -> None:
        """Start a stage that goes through `total` bytes or documents."""
        self._stage = Stage(self._stage.label, total, unit)

    def __call__(self, share: float, note: str = "") -> None:
        stage = self._stage
        if share != stage.share:
            stage.share, stage.took = min(share, 1), time.monotonic() - stage.began
        stage.note = note

    def __enter__(self) -> Self:
        if self._is_watched():
            # The context tells the kernel which cell the bar belongs to.
            context = contextvars.copy_context()
            self._drawing = threading.Thread(target=context.run, args=[self._draw], daemon=True)
            self._drawing.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        if self._drawing:
            self._drawing.join()

    def _is_watched(self) -> bool:
        if self._show is not None:
            return self._show
        return bool(_notebook_shell()) or (sys.stderr is not None and sys.stderr.isatty())

    def _draw(self) -> None:
        if self._ended.wait(DELAY):
            return
        shell = _notebook_shell()
        with _notebook_bar(shell) if shell else _terminal_bar() as draw:
            while not self._ended.is_set():
                stage = self._stage
                draw(stage.share, stage.describe(time.monotonic() - stage.began))
                self._ended.wait(REDRAW_SECONDS)


def _notebook_shell() -> Any:
    """IPython's shell if it runs in a kernel, or else None."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None


@contextmanager
def _notebook_bar(shell: Any) -> Iterator[Draw]:
    """Plain HTML, since a widget leaves an error in the saved notebook once it is closed."""
    publish = partial(shell.display_pub.publish, transient={"display_id": uuid.uuid4().hex})
    nothing = {"text/html": "", "text/plain": ""}

    def draw(share: float, words: str) -> None:
        html = markup.inert(f"{markup.bar(share)}&ensp;{markup.text(words)}")
        publish({"text/html": html, "text/plain": words}, update=True)

    publish(nothing)
    try:
        yield draw
    finally:
        publish(nothing, update=True)


@contextmanager
def _terminal_bar() -> Iterator[Draw]:
    from tqdm import tqdm

    with tqdm(total=1, leave=False, bar_format="|{bar:10}| {desc}", dynamic_ncols=True) as bar:

        def draw(share: float, words: str) -> None:
            bar.n = share
            bar.set_description_str(words)

        yield draw
