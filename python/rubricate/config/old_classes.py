"""Norconex 3's taggers and transformers, each rewritten as the tree of its successor."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from .tree import Node, find, from_python, plain

Rewrite = Callable[[Node], Node]
_EVERYTHING = {"pattern": "*", "method": "wildcard"}
_EXTRACTION_OPTIONS = ("toField", "fieldGroup", "valueGroup", "onSet")


def _same(node: Node) -> Node:
    return node


@dataclass(frozen=True)
class OldClass:
    """A version 3 handler, in terms of its successor."""

    successor: str
    element: str | None = None
    """The element that repeats."""
    list_key: str = "operations"
    """The list that version 4 has in its place."""
    each: Rewrite = _same
    whole: Rewrite = _same
    defaults: Mapping[str, object] = field(default_factory=dict)

    def rewritten(self, handler: Node) -> Node:
        if self.element and (items := handler.all(self.element)):
            if handler.get(self.list_key):
                raise handler.error(
                    f"this handler has both {self.list_key} and {self.element}; keep one kind"
                )
            entries = Node(items[0].place, items=list(map(self.each, items)))
            handler = _with(handler.without(self.element), self.list_key, entries)
        return self.whole(handler)


def _with(node: Node, key: str, value: object) -> Node:
    if not isinstance(value, Node):
        value = from_python(value)
        for made_up in value.walk():
            made_up.place = node.place
    return replace(node, entries=[*node.without(key).entries, (key, value)])


def _with_default(node: Node, key: str, value: object) -> Node:
    return node if node.get(key) else _with(node, key, value)


def _own_text(node: Node) -> Node:
    return replace(node, entries=[])


def _of_any_field(entry: Node) -> Node:
    """To version 4, no pattern means the content."""
    matcher = entry.get("fieldMatcher")
    if matcher and (matcher.text or matcher.get("pattern")):
        return entry
    return _with(entry, "fieldMatcher", _EVERYTHING)


def _content_replacement(entry: Node) -> Node:
    value = entry.get("toValue")
    if value and value.text is not None:
        return entry
    # With no value, not even an empty one, the entry does nothing.
    return _with(
        _with(entry, "valueMatcher", {"pattern": "(?!)", "method": "regex"}), "toValue", ""
    )


def _selection(entry: Node) -> Node:
    if not entry.get("toField"):
        raise entry.error("toField: a DOMTagger's dom needs this option")
    return entry


def _with_own_types(dom: Node) -> Node:
    """A `restrictTo` takes the place of the test for markup."""
    return _with(dom, "contentTypeMatcher", _EVERYTHING) if dom.all("restrictTo") else dom


def _dom_tagger(dom: Node) -> Node:
    source, dom = dom.get("fromField"), _with_own_types(dom.without("fromField"))
    if source and source.has_words():
        return _with(dom, "fieldMatcher", source)
    return _with(dom, "keepSource", True)


def _extraction(entry: Node, *, ignores_case: bool) -> Node:
    """The expression is the element's text, and its flags stand among the other attributes."""
    if (canonical := entry.get("canonEq")) and canonical.text == "false":
        entry = entry.without("canonEq")  # Norconex writes it, and we lack only the other value.
    own = [pair for pair in entry.entries if plain(pair[0]) in map(plain, _EXTRACTION_OPTIONS)]
    regex = Node(entry.place, entries=[pair for pair in entry.entries if pair not in own])
    regex = _with_default(regex, "pattern", _own_text(entry))
    regex = _with_default(_with_default(regex, "dotAll", True), "ignoreCase", ignores_case)
    return Node(entry.place, entries=[*own, ("regex", regex)])


def _constant(entry: Node) -> Node:
    return _with(replace(entry, text=None), "values", Node(entry.place, items=[_own_text(entry)]))


CLASSES = {
    "ConstantTagger": OldClass("ConstantTransformer", "constant", "constants", each=_constant),
    "CopyTagger": OldClass("CopyTransformer", "copy", each=_of_any_field),
    "CurrentDateTagger": OldClass("CurrentDateTransformer", defaults={"local_time": True}),
    "DeleteTagger": OldClass("DeleteTransformer"),
    "DOMDeleteTransformer": OldClass(
        "DomTransformer",
        "dom",
        each=partial(_with, key="delete", value=True),
        whole=_with_own_types,
    ),
    "DOMTagger": OldClass("DomTransformer", "dom", each=_selection, whole=_dom_tagger),
    "KeepOnlyTagger": OldClass("KeepOnlyTransformer"),
    "RegexTagger": OldClass(
        "RegexTransformer", "pattern", "patterns", each=partial(_extraction, ignores_case=True)
    ),
    "RenameTagger": OldClass("RenameTransformer", "rename"),
    "ReplaceTagger": OldClass("ReplaceTransformer", "replace", each=_of_any_field),
    "ReplaceTransformer": OldClass("ReplaceTransformer", "replace", each=_content_replacement),
    "StripBetweenTransformer": OldClass("StripBetweenTransformer", "stripBetween"),
    "TextBetweenTagger": OldClass("TextBetweenTransformer", "textBetween"),
    "TextPatternTagger": OldClass(
        "RegexTransformer", "pattern", "patterns", each=partial(_extraction, ignores_case=False)
    ),
    "TitleGeneratorTagger": OldClass(
        "TitleGeneratorTransformer", defaults={"max_read_size": 10_000}
    ),
}


def old_class(name: str, handler: Node) -> OldClass | None:
    """Where both versions have the name, the handler's children tell which is meant."""
    old = find(name, CLASSES)
    if old and plain(old.successor) == plain(name) and not handler.all(old.element or ""):
        return None
    return old


def with_lists(handler: Node, name: str) -> Node:
    """A half-upgraded handler has version 4's name, and may still have the repeated elements."""
    for old in CLASSES.values():
        if old.successor == name and handler.all(old.element or ""):
            return replace(old, whole=_same).rewritten(handler)
    return handler
