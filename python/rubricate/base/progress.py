"""A progress bar that shows only for long work that someone is watching."""

import sys
import time
import warnings
from typing import Any, Self

DELAY = 0.5


class Progress:
    """Called with the share that is done. `show=None` means in a notebook or a terminal."""

    def __init__(self, label: str, show: bool | None = None) -> None:
        self._label, self._show = label, show
        self._began = time.monotonic()
        self._bar: Any = None

    def __call__(self, share: float, note: str = "") -> None:
        if self._bar is None:
            if self._show is False or time.monotonic() - self._began < DELAY:
                return
            self._bar = self._open()
        self._bar.set_postfix_str(note, refresh=False)
        self._bar.update(min(share, 1) - self._bar.n)

    def _open(self) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Without ipywidgets, tqdm warns and draws text.
            from tqdm.auto import tqdm

        in_notebook = "ipykernel" in sys.modules
        return tqdm(
            desc=self._label,
            total=1,
            leave=False,
            disable=False if self._show or in_notebook else None,
            bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
