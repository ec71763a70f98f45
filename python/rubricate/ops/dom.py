"""What CSS selectors pick from markup."""

from typing import Annotated, Any, Self

import pydantic

from .. import _native
from ..base.errors import RubricateError
from ..base.options import FieldName, NeededName, OptionError, Options, cached
from ..base.registry import InFiles
from ..data import columns
from ..data.batch import Batch
from ..data.native import each
from ..data.values import Values


class SelectionOptions(Options):
    selector: NeededName
    to_field: FieldName = None
    extract: str = "text"
    default_value: Annotated[str | None, InFiles(keeps_space=True)] = None
    match_blanks: bool = False
    delete: bool = False
    first: bool = False

    @pydantic.model_validator(mode="after")
    def _compiles(self) -> Self:
        _check("selector", self.model_copy(update={"extract": "text"}))
        _check("extract", self)
        return self


def _check(option: str, selection: SelectionOptions) -> None:
    try:
        _native.Kernel.dom([selection], is_xml=False, keeps_source=False)
    except RubricateError as error:
        raise OptionError(option, str(error)) from None


@cached
def selecting(
    selections: tuple[SelectionOptions, ...], *, is_xml: bool, keeps_source: bool
) -> _native.Kernel:
    return _native.Kernel.dom(selections, is_xml, keeps_source)


class Selected:
    """A kernel's results for some texts of a batch."""

    def __init__(self, kernel: _native.Kernel, texts: Values, batch: Batch) -> None:
        self._texts, references = texts, batch.known_references()
        self._lists = each(
            kernel,
            texts.items,
            texts.by_row(batch.fail),
            hints=[None if references is None else columns.taken(references, texts.rows)],
            keep_going=batch.outcomes.keep_going,
            progress=batch.progress,
        )

    def values(self, place: int) -> Values:
        """Those of the selection at `place`."""
        return self._texts.expanded(columns.element(self._lists, place))

    def changed_texts(self, selections: int) -> Any:
        """What replaces each text. It is missing where the selections changed nothing."""
        return Values.of(columns.element(self._lists, selections)).as_column(len(self._texts.rows))

    def new_texts(self, selections: int) -> Any:
        """Each text as the selections leave it."""
        return columns.either(self.changed_texts(selections), self._texts.items, columns.TEXT)
