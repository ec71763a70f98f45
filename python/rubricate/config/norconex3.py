"""Where Norconex 3's files differ from version 4's, and what is left of version 2 in them.

What differs in shape is rewritten as version 4's tree. What differs in meaning is in `Version3`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ..base.options import Options
from ..handlers import Handler, Pair, Parse
from ..handlers.conditions import Condition, NoneOf, TextCondition
from ..ops.matchers import TextMatcher, compiled
from .tree import Node, find, plain

Model = TypeVar("Model", bound=Options)
BEFORE_PARSING, AFTER_PARSING = "preParseHandlers", "postParseHandlers"
V2_STEPS = ("tagger", "transformer", "filter", "splitter")
_V2_OPTIONS = {
    "overwrite": "onSet",
    "field": "a fieldMatcher and a valueMatcher",
    "caseSensitive": "ignoreCase on each matcher",
    "start": "startMatcher",
    "end": "endMatcher",
}
_GROUPS = {"AND": "allOf", "OR": "anyOf"}


@dataclass(frozen=True)
class OldClass:
    """A version 3 handler, in terms of its successor."""

    successor: str
    lists: Mapping[str, str] = field(default_factory=dict)
    """Each element that repeats, and the list that version 4 has in its place."""
    defaults: Mapping[str, object] = field(default_factory=dict)


CLASSES = {
    "TitleGeneratorTagger": OldClass(
        "TitleGeneratorTransformer", defaults={"max_read_size": 10_000}
    ),
    "TextBetweenTagger": OldClass("TextBetweenTransformer", lists={"textBetween": "operations"}),
}


class Version4:
    """The meaning that our own classes have. Its methods are where version 3 departs from it."""

    trims_all_text = False

    def adjusted(self, options: Model, node: Node) -> Model:
        """`options` as they were built from `node`, with this version's meaning."""
        return options

    def restriction(self, test: TextCondition) -> Condition:
        return test


class Version3(Version4):
    trims_all_text = True

    def adjusted(self, options: Model, node: Node) -> Model:
        update: dict[str, object] = {}
        if isinstance(options, Pair) and options.to_field is None:
            update["on_set"] = "replace"
        is_unstated = not node.get("matchEmpty")
        if isinstance(options, TextMatcher) and options.pattern is not None and is_unstated:
            update["match_empty"] = compiled(options, whole=False).accepts_empty()
        return options.model_copy(update=update) if update else options

    def restriction(self, test: TextCondition) -> Condition:
        # <valueMatcher/> asks for the field to be absent.
        return NoneOf(test) if test.value_matcher.pattern is None else test


def version_of(steps: Node) -> Version4:
    """For what stands between the handlers of a list, such as conditions."""
    classes = (named.text or "" for node in steps.walk() for named in node.all("class"))
    is_old = any(find(name.strip().rpartition(".")[2], CLASSES) for name in classes)
    return Version3() if is_old else Version4()


def around_parser(importer: Node, read: Callable[[Node | None], list[Handler]]) -> list[Handler]:
    """The parser has no step of its own, and stands between the two lists."""
    return [*read(importer.get(BEFORE_PARSING)), Parse(), *read(importer.get(AFTER_PARSING))]


def refuse_beside_handlers(importer: Node) -> None:
    if phase := importer.get(BEFORE_PARSING) or importer.get(AFTER_PARSING):
        raise phase.error("this list is Norconex 3's and handlers is Norconex 4's; keep one kind")


def with_lists(handler: Node, successor: str) -> Node:
    """Gathers repeated elements into their list. A half-upgraded handler may have them too."""
    olds = (old for old in CLASSES.values() if old.successor == successor)
    for element, key in {name: old.lists[name] for old in olds for name in old.lists}.items():
        if items := handler.all(element):
            if handler.get(key):
                raise handler.error(f"this handler has both {key} and {element}; keep one kind")
            others = handler.without(element).entries
            handler = replace(handler, entries=[*others, (key, Node(items[0].place, items=items))])
    return handler


def with_groups(branch: Node, text_of: Callable[[str, Node], str]) -> Node:
    """Turns each `<conditions operator="OR">` of an `if` into a condition."""
    entries = [
        ("condition", _group(node, text_of)) if plain(key) == "conditions" else (key, node)
        for key, node in branch.entries
    ]
    return replace(branch, entries=entries)


def _group(node: Node, text_of: Callable[[str, Node], str]) -> Node:
    named = node.get("operator")
    operator = text_of("operator", named) if named else "AND"
    if (group := find(operator, _GROUPS)) is None:
        raise node.error(f"operator: got {operator!r}; choose from {', '.join(_GROUPS)}")
    members = [
        _group(member, text_of) if key == "conditions" else member
        for key, member in node.without("operator").members()
    ]
    return Node(node.place, entries=[(group, Node(node.place, items=members))])


def refuse_version_2_step(key: str, node: Node) -> None:
    if plain(key) in V2_STEPS:
        raise node.error(
            f"<{key}> is from Norconex 2, which is not supported; use Norconex 3's <handler>"
        )


def refuse_version_2_option(key: str, node: Node) -> None:
    if successor := find(key, _V2_OPTIONS):
        raise node.error(f"{key} is from Norconex 2, which is not supported; use {successor}")
