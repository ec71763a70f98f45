"""Writes handlers in Norconex 4's shape, so that they read back equal.

Text that looks like a Velocity directive gets its `#` escaped.
"""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import yaml

from ..base.errors import RubricateError, brief
from ..base.options import Options
from ..handlers import Handler
from ..handlers.conditions import Condition
from ..ops.matchers import TextMatcher
from ..steps.description import describe
from .shapes import HANDLER_KEY, Option, options_of
from .velocity import DIRECTIVE

Values = dict[str, Any]
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NO_WRAPPING = 1 << 30


def to_string(handlers: Iterable[Handler], format: str) -> str:
    return _WRITERS[format](describe(handlers))


def _json(config: Values) -> str:
    return DIRECTIVE.sub(r"\\u0023", json.dumps(config, indent=2, ensure_ascii=False)) + "\n"


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Only double quotes can hold an escape, and keep odd white space as it is.
        needs_escapes = DIRECTIVE.search(data) or not data.isprintable()
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if needs_escapes else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def _yaml(config: Values) -> str:
    text = yaml.dump(
        config, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_NO_WRAPPING
    )
    return DIRECTIVE.sub(r"\\u0023", text)


def _xml(config: Values) -> str:
    root = Element("importer", formatVersion=_xml_text(config["formatVersion"]))
    steps = SubElement(root, "handlers")
    for step in config["handlers"]:
        _add_step(steps, step)
    indent(root)
    text = tostring(root, "unicode").replace("\r", "&#13;")
    return DIRECTIVE.sub("&#35;", text) + "\n"


def _add_step(parent: Element, step: Values) -> None:
    [(key, values)] = step.items()
    name = values["class"] if key == HANDLER_KEY else key
    _fill(SubElement(parent, key), Handler.registry[name], values)


def _fill(element: Element, kind: type[Options], values: Values) -> None:
    """Scalars are attributes, because those keep their white space."""
    options = {option.key: option for option in options_of(kind)}
    for key, value in values.items():
        option = options.get(key)
        if option is None or (option.model is None and not option.is_list):
            element.set(key, _xml_text(value))
        elif not option.is_list:
            _add_value(element, key, option, value)
        else:
            repeats = option.spelling.repeats
            parent = element if repeats else SubElement(element, key)
            for item in value:
                _add_value(parent, key if repeats else option.spelling.item, option, item)


def _add_value(parent: Element, tag: str, option: Option, value: Any) -> None:
    if option.holds(Handler):
        _add_step(parent if option.is_list else SubElement(parent, tag), value)
    elif option.holds(Condition):
        _fill_condition(SubElement(parent, tag), value)
    elif option.holds(TextMatcher) and isinstance(value, str):
        SubElement(parent, tag, pattern=_xml_text(value))
    elif option.model is not None:
        _fill(SubElement(parent, tag), option.model, value)
    else:
        text = _xml_text(value)
        attributes = {} if text == text.strip() else {"xml:space": "preserve"}
        SubElement(parent, tag, attributes).text = text


def _fill_condition(element: Element, values: Values) -> None:
    if "class" in values:
        _fill(element, Condition.registry[values["class"]], values)
        return
    (name, members), *others = values.items()
    _fill(element, Condition.registry[name], dict(others))
    group = SubElement(element, name)
    for member in members:
        _fill_condition(SubElement(group, "condition"), member)


def _xml_text(value: object) -> str:
    if not isinstance(value, str):
        return json.dumps(value)
    if _NOT_IN_XML.search(value):
        raise RubricateError(
            f"XML cannot hold the control character in {brief(value)}; write YAML or JSON"
        )
    return value


_WRITERS: dict[str, Callable[[Values], str]] = {"yaml": _yaml, "json": _json, "xml": _xml}
