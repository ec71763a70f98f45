"""The time of processing."""

import datetime as dt
from typing import Annotated, Any, Self

import pydantic

from ..base.errors import RubricateError
from ..base.options import NeededName, OnSet, OptionError, Options
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.values import Values
from ..ops.dates import formatted, has_names
from .base import Handler

DEFAULT_FIELD = "document.importedDate"


def _usable(pattern: str | None) -> str | None:
    try:
        formatted(dt.datetime.now(dt.UTC), pattern or "")
    except RubricateError as error:
        raise ValueError(str(error)) from None
    return pattern or None


class CurrentDate(Handler, name="CurrentDateTransformer"):
    """Stores the present time, as milliseconds since 1970 or in a Java `format` such as
    "yyyy-MM-dd'T'HH:mm:ssZ". It is in UTC, unless `local_time`.

    >>> len(rb.CurrentDate("day", format="yyyy-MM-dd")(rb.Document()).metadata["day"][0])
    10
    """

    to_field: NeededName = DEFAULT_FIELD
    format: Annotated[str | None, pydantic.AfterValidator(_usable)] = None
    locale: str | None = None
    """Of names, which are English, so another is refused where the format has any."""
    local_time: bool = False
    on_set: OnSet = None

    def __init__(self, to_field: str = DEFAULT_FIELD, **options: Any) -> None:
        Options.__init__(self, to_field=to_field, **options)

    @pydantic.model_validator(mode="after")
    def _has_its_names(self) -> Self:
        is_english = (self.locale or "en").lower().startswith("en")
        if not is_english and has_names(self.format or ""):
            raise OptionError("locale", "months and days have English names only; use numbers")
        return self

    def _apply(self, batch: Batch, rows: Mask) -> None:
        now = dt.datetime.now(dt.UTC)
        if self.format is None:
            text = str(int(now.timestamp() * 1000))
        else:
            text = formatted(now.astimezone() if self.local_time else now, self.format)
        values = Values.repeated([text], rows)
        batch.fields.set(self.to_field, values, rows, on_set=self.on_set, single=True)
