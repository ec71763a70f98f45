"""Reads YAML, JSON and XML into a tree that knows its line numbers."""

import json
import re
from collections.abc import Callable, Iterator
from xml.parsers import expat

import yaml

from .tree import ConfigError, Limits, Node

MAX_ENTITY_LENGTH = 1000


class _Builder:
    """Builds the tree without recursion, from the events of any of the three parsers."""

    def __init__(self) -> None:
        self.root = Node("line 1", items=[])
        self.open = [self.root]
        self.limits = Limits()
        self._keys: list[Node | None] = [None]

    def wants_key(self) -> bool:
        return self.open[-1].items is None and self._keys[-1] is None

    def add(self, node: Node, nodes: int = 1, depth: int = 0) -> None:
        self.limits.add(node.place, len(self.open) + depth, nodes)
        parent, key = self.open[-1], self._keys[-1]
        if parent.items is not None:
            parent.items.append(node)
        elif key is None:
            self._keys[-1] = node
        elif key.text is None:
            raise key.error("expected an option's name here; put quotes around text with { or [")
        else:
            node.place = key.place
            parent.entries.append((key.text, node))
            self._keys[-1] = None

    def begin(self, node: Node) -> None:
        self.add(node)
        self.open.append(node)
        self._keys.append(None)

    def end(self) -> Node:
        self._keys.pop()
        return self.open.pop()


def _height(node: Node) -> int:
    return 1 + max(map(_height, node.items or [child for _, child in node.entries]), default=0)


def _merge_keys(mapping: Node) -> None:
    """YAML's `<<`."""
    merged = [node for key, node in mapping.entries if key == "<<"]
    mapping.entries = [entry for entry in mapping.entries if entry[0] != "<<"]
    for source in (item for node in merged for item in node.items or [node]):
        own = {key for key, _ in mapping.entries}
        mapping.entries += [entry for entry in source.entries if entry[0] not in own]


def read_yaml(text: str) -> Node:
    builder, anchors = _Builder(), dict[str, Node]()
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            node = Node(f"line {event.start_mark.line + 1}" if event.start_mark else "")
            if (tag := getattr(event, "tag", None)) and not tag.startswith("tag:yaml.org"):
                raise node.error(f"{tag} is a YAML tag; put quotes around text that starts with !")
            if isinstance(event, yaml.AliasEvent):
                target = anchors.get(event.anchor or "")
                if target is None or any(target is parent for parent in builder.open):
                    raise node.error(
                        f"*{event.anchor} is no earlier anchor; "
                        "put quotes around text that starts with *"
                    )
                builder.add(
                    Node(node.place, target.text, target.entries, target.items),
                    sum(1 for _ in target.walk()),
                    _height(target),
                )
                continue
            if isinstance(event, yaml.ScalarEvent):
                is_null = (
                    not event.style and not tag and event.value in ("", "~", "null", "Null", "NULL")
                )
                node.text = None if is_null else event.value
                builder.add(node)
            elif isinstance(event, yaml.CollectionStartEvent):
                node.items = [] if isinstance(event, yaml.SequenceStartEvent) else None
                builder.begin(node)
            elif isinstance(event, yaml.CollectionEndEvent):
                _merge_keys(builder.end())
            if anchor := getattr(event, "anchor", None):
                anchors[anchor] = node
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


_JSON_TOKEN = re.compile(
    r"""(?P<skip>\s+|(?://|\#)[^\n]*|/\*.*?\*/)
      | (?P<string>"(?:[^"\\]++|\\.)*+")
      | (?P<word>(?:\$\{[^{}]*+\}|[\w.+-])++)
      | .""",
    re.VERBOSE | re.DOTALL,
)


