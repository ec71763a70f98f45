"""A hash that changes when a user's function, or anything that it reads, does.

It is the same in every process, wherever the code stands in a file or a notebook.
"""

import contextlib
import copyreg
import dis
import functools
import hashlib
import inspect
import io
import queue
import random
import weakref
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, MutableSequence, MutableSet
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from . import bytecode, libraries
from .bytecode import Effect, Use

MAX_DEPTH = 80
"""Objects nested deeper count by their type, which keeps the walk within Python's stack."""
_PICKLE_PROTOCOL = 4
_CHANGED_BY_USE = (Iterator, io.IOBase, random.Random, weakref.WeakKeyDictionary)
_CONTAINERS = (MutableSequence, MutableSet, MutableMapping, queue.Queue)
_CALL_FLAGS = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS
_MISSING = object()


def code_hash(value: object) -> str:
    """Of a function, a class or any other object, with all that it can reach."""
    scratch = _Scratch()
    digest = _Walk(scratch).digest(value)
    if scratch.found_any():  # The first walk may have met a log before the code that fills it.
        digest = _Walk(scratch).digest(value)
    return digest.hex()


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


class _Scratch:
    """What the code itself changes as it runs, such as a call log or a cache.

    That does not count, or a function would be another one after each call.
    """

    def __init__(self) -> None:
        # By id. Holding each object keeps its id from being used again.
        self._mutated: dict[int, object] = {}
        self._rebound: dict[tuple[int, str], object] = {}
        self._studied: dict[tuple[int, ...], object] = {}

    def found_any(self) -> bool:
        return bool(self._mutated or self._rebound)

    def is_mutated(self, value: object) -> bool:
        return id(value) in self._mutated

    def is_rebound(self, holder: object, name: str) -> bool:
        return (id(holder), name) in self._rebound

    def study(self, call: Any, *args: object, **keywords: object) -> None:
        """Notes what `call` changes, given the arguments that are known."""
        if isinstance(call, functools.partial):
            self.study(call.func, *call.args, *args, **{**call.keywords, **keywords})
        elif isinstance(call, MethodType):
            self.study(call.__func__, call.__self__, *args, **keywords)
        elif isinstance(call, FunctionType):
            self._study_function(call, args, keywords)
        elif isinstance(method := _attribute(type(call), "__call__"), FunctionType):
            self._study_function(method, (call, *args), keywords)

    def _study_function(
        self, function: FunctionType, args: tuple[object, ...], keywords: dict[str, object]
    ) -> None:
        call = (id(function), *map(id, args), *map(id, keywords.values()))
        if call in self._studied or not _is_own(function):
            return
        self._studied[call] = function, args, keywords
        bound = inspect.signature(function, follow_wrapped=False).bind_partial(*args, **keywords)
        bound.apply_defaults()
        cells = _closure(function)
        for use in bytecode.uses(function.__code__):
            name = use.path[0]
            if use.is_global:
                self._note(use, function.__globals__, function.__globals__.get(name, _MISSING))
            elif name in cells:
                self._note(use, cells[name], _content(cells[name]))
            elif name in bound.arguments:
                self._note(use, None, bound.arguments[name])

    def _note(self, use: Use, holder: object, value: object) -> None:
        """`holder` has `value` under the first name of the use's path."""
        for name in use.path[1:]:
            holder, value = value, _attribute(value, name)
        if use.effect is Effect.REBINDS:
            holder = vars(holder) if isinstance(holder, ModuleType) else holder
            self._rebound[id(holder), use.path[-1]] = holder
        elif len(use.path) == 1 or holder is _MISSING or isinstance(holder, ModuleType):
            return
        elif isinstance(value, FunctionType) and _is_own(value):
            self.study(value, holder)
        elif use.effect is Effect.MUTATES and isinstance(holder, _CONTAINERS):
            if type(holder) is dict and isinstance(use.key, str):  # Its other entries still count.
                self._rebound[id(holder), use.key] = holder
            else:
                self._mutated[id(holder)] = holder


class _Walk:
    def __init__(self, scratch: _Scratch) -> None:
        self._scratch, self._depth = scratch, 0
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
        if self._depth < MAX_DEPTH and not self._scratch.is_mutated(value):
            self._depth += 1
            # Any object can be here, such as a lock or a proxy. It counts as far as it can be read.
            with contextlib.suppress(Exception):
                self._scratch.study(value)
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
            return (item for item in value.items() if not self._scratch.is_rebound(value, item[0]))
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
            return value.__name__, self._namespace(vars(value)) if version is None else version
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
            yield getattr(function, "__wrapped__", None)
        yield function.__defaults__, function.__kwdefaults__
        for name, cell in _closure(function).items():
            if not self._scratch.is_rebound(cell, name):
                yield name, _content(cell)
        # It decides whether a column holds lists.
        yield str(function.__annotations__.get("return"))

    def _globals_read(self, function: FunctionType) -> Iterator[object]:
        for use in bytecode.uses(function.__code__):
            if not use.is_global:
                continue
            # Of a user's module, only what is read counts.
            names = function.__globals__
            for name in use.path:
                value = None if self._scratch.is_rebound(names, name) else names.get(name)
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
            yield self._namespace(vars(kind), kind)

    def _namespace(self, names: Mapping[str, object], holder: object = None) -> list[object]:
        """Without what Python and libraries keep in a class or module for themselves."""
        return [
            (name, value)
            for name, value in sorted(names.items())
            if (not name.startswith("__") or isinstance(value, FunctionType))
            and not self._scratch.is_rebound(holder or names, name)
        ]

    def _object_parts(self, value: Any) -> Iterator[object]:
        yield type(value)
        if isinstance(value, _CHANGED_BY_USE):
            return
        if _attribute(value, "__wrapped__") is not _MISSING:  # As from `functools.cache`.
            yield value.__wrapped__
        if isinstance(value, set | frozenset):
            yield sorted(map(self.digest, value))
        elif libraries.version_of(type(value).__module__) is None and hasattr(value, "__dict__"):
            # Field by field, so that a lock or a counter among them does not hide the others.
            yield self._fields(value)
            if isinstance(value, dict | list | tuple | str | int | float):
                yield list(value.items()) if isinstance(value, dict) else _reduced(value)[1::2]
        else:
            yield from _reduced(value)

    def _fields(self, value: object) -> list[object]:
        state: Any = object.__getstate__(value)
        in_dict, in_slots = state if isinstance(state, tuple) else (state, None)
        fields = {**(in_dict or {}), **(in_slots or {})}
        return [
            (name, fields[name])
            for name in sorted(fields)
            if not self._scratch.is_rebound(value, name)
            and not isinstance(_attribute(type(value), name), functools.cached_property)
        ]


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


def _reduced(value: object) -> list[object]:
    """What pickle would store."""
    reducer = copyreg.dispatch_table.get(type(value))
    reduced: Any = reducer(value) if reducer else value.__reduce_ex__(_PICKLE_PROTOCOL)
    if isinstance(reduced, str):
        module = getattr(value, "__module__", None)
        return [reduced, libraries.version_of(module) if module else None]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]
