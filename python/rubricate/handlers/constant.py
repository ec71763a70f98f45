"""Fields with fixed values."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
import pyarrow as pa
import pydantic

from ..base.options import NeededName, OnSet, OptionError, Options, as_tuple
from ..base.registry import InFiles
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.spelling import spell, typed
from ..data.values import Values
from .base import Handler

_TYPES = ("bool", "int64", "double")


def _as_texts(values: object) -> list[str]:
    return [value if isinstance(value, str) else spell(value) for value in as_tuple(values)]


class Fixed(Options):
    """A field and its values, which are kept as their text."""

    name: NeededName
    values: Annotated[tuple[str, ...], pydantic.BeforeValidator(_as_texts)] = ()
    value_type: Literal["string", "bool", "int64", "double"] = "string"
    """Of a table's column. Values from Python give it."""
    on_set: OnSet = None

    def __init__(self, **options: Any) -> None:
        values = as_tuple(options.get("values"))
        kind = str(typed([v.item() if isinstance(v, np.number) else v for v in values]).type)
        super().__init__(**({"value_type": kind} if kind in _TYPES else {}) | options)

    @pydantic.model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        try:
            self._in_python()
        except pa.ArrowInvalid:
            raise OptionError("values", f"they are not all of type {self.value_type}") from None
        return self

    def _in_python(self) -> list[Any]:
        return list(pa.array(self.values, pa.string()).cast(self.value_type).to_pylist())


class Constant(Handler, name="ConstantTransformer"):
    """Gives every document the same values: a field's name and its value, or a dict of them.

    >>> rb.Constant({"site": "harbour", "tags": ["sea", "boats"]})(rb.Document()).metadata
    {'site': ['harbour'], 'tags': ['sea', 'boats']}
    """

    constants: Annotated[tuple[Fixed, ...], InFiles(item="constant")]
    on_set: OnSet = None

    def __init__(
        self,
        name: str | Mapping[str, Any] | None = None,
        value: Any = None,
        *,
        constants: Sequence[Fixed | Mapping[str, object]] = (),
        **options: Any,
    ) -> None:
        if isinstance(name, Mapping):
            constants = [*(Fixed(name=key, values=name[key]) for key in name), *constants]
        elif name is not None and value is not None:
            constants = [Fixed(name=name, values=value), *constants]
        elif not constants:
            raise OptionError("constants", "give a field's name and its value, or a dict of them")
        Options.__init__(self, constants=constants, **options)

    def settings(self) -> Iterator[tuple[str, Any]]:
        own = dict(super().settings())
        plain = {fixed.name: fixed._in_python() for fixed in self.constants if not fixed.on_set}
        if len(plain) == len(own.pop("constants")):
            yield "name", plain
        else:
            yield "constants", [dict(fixed.settings()) for fixed in self.constants]
        yield from own.items()

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for fixed in self.constants:
            values = Values.repeated(fixed.values, rows)
            if batch.input.assigns and fixed.value_type in _TYPES:
                values = values.cast(fixed.value_type)
            batch.fields.set(
                fixed.name,
                values,
                rows,
                on_set=fixed.on_set or self.on_set,
                single=len(fixed.values) < 2,
            )