def _json_tokens(text: str) -> Iterator[tuple[str, Node]]:
    """Punctuation as itself, a scalar as "value", and "end" last."""
    line = 1
    for token in _JSON_TOKEN.finditer(text):
        node = Node(f"line {line}")
        if token["string"]:
            try:
                node.text = json.loads(token[0], strict=False)
            except ValueError:
                raise node.error(
                    "a string has a bad escape; in JSON, write a backslash as \\\\"
                ) from None
        elif token["word"] and token[0] != "null":
            node.text = token[0]
        if not token["skip"]:
            yield "value" if token.lastgroup else token[0], node
        line += token[0].count("\n")
    yield "end", Node(f"line {line}")


def read_json(text: str) -> Node:
    """Norconex allows comments, unquoted keys and trailing commas, which `json` does not."""
    builder = _Builder()
    expected: tuple[str, ...] = ("{", "[", "end")
    for kind, node in _json_tokens(text):
        if kind not in expected:
            raise node.error(
                f"this is no valid JSON: expected {' or '.join(expected)}, not "
                f"{node.text or kind!r}"
            )
        is_key = kind == "value" and builder.wants_key()
        if kind in ("{", "["):
            node.items = [] if kind == "[" else None
            builder.begin(node)
        elif kind in ("}", "]"):
            builder.end()
        elif kind == "value":
            builder.add(node)
        close = "}" if builder.open[-1].items is None else "]"
        if len(builder.open) == 1:
            expected = ("end",)
        elif is_key:
            expected = (":",)
        elif kind == ":":
            expected = ("value", "{", "[")
        elif kind in ("{", "[", ","):
            expected = ("value", close) if close == "}" else ("value", "{", "[", close)
        else:
            expected = (",", close)
    return builder.root.items[0] if builder.root.items else Node("line 1")


def read_xml(text: str) -> Node:
    """Attributes and child elements both become entries, as Norconex takes either."""
    data = text.lstrip().encode(errors="surrogatepass")
    skipped = text[: len(text) - len(text.lstrip())].count("\n")
    parser, limits = expat.ParserCreate("utf-8"), Limits()
    stack: list[tuple[Node, list[str]]] = [(Node("line 1", is_element=True), [])]

    def place() -> str:
        return f"line {parser.CurrentLineNumber + skipped}"

    def start(name: str, attributes: dict[str, str]) -> None:
        limits.add(place(), len(stack), 1 + len(attributes))
        parent = stack[-1][0]
        space = attributes.get("xml:space", "preserve" * parent.keeps_space)
        node = Node(place(), is_element=True, keeps_space=space == "preserve")
        own = (key for key in attributes if not key.startswith(("xml", "xsi:")))
        node.entries = [(key, Node(node.place, attributes[key])) for key in own]
        parent.entries.append((name, node))
        stack.append((node, []))

    def end(_: str) -> None:
        node, pieces = stack.pop()
        if pieces or not data.endswith(b"/>", 0, parser.CurrentByteIndex):
            node.text = "".join(pieces)

    def entity(name: str, _: object, value: str | None, *__: object) -> None:
        if value is None:
            raise ConfigError(
                place(), f"the external entity {name!r} is never fetched; paste its text in"
            )
        if len(value) > MAX_ENTITY_LENGTH or re.search(r"&(?!#|(?:lt|gt|amp|quot|apos);)", value):
            raise ConfigError(
                place(),
                f"the entity {name!r} uses another entity or is over "
                f"{MAX_ENTITY_LENGTH:,} characters; paste its text in",
            )

    def undeclared(name: str, _: object) -> None:
        raise ConfigError(
            place(), f"the entity {name!r} is not declared in this file; paste its text in"
        )

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: stack[-1][1].append(piece)
    parser.EntityDeclHandler, parser.SkippedEntityHandler = entity, undeclared
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        problem = (
            f"this is no valid XML ({expat.ErrorString(error.code)}); "
            "in text, write < as &lt; and & as &amp;"
        )
        raise ConfigError(f"line {error.lineno + skipped}", problem) from None
    return stack[0][0]


READERS: dict[str, Callable[[str], Node]] = {"yaml": read_yaml, "json": read_json, "xml": read_xml}
