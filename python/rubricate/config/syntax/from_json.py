"""JSON. Norconex allows comments, unquoted keys and trailing commas, which `json` does not."""

import json
import re
from collections.abc import Iterator

from ..tree import Node
from .builder import Builder

_TOKEN = re.compile(
    r"""(?P<skip>\s+|(?://|\#)[^\n]*|/\*.*?\*/)
      | (?P<string>"(?:[^"\\]++|\\.)*+")
      | (?P<word>(?:\$\{[^{}]*+\}|[\w.+-])++)
      | .""",
    re.VERBOSE | re.DOTALL,
)


def _tokens(text: str) -> Iterator[tuple[str, Node]]:
    """Punctuation as itself, a scalar as "value", and "end" last."""
    line = 1
    for token in _TOKEN.finditer(text):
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
    builder = Builder()
    expected: tuple[str, ...] = ("{", "[", "end")
    for kind, node in _tokens(text):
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
        expected = (":",) if is_key else _expected_after(kind, builder)
    return builder.root.items[0] if builder.root.items else Node("line 1")


def _expected_after(kind: str, builder: Builder) -> tuple[str, ...]:
    if len(builder.open) == 1:
        return ("end",)
    if kind == ":":
        return ("value", "{", "[")
    is_list = builder.open[-1].items is not None
    if kind in ("{", "[", ","):
        return ("value", "{", "[", "]") if is_list else ("value", "}")
    return (",", "]" if is_list else "}")
