"""The widget for tuning markers and titles by eye."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, get_args

from ..base import markup
from ..base.errors import RubricateError, require
from ..data import columns
from ..data.batch import Batch
from ..data.inputs import TableInput
from ..formats.reading import reader_of
from ..formats.requests import Reading, Request
from ..formats.searching import searchable_in
from ..handlers import Handler, Parse, TextBetween, TitleGenerator
from ..ops.between import PICKS, extracting
from ..ops.matchers import Marker
from ..ops.title import Strategy, TitleOptions
from .explain import explained
from .highlight import highlight
from .marker_box import MarkerBox
from .snapshot import Snapshot

FIELD = "extracted"
"""No frame or row of pandas has an attribute of this name, so `df.extracted` gives the column."""
SEARCH_OPTIONS = ("ignore_case", "inclusive", "overlap", "nearest", "or_end", "strip", *PICKS)
BETWEEN_OPTIONS = (*SEARCH_OPTIONS, "clean")
TITLE_OPTIONS = ("strategy", "title_max_length", "detect_heading")
LONGEST_TITLE = LONGEST_CODE = 10_000
PANEL_HEIGHT = "390px"
"""With the rows above and below, it fits a notebook on a screen 800 pixels high."""
BUSY = "Working…"


class _Row:
    """One document, which is decoded and parsed once however often the controls change."""

    def __init__(self, source: TableInput) -> None:
        self._batch = Batch(source)
        self._parsed: dict[bool, Reading] = {}

    @property
    def reference(self) -> str | None:
        reference: str | None = columns.item(self._batch.known_references() or [None], 0)
        return reference

    @cached_property
    def text(self) -> str:
        """As `TextBetween` sees it."""
        texts = self._batch.texts(self._batch.outcomes.kept, read=searchable_in)
        return columns.item(texts.items, 0) or ""

    def parsed(self, is_eager: bool) -> Reading:
        if is_eager not in self._parsed:
            request = Request(main_content=True, is_eager=is_eager, explains=True)
            reader = reader_of(self._batch, request, None)
            self._parsed[is_eager] = reader.one(self._batch.content.at(0) or "")
        return self._parsed[is_eager]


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
        start: Marker,
        end: Marker,
        as_pipeline: Callable[[Sequence[Handler]], Any],
    ) -> None:
        widgets = require("ipywidgets", "widgets", "ipywidgets")
        first = row_at(0)
        first.column(first.content_name, "content")
        if not size:
            raise RubricateError("the frame has no rows to explore; load some documents first")
        self._size, self._row_at, self._as_pipeline = size, row_at, as_pipeline
        self._row = _Row(first)
        self._columns = _column_options(first)
        self._snapshot = Snapshot()
        self._markers = MarkerBox(widgets, "Start", start), MarkerBox(widgets, "End", end)
        self.controls = _controls(widgets, size, self._markers)
        self.views = {name: widgets.HTML() for name in ("name", "status", "values", "title")}
        self.code = {
            name: widgets.Textarea(rows=6, layout={"width": "99%"}) for name in ("Python", "YAML")
        }
        self.widget = self._laid_out(widgets)
        for name, control in self.controls.items():
            control.observe(partial(self._changed, name), "value")
        self._refresh("name", "values", "title")

    def _laid_out(self, widgets: Any) -> Any:
        """The row at the top, markers on the left, the title on the right, and the code below."""

        def line(*names: str) -> Any:
            layout = {"flex_flow": "row wrap", "flex": "none"}
            return widgets.HBox([self.controls[name] for name in names], layout=layout)

        def panel(view: str, *lines: Any) -> Any:
            result = widgets.VBox([self.views[view]], layout={"flex": "1 1 0"})
            self.views[view].layout.flex = "none"
            layout = {"flex": "1 1 360px", "height": PANEL_HEIGHT, "margin": "0 4px"}
            return widgets.VBox([*lines, result], layout=layout)

        # Its room is kept, or the line would wrap anew at each key.
        self.views["status"].layout.width = "84px"
        self.views["name"].layout.flex = "1 1 320px"
        self.views["name"].layout.min_width = "0"
        buttons = self._button(widgets, "Previous", -1), self._button(widgets, "Next", 1)
        top = [*buttons, self.controls["row"], self.views["name"], self.views["status"]]
        panels = [
            panel("values", *(box.widget for box in self._markers), line(*BETWEEN_OPTIONS)),
            panel("title", line("strategy", "title_max_length"), line("detect_heading", "parse")),
        ]
        wrapping = {"flex_flow": "row wrap"}
        return self._snapshot.box(
            widgets,
            widgets.HBox(top, layout=wrapping),
            widgets.HBox(panels, layout=wrapping),
            widgets.Tab(list(self.code.values()), titles=list(self.code)),
        )

    def _button(self, widgets: Any, label: str, step: int) -> Any:
        def move(_: object) -> None:
            self.controls["row"].value += step

        button = widgets.Button(description=label, layout={"width": "90px"})
        button.on_click(move)
        return button

    def _options(self, names: Sequence[str]) -> dict[str, Any]:
        return {name: self.controls[name].value for name in names}

    def _text_between(self) -> TextBetween | None:
        start, end = (box.matcher() for box in self._markers)
        if start is None or (end is None and not self.controls["or_end"].value):
            return None
        return TextBetween(start, end, to_field=FIELD, **self._options(BETWEEN_OPTIONS))

    @property
    def pipeline(self) -> Any:
        handlers: list[Handler] = []
        if between := self._text_between():
            handlers.append(between)
        if self.controls["parse"].value:
            handlers.append(Parse(main_content=True))
        handlers.append(TitleGenerator(to_field="title", **self._options(TITLE_OPTIONS)))
        return self._as_pipeline(handlers)

    def _changed(self, control: str, _: object) -> None:
        if control == "row":
            self._row = _Row(self._row_at(self.controls["row"].value))
            self._refresh("name", "values", "title")
        elif control in (*TITLE_OPTIONS, "parse"):
            self._refresh("title")
        else:
            if control in PICKS and self.controls[control].value:
                for other in PICKS:
                    self.controls[other].value = other == control
            self._refresh("values")

    def _refresh(self, *views: str) -> None:
        html_of = {"name": self._name_html, "values": self._values_html, "title": self._title_html}
        self.views["status"].value = markup.tint(BUSY, markup.AMBER, style="padding:2px 8px")
        try:
            self._show_code()
            for view in views:
                try:
                    self.views[view].value = html_of[view]()
                except RubricateError as error:
                    self.views[view].value = _error_html(error)
            self._snapshot.update(self)
        finally:
            self.views["status"].value = ""

    def _show_code(self) -> None:
        """While a marker is wrong there is no code, so that none is copied by mistake."""
        if faults := self._faults():
            for area in self.code.values():
                area.value, area.placeholder = "", f"No code, as {faults[0]}"
            return
        pipeline = self.pipeline
        python, yaml = _as_python(pipeline.handlers), pipeline.to_string("yaml")
        if self._columns:
            python += f"enriched = df.rb.enrich(pipeline, {self._columns})\n"
            yaml = f"# Run it with {self._columns}\n{yaml}"
        self.code["Python"].value, self.code["YAML"].value = python, yaml

    def _faults(self) -> list[str]:
        return [fault for box in self._markers if (fault := box.check())]

    def _name_html(self) -> str:
        reference = markup.text(self._row.reference or "")
        return markup.inert(
            f"{markup.faint(f'of {self._size:,} rows')}&ensp;<bdi>{reference}</bdi>",
            "line-height:1.4;padding:5px 0;overflow-wrap:anywhere",
        )

    def _title_html(self) -> str:
        parsed = self._row.parsed(is_eager=self.controls["parse"].value)
        return explained(parsed, TitleOptions(**self._options(TITLE_OPTIONS)))._repr_html_()

    def _values_html(self) -> str:
        if faults := self._faults():
            return "".join(map(_error_html, faults))
        if not (between := self._text_between()):
            return markup.faint(
                "Type a start and an end marker, or tick “or end”, to see the values."
            )
        pair, text = between.operations[0], self._row.text
        options = self._options(SEARCH_OPTIONS)
        html = highlight(text, pair.start_matcher, pair.end_matcher, **options)._repr_html_()
        if pair.clean:
            cleaned = extracting(pair).one(text, spans=False)
            return markup.card("Cleaned", markup.chips(cleaned, markup.GREEN)) + html
        return html

    def _ipython_display_(self) -> None:
        self._snapshot.display(self.widget, self)

    def _repr_html_(self) -> str:
        """What it shows at present, without the controls."""
        row = markup.faint(f"Row {self.controls['row'].value:,} of {self._size:,}")
        return markup.card(
            "Explorer",
            markup.line(f"{row}&ensp;<bdi>{markup.text(self._row.reference or '')}</bdi>"),
            markup.side_by_side(self.views["values"].value, self.views["title"].value),
            markup.line(markup.code(self.code["Python"].value, LONGEST_CODE)),
            note="as it was left; run the cell to get the controls",
        )

    def __repr__(self) -> str:
        return f"Explorer of {self._size:,} documents (it shows in a running notebook)"


def _controls(widgets: Any, size: int, markers: Sequence[MarkerBox]) -> dict[str, Any]:
    """By the option that each sets."""

    def check(label: str, value: bool = False) -> Any:
        layout = {"width": "auto", "margin": "2px 10px 2px 2px"}
        return widgets.Checkbox(value, description=label, indent=False, layout=layout)

    def labelled(label: str, width: int) -> dict[str, Any]:
        style, layout = {"description_width": "initial"}, {"width": f"{width}px"}
        return {"description": label, "style": style, "layout": layout}

    number = partial(widgets.BoundedIntText, continuous_update=True)
    defaults, (start, end) = TitleOptions(), markers
    return {
        "row": number(0, min=0, max=size - 1, **labelled("Row", 120)),
        "start": start.text,
        "start_regex": start.regex,
        "end": end.text,
        "end_regex": end.regex,
        **{name: check(name.replace("_", " ")) for name in BETWEEN_OPTIONS},
        "strategy": widgets.Dropdown(
            options=get_args(Strategy), value=defaults.strategy, **labelled("Strategy", 180)
        ),
        "title_max_length": number(
            defaults.title_max_length, min=1, max=LONGEST_TITLE, **labelled("Max length", 170)
        ),
        "detect_heading": check("detect heading"),
        "parse": check("parse pages and files", True),
    }


def _error_html(error: object) -> str:
    return markup.card("Error", markup.tint(markup.text(error, 600), markup.RED, 0.2))


def _column_options(source: TableInput) -> str:
    """As arguments of `enrich`. A pipeline does not hold them."""
    names = {"content": source.content_name, "reference": source.reference_name}
    return ", ".join(f"{option}={name!r}" for option, name in names.items() if name != option)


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
