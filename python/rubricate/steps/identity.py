"""A hash of a user's function: its code, the user's code that it calls, and the immutable values
that these read. It is the same in every process, wherever the code stands in a file or a notebook.
"""

import dataclasses
import datetime as dt
import dis
import enum
import functools
import hashlib
import importlib.util
import inspect
import numbers
import operator
import re
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from pathlib import Path, PurePath
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any

import pydantic

_TIMES = (dt.date, dt.time, dt.timedelta)
_SCALARS = (NoneType, str, bytes, numbers.Number, range, slice, PurePath, *_TIMES)
_GETTERS = (operator.itemgetter, operator.attrgetter, operator.methodcaller)
_WRAPPED = ("__name__", "__func__", "__wrapped__", "__self__", "pyfunc")
_PARTS: dict[type, tuple[str, ...]] = {
    re.Pattern: ("pattern", "flags"),
    functools.partial: ("func", "args"),
    property: ("fget",),
    functools.cached_property: ("func",),
}
_ATTRIBUTE_LOADS = ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
_LIBRARY_FOLDERS = (Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1])


def code_hash(function: object) -> str:
    """A variable that the code assigns to, such as a counter or a lazy model, does not count."""
    assigned: set[str] = set()
    _Walk(assigned).value(function)
    return hashlib.sha256(ascii(_Walk(assigned).value(function)).encode()).hexdigest()


class _Walk:
    def __init__(self, assigned: set[str]) -> None:
        """It adds to `assigned`, where an attribute has a dot before its name."""
        self._assigned, self._seen = assigned, set[int]()

    def value(self, value: Any) -> object:
        """As plain values. A model, a cache or any other mutable object gives None."""
        kind = type(value)
        if issubclass(kind, enum.Enum):
            return value.name, self.value(kind), self.value(value.value)
        if issubclass(kind, _SCALARS):
            return hex(value) if type(value) is int else repr(value)
        if issubclass(kind, tuple | frozenset):
            items = [ascii(self.value(item)) for item in value]
            return self.value(kind), items if isinstance(value, tuple) else sorted(items)
        if not issubclass(kind, FunctionType | type):
            return self.value(parts) if (parts := _parts(value)) else None
        if kind is type and value.__module__ == "builtins":
            return value.__name__
        if id(value) in self._seen:
            return "as before"
        self._seen.add(id(value))
        if kind is FunctionType and _is_users(value.__code__.co_filename):
            return self._function(value)
        if kind is not FunctionType and _is_users_module(value.__module__):
            names = [name for name, member in vars(value).items() if _counts(name, member)]
            return self.value(value.__bases__), self._named(vars(value), sorted(names), ".", [])
        registered = tuple(vars(value).get("registry", {}).items()) if kind is FunctionType else ()
        return value.__qualname__, self.value((vars(value).get("__wrapped__"), *registered))

    def _function(self, function: FunctionType) -> object:
        code, variables = function.__code__, dict(function.__globals__)
        steps, read = list(_instructions(code)), list(code.co_freevars)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # It has no value yet.
                variables[name] = cell.cell_contents
        for before, (operation, name) in pairwise([("", ""), *steps]):
            if operation == "STORE_GLOBAL" or (operation == "STORE_DEREF" and name in read):
                self._assigned.add(name)
            elif operation == "STORE_ATTR" and not _loads_self(*before):
                self._assigned.add(f".{name}")
            elif operation in ("LOAD_GLOBAL", "LOAD_NAME"):
                read.append(name)
            elif operation == "IMPORT_NAME" and _is_users_module(name):
                with suppress(Exception):  # The call will say what is wrong with it.
                    variables[name] = importlib.import_module(name)
                    read.append(name)
        attributes = [name for operation, name in steps if operation in _ATTRIBUTE_LOADS]
        defaults = function.__defaults__, *(function.__kwdefaults__ or {}).items()
        own = self.value((*steps, code.co_varnames, defaults))
        return own, self._named(variables, read, "", attributes)

    def _named(
        self, owner: Mapping[str, Any], names: list[str], dot: str, used: list[str]
    ) -> object:
        """The values of `names`. Of a user's module, only the attributes that are `used` count."""
        found = {}
        for name in (name for name in names if name in owner and dot + name not in self._assigned):
            if type(value := owner[name]) is ModuleType and _is_users_module(value.__name__):
                others = [other for other in used if other != name]
                found[name] = self._named(vars(value), others, ".", others)
            elif name not in found and (described := self.value(value)) is not None:
                found[name] = described
        return found


def _counts(name: str, member: object) -> bool:
    """Under names with two underscores, Python and libraries keep their own things in a class."""
    return name[:2] != "__" or (callable(member) and "annotate" not in name)


def _loads_self(operation: str, argument: object) -> bool:
    """To assign to an attribute of `self` leaves that of a class or a module as it is."""
    last = argument[-1] if isinstance(argument, tuple) and argument else argument
    return "LOAD_FAST" in operation and last == "self"


def _instructions(code: CodeType) -> Iterator[tuple[str, Any]]:
    """Each with its argument, those of inner functions too, and none that tells its place."""
    steps = list(dis.get_instructions(code))
    for step, after in pairwise([*steps, steps[-1]]):
        argument = code.co_consts[step.arg or 0] if step.opcode in dis.hasconst else step.argval
        if isinstance(argument, CodeType):
            yield from _instructions(argument)
        elif after.argval != "__firstlineno__":
            yield step.opname, argument


def _parts(value: Any) -> tuple[object, ...]:
    """What counts of an object that is no plain value, function or class."""
    kind = type(value)
    if kind in _GETTERS:
        return tuple(value.__reduce__()[:2])
    own = [kind] if _is_users_module(kind.__module__) else []
    for name in _frozen_fields(value) or _PARTS.get(kind, _WRAPPED):
        with suppress(Exception):  # A property may raise anything.
            inspect.getattr_static(value, name)  # A proxy makes up any attribute, without end.
            own.append(getattr(value, name))
    return (*own, *value.keywords.items()) if kind is functools.partial else tuple(own)


def _frozen_fields(value: Any) -> list[str]:
    kind = type(value)
    if issubclass(kind, pydantic.BaseModel) and kind.model_config.get("frozen"):
        return sorted(value.model_fields_set)
    is_frozen = dataclasses.is_dataclass(kind) and "__setattr__" in vars(kind)
    return list(kind.__dataclass_fields__) if is_frozen else []


def _is_users(file: str) -> bool:
    """Whether it is no part of Python, of rubricate or of an installed library."""
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)
    is_pythons = file in ("built-in", "frozen") or file.startswith("<frozen")
    return not (is_installed or is_pythons or any(map(Path(file).is_relative_to, _LIBRARY_FOLDERS)))


def _is_users_module(name: str) -> bool:
    """It imports nothing to find out."""
    package = name.partition(".")[0]
    with suppress(ValueError):  # The module was made without a file.
        if package != "__main__" and (spec := importlib.util.find_spec(package)):
            return _is_users(spec.origin or next(iter(spec.submodule_search_locations or ()), ""))
    return package == "__main__" or package in sys.modules
