"""Titles of documents of any format: the headline that one states, or else a generated title."""

from typing import Any, NamedTuple

from ..base.errors import Fail
from ..data import columns
from ..data.columns import TEXT, Column
from ..data.content import Content, Stated
from ..data.native import each
from ..ops.kernels import raise_plainly
from ..ops.title import TitleOptions, titling
from .reading import Reader
from .requests import Request

FOR_TITLES = Request(main_content=True, is_eager=False)
"""How content that no `Parse` step has read is read for its title."""


def for_titles(options: TitleOptions) -> Request:
    return FOR_TITLES._replace(only_headline=options.strategy == "auto")


class Titled(NamedTuple):
    """Texts that hold no markup, with what their documents state."""

    texts: Column
    stated: Stated

    @staticmethod
    def read(reader: Reader, content: Content) -> "Titled":
        rows = content.present()
        readings = reader.read(content, rows)
        return Titled(readings.column("text", len(rows)), readings.stated())

    def titles(self, options: TitleOptions, fail: Fail, **running: Any) -> Any:
        """For each text, a list of its title or of none."""
        return self._each(titling(options).titles, self.stated.headline, options, fail, running)

    def sources(self, options: TitleOptions, fail: Fail, **running: Any) -> Any:
        """The same for where each title comes from."""
        return self._each(
            titling(options).sources, self.stated.headline_source, options, fail, running
        )

    def _each(
        self, kernel: Any, hint: "Column | None", options: TitleOptions, fail: Fail, running: Any
    ) -> Any:
        texts = columns.either(self.stated.plain_text, self.texts, TEXT)
        if options.strategy == "auto":
            texts = columns.either(self.stated.main_text, texts, TEXT)
        hints = [hint if options.strategy == "auto" else None, self.stated.outline]
        return each(kernel, texts, fail, hints=hints, **running)


def title_of(
    content: str | bytes, options: TitleOptions, reference: str | None = None
) -> str | None:
    titled = Titled.read(
        Reader(for_titles(options), raise_plainly, [reference]), Content.one(content)
    )
    return next(iter(columns.item(titled.titles(options, raise_plainly), 0) or ()), None)
