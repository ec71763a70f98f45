"""Writes python/rubricate/__init__.pyi, so that type checkers see the options and the results.

Run it after a change to a public name, an option or a docstring: `python scripts/stubs.py`.
"""

import ast
import collections.abc
import inspect
import pathlib
import subprocess
import sys
import types
import typing
from inspect import Parameter

import rubricate as rb
from rubricate.base.options import Length, Options
from rubricate.ops.between import PICKS

PACKAGE = pathlib.Path(rb.__file__).parent
HEAD = """\
# Written by scripts/stubs.py. Do not edit.
# mypy: disable-error-code="misc, overload-overlap, override"
import os
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Sized
from pathlib import PurePath
from types import EllipsisType
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack, overload

import pandas as pd

from . import _public
{exports}

_Content: TypeAlias = str | bytes | PurePath
_Marker: TypeAlias = str | re.Pattern[str] | TextMatcher
_Path: TypeAlias = str | os.PathLike[str]
_Table = TypeVar("_Table")
"""
SPAN = "tuple[int, int]"
RESULTS = {
    "title": "str | None",
    "plain_text": "str | None",
    "markdown": "str | None",
    "sentences": "list[str]",
    "sentence_spans": f"list[{SPAN}]",
    "passages": "list[Passage] | None",
    "between": "list[str]",
}
"""Of the text functions, for one document."""
RESULTS_BY_FLAGS = {
    "between": {
        **{(pick, "spans"): f"{SPAN} | None" for pick in PICKS},
        **{(pick,): "str | None" for pick in PICKS},
        ("spans",): f"list[{SPAN}]",
    }
}
TAKEN_AS = {
    "TextMatcher": "_Marker",
    "StoredModel": "TitleModel | _Path",
    "Expression": "_Marker | Mapping[str, Any]",
    "Condition": "Condition",
    "Pattern": "re.Pattern[str]",
    "PathLike": "os.PathLike[str]",
    "DataFrame": "pd.DataFrame",
    "NoneType": "None",
    "ellipsis": "EllipsisType",
}
"""Types whose options take more than they hold, or that have another name here."""
AS_THEY_ARE = ("Handler",)
"""Base classes. A class of their name in the stub would be no base of the real ones."""


