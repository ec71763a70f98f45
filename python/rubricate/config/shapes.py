"""What the registries and the options' annotations say about the shape of a configuration."""

import functools
import types
import typing
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic.fields import FieldInfo

from ..base.options import Options
from ..base.registry import InFiles, Registered, in_files, key_of
from ..handlers import Handler

HANDLER_KEY = "handler"
"""The key of a step that has a class."""


@dataclass(frozen=True)
class Option:
    name: str
    key: str
    """What files call it."""
    field: FieldInfo
    spelling: InFiles
    is_list: bool
    model: type[Options] | None
    """The class of the value, or of each item. None for text, numbers and flags."""

    def holds(self, family: type[Options]) -> bool:
        return self.model is not None and issubclass(self.model, family)


@functools.cache
def options_of(kind: type[Options]) -> list[Option]:
    options = (_option(kind, name, field) for name, field in kind.model_fields.items())
    return [option for option in options if not option.spelling.is_absent]


def _option(kind: type[Options], name: str, field: FieldInfo) -> Option:
    held = _bare(field.annotation)
    is_list = typing.get_origin(held) is tuple
    if is_list:
        held = _bare(typing.get_args(held)[0])
    model = held if isinstance(held, type) and issubclass(held, Options) else None
    return Option(name, key_of(kind, name), field, in_files(kind, name), is_list, model)


def _bare(annotation: Any) -> Any:
    """Without `Annotated` and `| None`."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        return _bare(arguments[0])
    if origin in (typing.Union, types.UnionType):
        others = [argument for argument in arguments if argument is not types.NoneType]
        if len(others) == 1:
            return _bare(others[0])
    return annotation


def by_class(family: type[Registered]) -> dict[str, Any]:
    """The handlers or conditions that a file names in `class`."""
    return {name: kind for name, kind in family.registry.items() if not kind.is_key}


def by_key(family: type[Registered]) -> dict[str, Any]:
    """Those whose name is the key above their options."""
    return {name: kind for name, kind in family.registry.items() if kind.is_key}


def step_keys() -> tuple[str, ...]:
    return HANDLER_KEY, *by_key(Handler)
