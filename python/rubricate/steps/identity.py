"""A hash that changes when a user's function, or anything that it reads, does.

It is the same in every process, wherever the code stands in a file or a notebook.
"""

import collections
import contextlib
import copyreg
import dis
import functools
import gc
import hashlib
import inspect
import io
import itertools
import json
import random
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, cast

from . import bytecode, libraries

MAX_DEPTH = 80
"""Objects nested deeper count by their type, which keeps the walk within Python's stack."""
_PICKLE_PROTOCOL = 4
_OF_THE_PROCESS = (io.IOBase, weakref.WeakKeyDictionary)
"""Streams, and the caches that libraries keep by object, count by their type."""
_SHARED_RANDOM = cast(MethodType, random.choice).__self__
"""Behind the functions of `random`. Each process seeds it anew."""
_MODEL_FIELDS = ("__pydantic_fields__", "__private_attributes__")
"""Where pydantic moves the defaults of a class."""
_CALL_FLAGS = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS
_MISSING = object()

_before_run: dict[str, object] = {}
"""The identity that a pipeline began a run with, by the one that the run left it with."""


def code_hash(value: object) -> str:
    """Of a function, a class or any other object, with all that it can reach."""
    return _Walk().digest(value).hex()


@contextlib.contextmanager
def for_run(identify: Callable[[], object]) -> Iterator[object]:
    """The identity of a pipeline, in which what its own runs have changed does not count.

    A function may fill a cache or a log, and must still be able to resume. This goes by the whole
    pipeline, not by the object: a table that one pipeline fills is new input for another.
    """
    found = identify()
    identity = _before_run.get(json.dumps(found), found)
    try:
        yield identity
    finally:
        if (left := identify()) != found:
            _before_run[json.dumps(left)] = identity


def _closure(function: FunctionType) -> dict[str, Any]:
    """The cells, by name."""
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


def _content(cell: Any) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return _MISSING


def _is_own(function: FunctionType) -> bool:
    # Not `__module__`, which a decorator copies from the function that it wraps.
    return libraries.version_of(function.__globals__.get("__name__")) is None


def _attribute(owner: object, name: str) -> object:
    """Looks it up without running a property."""
    return inspect.getattr_static(owner, name, _MISSING)


class _Walk:
    def __init__(self) -> None:
        self._depth = 0
        self._seen: dict[int, tuple[object, bytes]] = {}

    def digest(self, value: Any) -> bytes:
        kind = type(value)
        if kind is str:
            return _hashed(b"str", value.encode(errors="surrogatepass"))
        if kind is bytes:
            return _hashed(b"bytes", value)
        if kind is int:
            return _hashed(b"int", hex(value).encode())
        if value is None or kind in (bool, float, complex):
            return _hashed(b"plain", repr(value).encode())
        if id(value) not in self._seen:
            self._seen[id(value)] = value, _hashed(b"cycle")
            self._seen[id(value)] = value, self._composite(value)
        return self._seen[id(value)][1]

    def _composite(self, value: object) -> bytes:
        digests = [type(value).__qualname__.encode()]
        if self._depth < MAX_DEPTH:
            self._depth += 1
            # Any object can be here, such as a lock or a proxy. It counts as far as it can be read.
            with contextlib.suppress(Exception):
                for part in self._parts(value):
                    digests.append(self.digest(part))
            self._depth -= 1
        return _hashed(*digests)

    def _parts(self, value: Any) -> Iterable[object]:
        if type(value) in (list, tuple):
            return list(value)
        if type(value) in (set, frozenset):
            return sorted(map(self.digest, value))
        if type(value) is dict:
            return list(value.items())
        if isinstance(value, CodeType):
            return _code_parts(value)
        if isinstance(value, FunctionType):
            return self._function_parts(value)
        if isinstance(value, MethodType):
            return value.__func__, value.__self__
        if isinstance(value, property):
            return value.fget, value.fset
        if isinstance(value, functools.cached_property):
            return [value.func]
        if isinstance(value, ModuleType):
            version = libraries.version_of(value.__name__)
            return value.__name__, _namespace(vars(value)) if version is None else version
        if isinstance(value, type):
            return self._class_parts(value)
        return self._object_parts(value)

    def _function_parts(self, function: FunctionType) -> Iterator[object]:
        code, module = function.__code__, function.__globals__.get("__name__")
        if _is_own(function):
            yield code
            yield from self._globals_read(function)
            yield from map(_imported, bytecode.imports(code))
        else:
            yield module, code.co_qualname, libraries.version_of(module)
            if "<locals>" not in code.co_qualname:
                return
        yield function.__defaults__, function.__kwdefaults__, vars(function)
        for name, cell in _closure(function).items():
            yield name, _content(cell)
        # It decides whether a column holds lists.
        yield str(function.__annotations__.get("return"))

    def _globals_read(self, function: FunctionType) -> Iterator[object]:
        for path in bytecode.globals_read(function.__code__):
            # Of a user's module, only what is read counts.
            names = function.__globals__
            for name in path:
                value = names.get(name)
                if not isinstance(value, ModuleType) or libraries.version_of(value.__name__):
                    break
                names = vars(value)
            yield value

    def _class_parts(self, kind: type) -> Iterator[object]:
        yield kind.__qualname__
        if (version := libraries.version_of(kind.__module__)) is not None:
            yield kind.__module__, version
        else:
            yield kind.__bases__
            yield _namespace(vars(kind))

    def _object_parts(self, value: Any) -> Iterator[object]:
        yield type(value)
        if isinstance(value, _OF_THE_PROCESS) or value is _SHARED_RANDOM:
            return
        if _attribute(value, "__wrapped__") is not _MISSING:  # As from `functools.cache`.
            yield value.__wrapped__
        if isinstance(value, set | frozenset):
            yield sorted(map(self.digest, value))
        elif libraries.version_of(type(value).__module__) is None and hasattr(value, "__dict__"):
            # Field by field, so that a lock or a counter among them does not hide the others.
            yield _fields(value)
            if isinstance(value, dict | list | tuple | collections.deque | str | int | float):
                yield list(value.items()) if isinstance(value, dict) else _reduced(value)[1::2]
        else:
            yield from _state(value)


