"""Fields with fixed values."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import pydantic

from ..base.options import NeededName, OnSet, OptionError, Options, as_tuple
from ..base.registry import InFiles
from ..data.batch import Batch
from ..data.columns import Mask
from ..data.spelling import spell
from ..data.values import Values
from .base import Handler


def _as_texts(values: object) -> list[str]:
    return [value if isinstance(value, str) else spell(value) for value in as_tuple(values)]


class Fixed(Options):
    """A field and its values."""

    name: NeededName
    values: Annotated[tuple[str, ...], pydantic.BeforeValidator(_as_texts)] = ()
    on_set: OnSet = None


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
        plain = {fixed.name: list(fixed.values) for fixed in self.constants if not fixed.on_set}
        if len(plain) == len(own.pop("constants")):
            yield "name", plain
        else:
            yield "constants", [dict(fixed.settings()) for fixed in self.constants]
        yield from own.items()

    def _apply(self, batch: Batch, rows: Mask) -> None:
        for fixed in self.constants:
            batch.fields.set(
                fixed.name,
                Values.repeated(fixed.values, rows),
                rows,
                on_set=fixed.on_set or self.on_set,
                single=len(fixed.values) < 2,
            )
