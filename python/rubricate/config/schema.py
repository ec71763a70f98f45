"""The JSON Schema of the files that we write. `python -m rubricate.config.schema` prints it."""

import json
from typing import Any

import pydantic

from ..base.options import Options
from ..base.registry import FORMAT_VERSION
from ..handlers import Handler
from ..handlers.conditions import Condition, TextCondition
from ..ops.matchers import TextMatcher
from .shapes import HANDLER_KEY, Option, by_class, by_key, options_of

Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _any_of(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def _object(properties: Schema, *required: str) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": sorted(required),
        "additionalProperties": False,
    }


def _plain(option: Option) -> Schema:
    """Text, a number, a flag or a list of them."""
    annotation: Any = option.field.annotation
    own = pydantic.TypeAdapter(annotation).json_schema()
    choices = own.get("anyOf", [own])
    for choice in choices:
        if "enum" in choice:
            choice["enum"] += [word.upper() for word in choice["enum"] if isinstance(word, str)]
    if {"type": "string"} not in choices:
        choices.append(_ref("variable"))
    if option.field.is_required():
        return _any_of(*choices)
    default = option.spelling.default
    if default is None:
        default = option.field.get_default(call_default_factory=True)
    return {**_any_of(*choices), "default": list(default) if option.is_list else default}


class _Models:
    """Describes sets of options, and collects a definition for each one that is inside another."""

    def __init__(self) -> None:
        self.definitions: Schema = {}

    def options(self, kind: type[Options]) -> Schema:
        options = options_of(kind)
        required = (option.key for option in options if option.field.is_required())
        return _object({option.key: self._option(option) for option in options}, *required)

    def with_class(self, name: str, kind: type[Options]) -> Schema:
        own = self.options(kind)
        names = _any_of({"const": name}, {"type": "string", "pattern": rf"\.{name}$"})
        return _object({"class": names, **own["properties"]}, "class", *own["required"])

    def group(self, name: str, kind: type[Options]) -> Schema:
        """Its conditions stand right below its name."""
        properties = self.options(kind)["properties"]
        return _object({name: properties.pop("conditions"), **properties}, name)

    def _option(self, option: Option) -> Schema:
        if option.model is None:
            return _plain(option)
        if option.holds(Handler):
            value = _ref("step")
        elif option.holds(Condition) and option.spelling.repeats:
            value = _any_of(_ref("condition"), self._defined(TextCondition))
        elif option.holds(Condition):
            value = _ref("condition")
        elif option.holds(TextMatcher):
            value = _any_of({"type": "string"}, self._defined(option.model))
        else:
            value = self._defined(option.model)
        return _list(value) if option.is_list else value

    def _defined(self, kind: type[Options]) -> Schema:
        if kind.__name__ not in self.definitions:
            self.definitions[kind.__name__] = self.options(kind)
        return _ref(kind.__name__)


def _definitions() -> Schema:
    models = _Models()
    # By name, as the order of a registry is that of the imports.
    handlers = [models.with_class(*entry) for entry in sorted(by_class(Handler).items())]
    conditions = [models.with_class(*entry) for entry in sorted(by_class(Condition).items())]
    groups = [models.group(*entry) for entry in sorted(by_key(Condition).items())]
    steps = {key: models.options(kind) for key, kind in sorted(by_key(Handler).items())}
    steps[HANDLER_KEY] = _ref("handler")
    importer = {
        "$schema": {"type": "string"},
        "formatVersion": {"const": FORMAT_VERSION},
        "handlers": _ref("steps"),
    }
    return {
        "importer": _object(importer, "handlers"),
        "steps": _list(_ref("step")),
        "step": _any_of(*(_object({key: steps[key]}, key) for key in steps), _ref("handler")),
        "handler": _any_of(*handlers),
        "condition": _any_of(*conditions, *groups),
        "variable": {"type": "string", "pattern": r"\$\{"},
        **models.definitions,
    }


def schema() -> Schema:
    crawler = {
        "type": "object",
        "properties": {"importer": _ref("importer")},
        "required": ["importer"],
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "rubricate pipeline",
        **_any_of(_ref("importer"), crawler, _ref("steps"), _ref("step")),
        "$defs": _definitions(),
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