def spelt(annotation):
    """What an option of this type takes, as source."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if isinstance(annotation, str):
        return annotation
    if origin is typing.Annotated:
        return spelt(arguments[0])
    if origin is typing.Literal:
        return f"Literal[{', '.join(map(repr, arguments))}]"
    if origin in (typing.Union, types.UnionType):
        names = sorted(set(map(spelt, arguments)), key=lambda name: (name == "None", name))
        covered = ("str", "re.Pattern[str]") if "_Marker" in names else ()
        return " | ".join(name for name in names if name not in covered)
    if origin is tuple:
        return f"{spelt(arguments[0])} | Iterable[{spelt(arguments[0])}]"
    if origin is collections.abc.Callable:
        return f"Callable[..., {spelt(arguments[1])}]"
    name = getattr(origin or annotation, "__name__", "None")
    if name in TAKEN_AS:
        return TAKEN_AS[name]
    if isinstance(annotation, type) and issubclass(annotation, Options) and name not in rb.__all__:
        return "Mapping[str, Any]"
    return f"{name}[{', '.join(map(spelt, arguments))}]" if arguments else name


def type_of(parameter, model=None):
    field = model and model.model_fields.get(parameter.name)
    if field and typing.get_args(Length)[-1] in field.metadata:
        return "int | None"
    return spelt(parameter.annotation)


def declared(parameter, annotation):
    is_plain = isinstance(parameter.default, str | int | None)
    default = repr(parameter.default) if is_plain else "..."
    star = "*" if parameter.kind == Parameter.VAR_POSITIONAL else ""
    ending = "" if parameter.default is Parameter.empty else f" = {default}"
    return f"{star}{parameter.name}: {annotation}{ending}"


def listed(parameters, annotations):
    """The parameters, with a star before the first that needs its keyword."""
    parts, has_star = [], False
    for parameter in parameters:
        if parameter.kind == Parameter.KEYWORD_ONLY and not has_star:
            parts.append("*")
        has_star |= parameter.kind in (Parameter.KEYWORD_ONLY, Parameter.VAR_POSITIONAL)
        parts.append(declared(parameter, annotations[parameter.name]))
    return parts


def docstring(thing, indent="    "):
    """Editors show it. Its examples are left to `help`."""
    prose = inspect.getdoc(thing).partition("\n\n>>>")[0].replace("\\", "\\\\")
    lines = f'"""{prose}\n"""'.splitlines()
    return "\n".join(indent + line if line else "" for line in lines)


def parameters_of(thing):
    """Each with its type."""
    parameters = list(inspect.signature(thing).parameters.values())
    model = getattr(thing, "_takes", None)
    return parameters, {one.name: type_of(one, model) for one in parameters}


def function(name, result=None, **annotations):
    thing = getattr(rb, name)
    parameters, own = parameters_of(thing)
    result = result or spelt(inspect.signature(thing).return_annotation)
    parts = ", ".join(listed(parameters, own | annotations))
    return f"def {name}({parts}) -> {result}:\n{docstring(thing)}\n"


def text_function(name):
    """An overload for each kind of input, and for each set of flags that changes the result."""
    thing, by_flags = getattr(rb, name), RESULTS_BY_FLAGS.get(name, {})
    parameters, annotations = parameters_of(thing)
    deciding = {flag for flags in by_flags for flag in flags}
    shared = [p for p in parameters if p.kind == p.KEYWORD_ONLY and p.name not in deciding]
    keywords = f"_{name.title().replace('_', '')}Keywords"
    lines = [f"class {keywords}(TypedDict, total=False):"]
    lines += [f"    {one.name}: {annotations[one.name]}" for one in shared]
    own = [parameter for parameter in parameters if parameter not in shared]

    def overload(given, result, flags=None, body=" ..."):
        chosen = own if flags is None else with_flags(own, deciding, flags)
        types = annotations | {own[0].name: given}
        if flags is not None:
            types |= {flag: f"Literal[{flag in flags}]" for flag in deciding}
        parts = ", ".join([*listed(chosen, types), f"**options: Unpack[{keywords}]"])
        lines.append(f"@overload\ndef {name}({parts}) -> {result}:{body}")

    overload("_Content", RESULTS[name], (), f"\n{docstring(thing)}")
    for flags, result in by_flags.items():
        overload("_Content", result, flags)
    if by_flags:
        overload("_Content", "Any")
    item = "Any" if by_flags else RESULTS[name].removesuffix(" | None") + " | None"
    overload("list[Any] | tuple[Any, ...]", f"list[{item}]")
    overload("pd.Series[Any]", "pd.Series[Any]")
    overload("Sized | None", "Any")
    return "\n".join(lines) + "\n"


def with_flags(parameters, deciding, flags):
    """The parameters where these flags must be given."""
    if not flags:
        return parameters
    needed = {"kind": Parameter.KEYWORD_ONLY, "default": Parameter.empty}
    others = [one for one in parameters if one.name not in deciding]
    return others + [one.replace(**needed) for one in parameters if one.name in flags]


def options_class(name):
    kind = getattr(rb, name)
    parameters, annotations = parameters_of(kind)
    for option, model in kind._keywords().items():
        parameter = Parameter(option, Parameter.KEYWORD_ONLY, default=..., annotation=object)
        if option not in annotations:
            parameters.append(parameter)
        if option not in inspect.signature(kind.__init__).parameters:
            annotation = model.model_fields[option].annotation
            annotations[option] = type_of(parameter.replace(annotation=annotation), model)
    bases = f"_Runs, _public.{name}" if hasattr(kind, "run") else f"_public.{name}"
    parts = ", ".join(["self", *listed(parameters, annotations)])
    return f"class {name}({bases}):\n{docstring(kind)}\n    def __init__({parts}) -> None: ...\n"


def runs():
    parameters, annotations = parameters_of(rb.Pipeline().run)
    parts = ", ".join(["self", *listed(parameters, annotations)])
    text = docstring(rb.Pipeline.run, indent=" " * 8)
    return f"class _Runs:\n    def run({parts}) -> Report:\n{text}\n"


def declaration(name):
    """None for a name whose own annotations say all."""
    thing = getattr(rb, name)
    if name in RESULTS:
        return text_function(name)
    if name == "enrich":
        return function(name, "_Table", table="_Table")
    if inspect.isfunction(thing) and hasattr(thing, "_takes"):
        return function(name)
    is_options = isinstance(thing, type) and issubclass(thing, Options)
    return options_class(name) if is_options and name not in AS_THEY_ARE else None


def stub():
    declarations = {name: declaration(name) for name in sorted(rb.__all__)}
    exports = [
        f"from ._public import {name} as {name}" for name, own in declarations.items() if not own
    ]
    exports += [
        "from .display.highlight import Highlight",
        "from .handlers.conditions import Condition",
    ]
    head = HEAD.format(exports="\n".join(exports))
    return "\n".join([head, runs(), *filter(None, declarations.values())])


def meaning(source):
    """What is left without the layout, and the imports that export nothing."""
    nodes = ast.parse(source).body
    declared = [node for node in nodes if not isinstance(node, ast.Import | ast.ImportFrom)]
    exported = {
        alias.asname for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names
    }
    return exported, ["".join(ast.unparse(node).split()) for node in declared]


if __name__ == "__main__":
    path = PACKAGE / "__init__.pyi"
    path.write_text(stub(), encoding="utf-8")
    for command in (["check", "--select=I", "--fix"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *command, "--quiet", path], check=True)
