"""What the text functions share: each takes one document or a column, and returns the same kind."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from .. import _native
from ..base.errors import Fail, RubricateError, SetupError
from ..base.options import OrIgnore, ignores
from ..base.progress import Progress
from ..data import columns, convert, paths
from ..data.content import Content
from ..data.convert import Backend
from ..data.native import each
from ..data.values import Values
from .reading import Reader
from .requests import Request
from .searching import WHOLE_TEXT, one_searchable, searchable


@dataclass
class Call:
    """One call of a text function."""

    given: Any
    label: str
    on_error: OrIgnore = "raise"
    dtype_backend: Backend = None

    def result(self, one: Callable[[Any], Any], many: Callable[[Progress], pa.Array]) -> Any:
        """Of `one` for a lone document, or else of `many`, in the shape of what was given."""
        is_ignoring = self.on_error != "raise" and ignores(self.on_error)
        if isinstance(self.given, paths.Lone):
            try:
                return one(self.given)
            except RubricateError as error:
                if not is_ignoring or isinstance(error, SetupError):
                    raise
                return None
        if convert.is_missing(self.given):
            return None
        return convert.like(self.given, self.in_arrow(many), self.dtype_backend)

    def in_arrow(self, many: Callable[[Progress], pa.Array]) -> pa.Array:
        convert.check_backend(self.dtype_backend)
        with Progress(self.label) as progress:
            return many(progress)

    @property
    def fail(self) -> Fail:
        return convert.ignore if ignores(self.on_error) else convert.raising_for(self.given)

    def documents(self, request: Request, progress: Progress) -> tuple[Reader, Content]:
        return self._documents(convert.read(self.given), request, progress)

    def _documents(
        self, column: Any, request: Request, progress: Progress
    ) -> tuple[Reader, Content]:
        content = Content.borrowed(column, convert.name_of(self.given), self.fail)
        names = None if content.raw is None else paths.names_in(column)
        return Reader(request, self.fail, names, progress=progress), content

    def by_row(
        self,
        lists_of: Callable[[Reader, Content], Any],
        request: Request,
        progress: Progress,
        *,
        first: bool,
        takes_lists: bool = True,
    ) -> pa.Array:
        """A list for each row, or its `first` item. A row may be a list itself."""
        column = convert.read(self.given)
        if takes_lists and convert.has_lists(column):
            array = convert.to_arrow(column, self.fail)
            values = Values.of(array)
            reader = Reader(request, values.by_row(self.fail), progress=progress)
            lists = lists_of(reader, Content(values.items, None))
            return values.expanded(lists).as_lists(columns.valid(array)).chunk(0)
        lists = lists_of(*self._documents(column, request, progress))
        lists = columns.whole(columns.as_arrow(lists, columns.TEXTS))
        return columns.firsts(lists) if first else lists

    def search(self, kernel: _native.Kernel, *, spans: bool = False, first: bool = False) -> Any:
        """What `kernel` finds. With `first`, a value in place of a list."""

        def one(document: paths.Lone) -> Any:
            text = one_searchable(document)
            found = None if text is None else kernel.one(text, spans)
            return (found[0] if found else None) if first else found

        def lists_of(reader: Reader, content: Content) -> Any:
            return self._found(kernel, searchable(reader, content), reader, spans)

        return self.result(
            one,
            lambda progress: self.by_row(
                lists_of, WHOLE_TEXT, progress, first=first, takes_lists=not spans
            ),
        )

    def slices_and_spans(self, kernel: _native.Kernel) -> tuple[pa.Array, pa.Array]:
        with Progress(self.label) as progress:
            reader, content = self.documents(WHOLE_TEXT, progress)
            texts = columns.in_arrow(searchable(reader, content))
            slices, spans = (self._found(kernel, texts, reader, wanted) for wanted in (False, True))
        return columns.whole(slices), columns.whole(spans)

    def _found(self, kernel: _native.Kernel, texts: Any, reader: Reader, spans: bool) -> Any:
        goes_on, progress = ignores(self.on_error), reader.progress
        return each(kernel, texts, reader.fail, spans=spans, keep_going=goes_on, progress=progress)
