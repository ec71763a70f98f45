"""The widget for tuning markers and titles by eye."""

import re
from collections.abc import Callable, Sequence
from typing import Any, get_args

from ..base import markup
from ..base.errors import RubricateError, require
from ..data import columns
from ..data.batch import Batch
from ..data.document import Document
from ..data.inputs import TableInput
from ..formats.parsed import Request
from ..formats.reading import read_one
from ..handlers import Handler, Parse, TextBetween, TitleGenerator
from ..ops.title import Strategy, TitleOptions
from .explain import explained
from .highlight import highlight


class Explorer:
    """The result of `df.rb.explore()`. `pipeline` is what its controls say at present.

    It can build no handler that saves, so trying things writes no file.

    >>> explorer = pd.DataFrame({"content": ["<b>Dues</b> rise."]}).rb.explore("<b>", "</b>")
    >>> [type(handler).__name__ for handler in explorer.pipeline.handlers]
    ['TextBetween', 'Parse', 'TitleGenerator']
    """

    def __init__(
        self,
        size: int,
        row_at: Callable[[int], TableInput],
        start: str,
        end: str,
        as_pipeline: Callable[[Sequence[Handler]], Any],
    ) -> None:
        widgets = require("ipywidgets", "widgets", "ipywidgets")
        first = row_at(0)
        first.column(first.content_name, "content")
        if not size:
            raise RubricateError("the frame has no rows to explore; load some documents first")
        self._size, self._row_at, self._as_pipeline = size, row_at, as_pipeline
        defaults = TitleOptions()
        narrow = {"style": {"description_width": "initial"}, "layout": {"width": "190px"}}

        def check(label: str, value: bool = False) -> Any:
            return widgets.Checkbox(
                value,
                description=label,
                indent=False,
                layout={"width": "auto", "margin": "2px 10px"},
            )

        self.controls: dict[str, Any] = {
            "row": widgets.BoundedIntText(0, min=0, max=size - 1, description="Row", **narrow),
            "parse": check("parse HTML, PDF, Word", True),
            "strategy": widgets.Dropdown(
                options=get_args(Strategy),
                value=defaults.strategy,
                description="Strategy",
                **narrow,
            ),
            "title_max_length": widgets.BoundedIntText(
                defaults.title_max_length, min=1, max=10_000, description="Max length", **narrow
            ),
            "detect_heading": check("detect heading"),
            "start": widgets.Text(start, description="Start", **narrow),
            "end": widgets.Text(end, description="End", **narrow),
            **{
                name: check(name.replace("_", " "))
                for name in ("regex", "ignore_case", "inclusive", "overlap", "first", "clean")
            },
        }
        previous, following = (
            widgets.Button(description=label, layout={"width": "90px"})
            for label in ("Previous", "Next")
        )
        previous.on_click(lambda _: self._move(-1))
        following.on_click(lambda _: self._move(1))
        self.views = {name: widgets.HTML() for name in ("name", "title", "values")}
        self.code = {
            name: widgets.Textarea(rows=7, layout={"width": "98%"}) for name in ("Python", "YAML")
        }
        row, parse, *others = self.controls.values()
        lines = [
            [previous, following, row, parse, self.views["name"]],
            others[:3],
            [self.views["title"]],
            others[3:],
            [self.views["values"]],
        ]
        boxes = [
            line[0] if len(line) == 1 else widgets.HBox(line, layout={"flex_flow": "row wrap"})
            for line in lines
        ]
        self.widget = widgets.VBox(
            [*boxes, widgets.Tab(list(self.code.values()), titles=list(self.code))]
        )
        for control in self.controls.values():
            control.observe(self._refresh, "value")
        self._refresh()

    def _move(self, step: int) -> None:
        self.controls["row"].value += step

    def _values(self, *names: str) -> dict[str, Any]:
        return {name: self.controls[name].value for name in names}

    def _markers(self) -> list[Any]:
        markers = list(self._values("start", "end").values())
        if not all(markers):
            return []
        try:
            return (
                [re.compile(marker) for marker in markers]
                if self.controls["regex"].value
                else markers
            )
        except (re.error, OverflowError) as error:
            raise RubricateError(f"the regex is not complete yet: {error}") from None

    def _title_options(self) -> dict[str, Any]:
        return self._values("strategy", "detect_heading", "title_max_length")

    def _handlers(self) -> list[Handler]:
        handlers: list[Handler] = []
        if markers := self._markers():
            options = self._values("ignore_case", "inclusive", "overlap", "first", "clean")
            handlers.append(TextBetween(*markers, to_field="values", **options))
        return [
            *handlers,
            *self._parsing(),
            TitleGenerator(to_field="title", **self._title_options()),
        ]

    @property
    def pipeline(self) -> Any:
        return self._as_pipeline(self._handlers())

    def _document(self) -> Document:
        batch = Batch(self._row_at(self.controls["row"].value))
        reference = columns.item(batch.known_references() or [None], 0)
        return Document(batch.content.at(0) or "", reference)

    def _parsing(self) -> list[Handler]:
        return [Parse(main_content=True)] if self.controls["parse"].value else []

    def _show_title(self) -> str:
        document = self._document()
        self.views["name"].value = markup.inert(
            markup.faint(f"{document.reference or ''} ({self._size:,} rows)")
        )
        request = Request(main_content=True, is_eager=bool(self._parsing()), explains=True)
        parsed = read_one(document.content, request, document.reference)
        return explained(parsed, TitleOptions(**self._title_options()))._repr_html_()

    def _show_values(self) -> str:
        pipeline = self.pipeline
        self.code["Python"].value, self.code["YAML"].value = (
            _as_python(pipeline.handlers),
            pipeline.to_string("yaml"),
        )
        if not (markers := self._markers()):
            return markup.faint("Type a start and an end marker to see what lies between them.")
        document = self._document()
        options = self._values("ignore_case", "inclusive", "overlap", "first")
        values = pipeline.handlers[0](document).metadata.get("values", [])
        return (
            markup.card("Stored", markup.chips(values, markup.GREEN))
            + highlight(document.content, markers[0], markers[1], **options)._repr_html_()
        )

    def _refresh(self, _: object = None) -> None:
        for name, show in (("title", self._show_title), ("values", self._show_values)):
            try:
                self.views[name].value = show()
            except RubricateError as error:
                self.views[name].value = markup.card(
                    "Error", markup.tint(markup.text(error, 600), markup.RED, 0.2)
                )

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return {**self.widget._repr_mimebundle_(**options), "text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"Explorer of {self._size:,} documents (it shows in a running notebook)"


def _as_python(handlers: Sequence[Handler]) -> str:
    def source(value: Any) -> str:
        if not hasattr(value, "settings"):
            return repr(value)
        options = ", ".join(f"{name}={source(item)}" for name, item in value.settings())
        return f"rb.{type(value).__name__}({options})"

    return (
        "pipeline = rb.Pipeline([\n"
        + "".join(f"    {source(step)},\n" for step in handlers)
        + "])\n"
    )
