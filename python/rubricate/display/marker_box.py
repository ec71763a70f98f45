"""The controls for one marker in the explorer."""

from typing import Any

from ..base import markup
from ..base.errors import RubricateError
from ..ops.matchers import Marker, TextMatcher, to_matcher


class MarkerBox:
    """A text box, and a check box that makes its text a Python regex.

    A marker that came as a `TextMatcher` keeps its other options while its pattern is edited.
    """

    def __init__(self, widgets: Any, name: str, marker: Marker) -> None:
        self.name = name
        self._given = _as_matcher(name, marker)
        self.text = widgets.Text(
            self._given.pattern or "",
            description=name,
            style={"description_width": "36px"},
            layout={"flex": "1 1 0", "min_width": "0"},
        )
        self.regex = widgets.Checkbox(
            self._given.method == "regex",
            description="regex",
            indent=False,
            layout={"width": "auto"},
        )
        self.widget = widgets.HBox([self.text, self.regex], layout={"flex": "none"})

    def matcher(self) -> TextMatcher | None:
        """None while the box is empty."""
        if not self.text.value:
            return None
        options = dict(self._given.settings()) | {"pattern": self.text.value}
        if self.regex.value and self._given.method != "regex":
            options |= {"method": "regex", "dialect": "python"}
        elif not self.regex.value and self._given.method == "regex":
            del options["method"]
            options.pop("dialect", None)
        try:
            return TextMatcher(**options)
        except RubricateError as error:
            raise RubricateError(f"the {self.name.lower()} marker is not valid: {error}") from None

    def check(self) -> str | None:
        """What is wrong with the marker, if anything. The box is then outlined in red."""
        try:
            self.matcher()
        except RubricateError as error:
            self.text.layout.border = f"1px solid rgb({markup.RED})"
            return str(error)
        self.text.layout.border = None
        return None


def _as_matcher(name: str, marker: Marker) -> TextMatcher:
    try:
        matcher = to_matcher(marker)
    except ValueError as error:
        raise RubricateError(f"{name.lower()}: {error}") from None
    return TextMatcher.model_validate(matcher or {})
