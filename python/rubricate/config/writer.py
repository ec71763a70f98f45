"""Writes handlers in Norconex 4's shape, so that they read back equal."""

import json
import re
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree

import yaml

from ..base.errors import RubricateError, brief
from ..handlers import Handler
from ..handlers.describe import describe
from .classes import GROUPS
from .variables import DIRECTIVE

_XML_ITEMS = {
    "operations": "op",
    "abbreviations": "abbreviation",
    **dict.fromkeys(GROUPS, "condition"),
}
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_dict(handlers: Iterable[Handler]) -> dict[str, Any]:
    return describe(handlers)


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Only double quotes can hold an escape, and keep odd white space as it is.
        needs_escapes = DIRECTIVE.search(data) or not data.isprintable()
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if needs_escapes else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def _fill(element: ElementTree.Element, options: dict[str, Any]) -> ElementTree.Element:
    """Scalars are attributes, because those keep their white space."""
    for key, value in options.items():
        if key.endswith("Matcher") and isinstance(value, str):
            value = {"pattern": value}
        if key == "restrictTo":
            for condition in value:
                _fill(ElementTree.SubElement(element, key), condition)
        elif isinstance(value, dict):
            _fill(ElementTree.SubElement(element, key), value)
        elif isinstance(value, list):
            parent = ElementTree.SubElement(element, key)
            for item in value:
                if isinstance(item, str):
                    ElementTree.SubElement(parent, _XML_ITEMS[key]).text = _xml_text(item)
                else:
                    _fill(parent, {_XML_ITEMS[key]: item} if key in _XML_ITEMS else item)
        else:
            element.set(key, _xml_text(value) if isinstance(value, str) else json.dumps(value))
    return element


def _xml_text(text: str) -> str:
    if _NOT_IN_XML.search(text):
        raise RubricateError(
            f"XML cannot hold the control character in {brief(text)}; write YAML or JSON"
        )
    return text


def to_string(handlers: Iterable[Handler], format: str) -> str:
    """Text that looks like a Velocity directive gets its `#` escaped."""
    config = to_dict(handlers)
    if format == "xml":
        root = _fill(ElementTree.Element("importer"), config)
        ElementTree.indent(root)
        return DIRECTIVE.sub("&#35;", ElementTree.tostring(root, "unicode")) + "\n"
    if format == "json":
        text = json.dumps(config, indent=2, ensure_ascii=False) + "\n"
    else:
        text = yaml.dump(config, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 30)
    return DIRECTIVE.sub(r"\\u0023", text)
