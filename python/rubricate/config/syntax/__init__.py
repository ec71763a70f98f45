"""Reads YAML, JSON and XML into a tree that knows its line numbers."""

from collections.abc import Callable

from ..tree import Node
from .from_json import read_json
from .from_xml import read_xml
from .from_yaml import read_yaml

READERS: dict[str, Callable[[str], Node]] = {"yaml": read_yaml, "json": read_json, "xml": read_xml}
