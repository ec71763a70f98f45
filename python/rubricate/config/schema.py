"""The JSON Schema of the files that we write. `python -m rubricate.config.schema` prints it."""

import json
from typing import Any

import pydantic

from ..base.options import Options
from ..handlers import If, Pair
from ..ops.matchers import TextMatcher
from ..ops.sentences import SentenceSplitter
from .classes import CONDITIONS, FLOWS, FORMAT_VERSION, GROUPS, HANDLERS
from .tree import camel

Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _object(properties: Schema, *required: str) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def _option(name: str, field: pydantic.fields.FieldInfo) -> Schema:
    nested = {
        "restrict_to": _list({"anyOf": [_ref("condition"), _ref("restriction")]}),
        "operations": _list(_ref("operation")),
        "splitter": _ref("splitter"),
        "condition": _ref("condition"),
        "then": _ref("steps"),
        "otherwise": _ref("steps"),
    }
    if name in nested or name.endswith("_matcher"):
        return nested.get(name, _ref("matcher"))
    annotation: Any = field.annotation
    schema = pydantic.TypeAdapter(annotation).json_schema()
    if "enum" in schema:
        schema["enum"] += [choice.upper() for choice in schema["enum"]]
    default = {"overlap": True, "abbreviations": []}.get(name, field.default)
    variable = [] if field.annotation in (str, str | None) else [_ref("variable")]
    return {"anyOf": [schema, *variable], "default": default}


def _options(kind: type[Options], class_name: str | None = None) -> Schema:
    fields = kind.model_fields
    properties = {
        camel(name).replace("otherwise", "else"): _option(name, fields[name]) for name in fields
    }
    required = [camel(name) for name in fields if fields[name].is_required()]
    if class_name is None:
        return _object(properties, *required)
    names = [{"const": class_name}, {"type": "string", "pattern": rf"\.{class_name}$"}]
    return _object({"class": {"anyOf": names}, **properties}, "class", *required)


def schema() -> Schema:
    label = {"label": {"type": "string"}}
    groups = [_object({name: _list(_ref("condition")), **label}, name) for name in GROUPS]
    steps = [_object({name: _ref("flow")}, name) for name in FLOWS]
    importer = {
        "$schema": {"type": "string"},
        "formatVersion": {"const": FORMAT_VERSION},
        "handlers": _ref("steps"),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "rubricate pipeline",
        "anyOf": [
            _ref("importer"),
            {
                "type": "object",
                "properties": {"importer": _ref("importer")},
                "required": ["importer"],
            },
            _ref("steps"),
            _ref("step"),
        ],
        "$defs": {
            "importer": _object(importer, "handlers"),
            "steps": _list(_ref("step")),
            "step": {
                "anyOf": [_object({"handler": _ref("handler")}, "handler"), *steps, _ref("handler")]
            },
            "handler": {"anyOf": [_options(kind, name) for name, kind in HANDLERS.items()]},
            "flow": _options(If),
            "condition": {
                "anyOf": [*(_options(kind, name) for name, kind in CONDITIONS.items()), *groups]
            },
            "restriction": _options(CONDITIONS["TextCondition"]),
            "operation": _options(Pair),
            "matcher": {"anyOf": [{"type": "string"}, _options(TextMatcher)]},
            "splitter": _options(SentenceSplitter),
            "variable": {"type": "string", "pattern": r"\$\{"},
        },
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
