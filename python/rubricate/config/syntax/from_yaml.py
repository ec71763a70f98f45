"""YAML, with every scalar as the text that was written."""

import yaml

from ..tree import ConfigError, Node
from .builder import Builder

_NULLS = ("", "~", "null", "Null", "NULL")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(text: str) -> Node:
    builder, anchors = Builder(), dict[str, Node]()
    try:
        for event in yaml.parse(text, _LOADER):
            _add(event, builder, anchors)
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or " ".join(str(error).split())
        raise ConfigError(
            f"line {mark.line + 1}" if mark else "",
            f"this is no valid YAML ({problem}); "
            "indent with spaces, and put single quotes around text with punctuation",
        ) from None
    documents = [node for node in builder.root.items or [] if not node.is_null()]
    if len(documents) > 1:
        raise documents[1].error("a second YAML document starts here; keep one")
    return documents[0] if documents else Node("line 1")


def _add(event: yaml.Event, builder: Builder, anchors: dict[str, Node]) -> None:
    node = Node(f"line {event.start_mark.line + 1}" if event.start_mark else "")
    if (tag := getattr(event, "tag", None)) and not tag.startswith("tag:yaml.org"):
        raise node.error(f"{tag} is a YAML tag; put quotes around text that starts with !")
    if isinstance(event, yaml.AliasEvent):
        _add_alias(event.anchor or "", node.place, builder, anchors)
        return
    if isinstance(event, yaml.ScalarEvent):
        is_null = not event.style and not tag and event.value in _NULLS
        node.text = None if is_null else event.value
        builder.add(node)
    elif isinstance(event, yaml.CollectionStartEvent):
        node.items = [] if isinstance(event, yaml.SequenceStartEvent) else None
        builder.begin(node)
    elif isinstance(event, yaml.CollectionEndEvent):
        _merge_keys(builder.end())
    if anchor := getattr(event, "anchor", None):
        anchors[anchor] = node


def _add_alias(name: str, place: str, builder: Builder, anchors: dict[str, Node]) -> None:
    target = anchors.get(name)
    if target is None or any(target is parent for parent in builder.open):
        raise ConfigError(
            place, f"*{name} is no earlier anchor; put quotes around text that starts with *"
        )
    alias = Node(place, target.text, target.entries, target.items)
    builder.add(alias, nodes=sum(1 for _ in target.walk()), depth=_height(target))


def _height(node: Node) -> int:
    return 1 + max(map(_height, node.children()), default=0)


def _merge_keys(mapping: Node) -> None:
    """YAML's `<<`."""
    merged = [node for key, node in mapping.entries if key == "<<"]
    mapping.entries = [entry for entry in mapping.entries if entry[0] != "<<"]
    for source in (item for node in merged for item in node.items or [node]):
        own = {key for key, _ in mapping.entries}
        mapping.entries += [entry for entry in source.entries if entry[0] not in own]
