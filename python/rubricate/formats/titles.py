"""Titles of documents of any format: the headline that one states, or else a generated title."""

from typing import Any, NamedTuple

from ..base.errors import Fail
from ..data import columns
from ..data.columns import TEXT, Column
from ..data.content import Content, Stated
from ..data.native import each
from ..ops.kernels import raise_plainly
from ..ops.title import TitleOptions, titling
from .reading import SHORT_CONTENT, Reader, lone_fields
from .requests import Request

FOR_TITLES = Request(main_content=True, is_eager=False)
"""How content that no `Parse` step has read is read for its title."""


def for_titles(options: TitleOptions) -> Request:
    """A model may pass a headline over, and then needs the text."""
    return FOR_TITLES._replace(only_headline=options.strategy == "auto" and options.model is None)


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
        hints = self._hints(options)[:2]
        return each(titling(options).titles, self.main_texts(options), fail, hints=hints, **running)

    def judged(self, options: TitleOptions, fail: Fail, **running: Any) -> dict[str, Any]:
        """The columns `title`, `source` and `confidence`."""
        texts, hints = self.main_texts(options), self._hints(options)
        found = each(titling(options).judged, texts, fail, hints=hints, **running)
        return columns.members(found)

    def main_texts(self, options: TitleOptions) -> Column:
        texts = columns.either(self.stated.plain_text, self.texts, TEXT)
        is_auto = options.strategy == "auto"
        main: Column = columns.either(self.stated.main_text, texts, TEXT) if is_auto else texts
        return main

    def _hints(self, options: TitleOptions) -> list["Column | None"]:
        stated = self.stated
        headline = stated.headline if options.strategy == "auto" else None
        return [headline, stated.outline, stated.headline_source, stated.headline_confidence]


def title_of(
    content: str | bytes, options: TitleOptions, reference: str | None = None
) -> str | None:
    request = for_titles(options)
    if len(content) <= SHORT_CONTENT:
        fields = lone_fields(content, request, reference)
        stated = (None if fields[name] is None else [fields[name]] for name in Stated._fields)
        titled = Titled([fields["text"]], Stated._make(stated))
    else:  # A huge text stays in Arrow, where it is not copied.
        titled = Titled.read(Reader(request, raise_plainly, [reference]), Content.one(content))
    return next(iter(columns.item(titled.titles(options, raise_plainly), 0) or ()), None)