def _namespace(names: Mapping[str, object]) -> list[object]:
    """Without what Python and libraries keep in a class or module for themselves."""
    return [
        (name, value)
        for name, value in sorted(names.items())
        if not name.startswith("__") or callable(value) or name in _MODEL_FIELDS
    ]


def _fields(value: object) -> list[object]:
    state: Any = object.__getstate__(value)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, None)
    fields = {**(in_dict or {}), **(in_slots or {})}
    return [(name, fields[name]) for name in sorted(fields)]


def _hashed(*pieces: bytes) -> bytes:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.digest()


def _code_parts(code: CodeType) -> Iterator[object]:
    """All but the code's name, docstring and place."""
    yield code.co_argcount, code.co_kwonlyargcount, code.co_flags & _CALL_FLAGS
    yield code.co_varnames, code.co_exceptiontable
    steps = list(dis.get_instructions(code))
    for step, after in zip(steps, [*steps[1:], steps[-1]], strict=True):
        if step.opcode not in dis.hasconst:
            yield step.opname, step.arg, step.argval
        elif after.argval != "__firstlineno__":
            yield step.opname, code.co_consts[step.arg or 0]


def _imported(module: str) -> object:
    """A module that a function imports when it is called, and so may not be loaded yet."""
    if (version := libraries.version_of(module)) is not None:
        return version
    package, *inner = module.split(".")
    if (top := libraries.origin(package)) is None:
        return None
    if inner:
        top = (top if top.is_dir() else top.parent).joinpath(*inner)
    files = (top.with_suffix(".py"), top / "__init__.py")
    return [file.read_bytes() for file in files if file.is_file()]


def _state(value: object) -> list[object]:
    """What pickle would store, or else the objects that `value` holds, as a view of a dict does."""
    if isinstance(value, itertools.count):
        return [repr(value)]
    if type(value).__module__ != "itertools":  # Pickling those is deprecated.
        with contextlib.suppress(Exception):
            return _reduced(value)
    return gc.get_referents(value)


def _reduced(value: object) -> list[object]:
    """What pickle would store."""
    reducer = copyreg.dispatch_table.get(type(value))
    reduced: Any = reducer(value) if reducer else value.__reduce_ex__(_PICKLE_PROTOCOL)
    if isinstance(reduced, str):
        module = getattr(value, "__module__", None)
        return [reduced, libraries.version_of(module) if module else None]
    # The fourth and fifth parts are iterators over the items of a list and of a dict.
    return [*reduced[:3], *(list(items or ()) for items in reduced[3:5])]
