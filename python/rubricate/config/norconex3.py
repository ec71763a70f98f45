"""Where Norconex 3's files differ from version 4's, and what is left of version 2 in them.

What differs in shape is rewritten as version 4's tree. What differs in meaning is in `Version3`.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar, cast

from ..base.options import Options
from ..handlers import Constant, Handler, Pair, Parse
from ..handlers.conditions import Condition, NoneOf, TextCondition
from ..handlers.constant import Fixed
from ..ops.matchers import TextMatcher, compiled
from .tree import Node, find, plain

Model = TypeVar("Model", bound=Options)
BEFORE_PARSING, AFTER_PARSING = "preParseHandlers", "postParseHandlers"
REJECT_KEY = "reject"
V2_STEPS = ("tagger", "transformer", "filter", "splitter")
_V2_OPTIONS = {
    "overwrite": ("onSet", "onSet"),
    "field": ("valueMatcher", "a fieldMatcher and a valueMatcher"),
    "caseSensitive": ("Matcher", "ignoreCase on each matcher"),
    "start": ("startMatcher", "startMatcher"),
    "end": ("endMatcher", "endMatcher"),
}
"""Each with the end of an option's name that a class has if it had the old one, and the advice."""
_GROUPS = {"AND": "allOf", "OR": "anyOf"}


def matching_empty(matcher: TextMatcher) -> TextMatcher:
    """Version 3 has no `matchEmpty`: the pattern alone says whether empty text matches."""
    return matcher.model_copy(
        update={"match_empty": compiled(matcher, whole=False).accepts_empty()}
    )


def _with_joined_names(constant: Constant) -> Constant:
    """The values of a repeated name are one list, to which `onSet` applies once."""
    joined: dict[str, Fixed] = {}
    for fixed in constant.constants:
        earlier = joined[fixed.name].values if fixed.name in joined else ()
        joined[fixed.name] = fixed.model_copy(update={"values": earlier + fixed.values})
    return constant.model_copy(update={"constants": tuple(joined.values())})


class Version4:
    """The meaning that our own classes have. Its methods are where version 3 departs from it."""

    trims_all_text = False

    def adjusted(self, options: Model, node: Node) -> Model:
        """`options` as they were built from `node`, with this version's meaning."""
        return options

    def on_fields(self, test: TextCondition) -> Condition:
        return test


class Version3(Version4):
    trims_all_text = True

    def adjusted(self, options: Model, node: Node) -> Model:
        is_unstated = not node.get("matchEmpty")
        if isinstance(options, TextMatcher) and options.pattern is not None and is_unstated:
            return cast(Model, matching_empty(options))
        if isinstance(options, Constant):
            return cast(Model, _with_joined_names(options))
        if isinstance(options, Pair) and options.to_field is None:
            return options.model_copy(update={"on_set": "replace"})
        return options

    def on_fields(self, test: TextCondition) -> Condition:
        # <valueMatcher/> asks for the field to be absent.
        return NoneOf(test) if test.value_matcher.pattern is None else test


def around_parser(importer: Node, read: Callable[[Node | None], list[Handler]]) -> list[Handler]:
    """The parser has no step of its own, and stands between the two lists."""
    before, after = read(importer.get(BEFORE_PARSING)), read(importer.get(AFTER_PARSING))
    return [*before, Parse(norconex_fields=True), *after]


def refuse_beside_handlers(importer: Node) -> None:
    if phase := importer.get(BEFORE_PARSING) or importer.get(AFTER_PARSING):
        raise phase.error("this list is Norconex 3's and handlers is Norconex 4's; keep one kind")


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


def refuse_version_2_option(key: str, node: Node, known: Iterable[str]) -> None:
    sign, successor = find(key, _V2_OPTIONS) or (None, None)
    if sign and any(option.endswith(sign) for option in known):
        raise node.error(f"{key} is from Norconex 2, which is not supported; use {successor}")
