"""XML. Attributes and child elements both become entries, as Norconex takes either."""

import re
from xml.parsers import expat

from ..tree import ConfigError, Limits, Node

MAX_ENTITY_LENGTH = 1000
_PREDEFINED = ("lt", "gt", "amp", "quot", "apos")
_REFERENCE = re.compile(r"&([^#&;]+);")
_DECLARATION = re.compile(r"\s*(?:<\?xml\s[^>]*\?>)?")
_UNDEFINED_ENTITY = expat.errors.codes[expat.errors.XML_ERROR_UNDEFINED_ENTITY]


def read_xml(text: str) -> Node:
    return _Parser(_standalone(text).encode(errors="surrogatepass")).parse()


def _standalone(text: str) -> str:
    """The same lines, declared to need no other file.

    Otherwise expat takes an unknown entity for one of a DTD that it has not read, and drops it.
    """
    body = _DECLARATION.sub("", text, count=1)
    lines = text.count("\n") - body.count("\n")
    return '<?xml version="1.0" standalone="yes"?>' + "\n" * lines + body


class _Parser:
    def __init__(self, data: bytes) -> None:
        self._data, self._limits = data, Limits()
        self._root = Node("line 1", is_element=True)
        self._open: list[tuple[Node, list[str]]] = [(self._root, [])]
        self._entities = set(_PREDEFINED)
        self._expat = expat.ParserCreate("utf-8")
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._text
        self._expat.EntityDeclHandler = self._declare

    def parse(self) -> Node:
        try:
            self._expat.Parse(self._data, True)
        except expat.ExpatError as error:
            raise ConfigError(f"line {error.lineno}", self._problem(error.code)) from None
        return self._root

    def _problem(self, code: int) -> str:
        if code == _UNDEFINED_ENTITY:
            rest = self._data[self._expat.ErrorByteIndex :].decode(errors="replace")
            for name in _REFERENCE.findall(rest):
                if name not in self._entities:
                    return f"the entity {name!r} is not declared in this file; paste its text in"
        return (
            f"this is no valid XML ({expat.ErrorString(code)}); "
            "in text, write < as &lt; and & as &amp;"
        )

    def _place(self) -> str:
        return f"line {self._expat.CurrentLineNumber}"

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        parent, _ = self._open[-1]
        node = Node(self._place(), is_element=True, keeps_space=parent.keeps_space)
        self._limits.add(node.place, len(self._open), 1 + len(attributes))
        for key, value in attributes.items():
            if key == "xml:space":
                node.keeps_space = value == "preserve"
            elif not key.startswith(("xml", "xsi:")):
                node.entries.append((key, Node(node.place, value)))
        parent.entries.append((name, node))
        self._open.append((node, []))

    def _text(self, piece: str) -> None:
        _, pieces = self._open[-1]
        pieces.append(piece)

    def _end(self, _name: str) -> None:
        node, pieces = self._open.pop()
        # <a/> is null, and <a></a> is empty text.
        if pieces or not self._data.endswith(b"/>", 0, self._expat.CurrentByteIndex):
            node.text = "".join(pieces)

    def _declare(self, name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None:
            raise ConfigError(
                self._place(), f"the external entity {name!r} is never fetched; paste its text in"
            )
        if len(value) > MAX_ENTITY_LENGTH or set(_REFERENCE.findall(value)) - set(_PREDEFINED):
            raise ConfigError(
                self._place(),
                f"the entity {name!r} uses another entity or is over "
                f"{MAX_ENTITY_LENGTH:,} characters; paste its text in",
            )
        self._entities.add(name)
