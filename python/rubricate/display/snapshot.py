"""A still copy of a widget, which takes its place in a reopened notebook.

A notebook saves only a widget's identifier, and Jupyter shows "model not found" for it even if the
output has HTML too. So the copy is a second output, and each of the two has a rule that hides the
other: the widget's applies while the widget lives, and the copy's when it does not.
"""

from typing import Any
from uuid import uuid4

from ..base.errors import require

LIVE, STILL = "rubricate-live", "rubricate-still"
_OUTPUT = ".jp-OutputArea-child"
_HIDE_DEAD_WIDGET = f"{_OUTPUT}:has(+ {_OUTPUT} .{STILL}):not(:has(.{LIVE})) {{display:none}}"


def _ipython() -> Any:
    return require("IPython.display", "widgets", "ipywidgets")


class Snapshot:
    def __init__(self) -> None:
        self._id, self._is_shown = f"rubricate-{uuid4().hex}", False

    def box(self, widgets: Any, *children: Any) -> Any:
        """The outermost widget."""
        rule = f"<style>.{self._id} {{display:none}}</style>"
        box = widgets.VBox([*children, widgets.HTML(rule, layout={"display": "none"})])
        return box.add_class(LIVE)

    def display(self, widget: Any, view: Any) -> None:
        display = _ipython().display
        display({**widget._repr_mimebundle_(), "text/plain": ""}, raw=True)
        display(self._bundle(view), raw=True, display_id=self._id)
        self._is_shown = True

    def update(self, view: Any) -> None:
        if self._is_shown:
            _ipython().update_display(self._bundle(view), raw=True, display_id=self._id)

    def _bundle(self, view: Any) -> dict[str, str]:
        html = f'<div class="{STILL} {self._id}" style="width:100%">{view._repr_html_()}</div>'
        return {"text/html": f"<style>{_HIDE_DEAD_WIDGET}</style>{html}", "text/plain": repr(view)}
