"""Builds handlers from the tree of a configuration."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ..base.errors import RubricateError, brief, suggestion
from ..base.options import OptionError, Options
from ..handlers import Handler, Pair, Parse, TextBetween, TitleGenerator
from ..handlers.conditions import AllOf, AnyOf, Condition, NoneOf, TextCondition
from ..ops.matchers import TextMatcher, compiled
from ..ops.sentences import SentenceSplitter
from .classes import CONDITIONS, FLOWS, GROUPS, HANDLERS, V3_HANDLERS
from .layout import STEPS, V2_STEPS
from .tree import Node, camel, plain
from .variables import fill

O = TypeVar("O", bound=Options)  # noqa: E741
T = TypeVar("T")
V3_READ_SIZE = 10_000
_V2_OPTIONS = {
    "overwrite": "onSet",
    "field": "a fieldMatcher and a valueMatcher",
    "casesensitive": "ignoreCase on each matcher",
    "start": "startMatcher",
    "end": "endMatcher",
}
_ANY_FIELD = {"pattern": "*", "method": "wildcard"}


def _find(name: str, choices: Mapping[str, T]) -> T | None:
    return next((choices[key] for key in choices if plain(key) == plain(name)), None)


def _without(node: Node, *names: str) -> Node:
    return replace(
        node, entries=[entry for entry in node.entries if plain(entry[0]) not in map(plain, names)]
    )


def read_handlers(importer: Node, variables: Mapping[str, object] | None) -> list[Handler]:
    variables = variables or {}
    if not isinstance(variables, Mapping):
        raise RubricateError(f"variables: got {brief(variables)}; give a dict of names and values")
    before, listed, after = (
        importer.get(name) for name in ("preParseHandlers", "handlers", "postParseHandlers")
    )
    if listed is not None and (phase := before or after):
        raise phase.error("this list is Norconex 3's and handlers is Norconex 4's; keep one kind")
    if listed is None:
        reader = _Reader(variables, v3=True)
        return [*reader.steps(before), Parse(), *reader.steps(after)]
    classes = (entry.text or "" for node in listed.walk() for entry in node.all("class"))
    return _Reader(variables, v3=any(name.strip().endswith("Tagger") for name in classes)).steps(
        listed
    )


@dataclass(frozen=True)
class _Reader:
    variables: Mapping[str, object]
    v3: bool

    def scalar(self, key: str, node: Node, *, trim: bool = True) -> str:
        if node.text is None or node.entries:
            raise node.error(f"{key}: expected one value; if it is text, put quotes around it")
        trims = trim and node.is_element and not node.keeps_space
        return fill(node, node.text.strip() if trims else node.text, self.variables)

    def build(self, kind: type[O], node: Node, **given: Any) -> O:
        """`given` holds the options that differ by default here, or that the caller has read."""
        if node.has_words() or node.items is not None:
            raise node.error(
                f"expected the options of a {kind.__name__}, not {brief(node.text or 'a list')}"
            )
        names = {camel(name): name for name in kind.model_fields}
        for key, child in node.entries:
            name = _find(key, names)
            if name is None and plain(key) in _V2_OPTIONS:
                raise child.error(
                    f"{key} is from Norconex 2, which is not supported; "
                    f"use {_V2_OPTIONS[plain(key)]}"
                )
            if name is None:
                raise child.error(f"{key}: {suggestion(key, names)}")
            if name == "restrict_to":
                listed = child.items if child.items is not None else [child] * (not child.is_null())
                given[name] = [*given.get(name, []), *map(self.restriction, listed)]
            elif node.get(key) and not child.is_null():
                given[name] = self.value(name, key, child)
        try:
            return kind(**given)
        except OptionError as error:
            at = node.get(error.option) or node
            raise at.error(f"{camel(error.option)}: {error.problem}") from None
        except RubricateError as error:
            raise node.error(str(error)) from None

    def value(self, name: str, key: str, node: Node) -> object:
        if name.endswith("_matcher"):
            return self.matcher(node)
        if name == "operations":
            return [self.pair(member) for _, member in node.members()]
        if name == "splitter":
            return self.build(SentenceSplitter, node)
        if name == "abbreviations":
            return [self.scalar(key, member) for _, member in node.members()]
        return self.scalar(key, node, trim=name != "pattern" or self.v3)

    def matcher(self, node: Node) -> TextMatcher:
        has_children = any(child.is_element for _, child in node.entries)
        given = {}
        if node.has_words() or (
            node.text is not None and not has_children and not node.get("pattern")
        ):
            # Attributes beside text are Norconex 3's form, whichever class it is in.
            given["pattern"] = self.scalar(
                "pattern", replace(node, entries=[]), trim=self.v3 or bool(node.entries)
            )
        matcher = self.build(TextMatcher, replace(node, text=None), **given)
        if self.v3 and matcher.pattern is not None and not node.get("matchEmpty"):
            return matcher.model_copy(
                update={"match_empty": compiled(matcher, whole=False).accepts_empty()}
            )
        return matcher

    def pair(self, node: Node) -> Pair:
        pair = self.build(Pair, node, overlap=True)
        return (
            pair.model_copy(update={"on_set": "replace"})
            if self.v3 and pair.to_field is None
            else pair
        )

    def class_of(self, node: Node, choices: Mapping[str, T], what: str) -> tuple[str, T]:
        named = node.get("class")
        if named is None:
            raise node.error(f"a {what} needs a class; choose from {', '.join(choices)}")
        name = self.scalar("class", named).rpartition(".")[2]
        if (kind := _find(name, choices)) is None:
            raise named.error(
                f"rubricate has no {what} {name}; remove it, or {suggestion(name, choices)}"
            )
        return name, kind

    def steps(self, node: Node | None) -> list[Handler]:
        return [self.step(key, member) for key, member in node.members()] if node else []

    def step(self, key: str | None, node: Node) -> Handler:
        if key is None and len(node.entries) == 1 and not node.get("class"):
            key, node = node.entries[0]
        elif key is None and not node.get("class") and any(node.all(name) for name in STEPS):
            keys = ", ".join(name for name, _ in node.entries)
            raise node.error(
                f"a step has one key, not {keys}; "
                "check the indentation, and put several steps in a handlers list"
            )
        if key is None or plain(key) == "handler":
            return self.handler(node)
        if plain(key) in V2_STEPS:
            raise node.error(
                f"<{key}> is from Norconex 2, which is not supported; use Norconex 3's <handler>"
            )
        if (flow := _find(key, FLOWS)) is None:
            raise node.error(f"{key}: {suggestion(key, STEPS)}")
        tests = [self.condition(test) for test in node.all("condition") if not test.is_null()]
        tests += map(self.v3_group, node.all("conditions"))
        if len(tests) > 1:
            raise node.error(f"{key} has several conditions; put them in allOf or anyOf")
        return self.build(
            flow,
            _without(node, "condition", "conditions", "then", "else"),
            condition=tests[0] if tests else AnyOf(),
            then=self.steps(node.get("then")),
            otherwise=self.steps(node.get("else")),
        )

    def handler(self, node: Node) -> Handler:
        name, kind = self.class_of(node, HANDLERS | V3_HANDLERS, "handler")
        reader, given = replace(self, v3=_find(name, V3_HANDLERS) is not None), dict[str, Any]()
        if kind is TitleGenerator and reader.v3:
            given["max_read_size"] = V3_READ_SIZE
        if kind is TextBetween:
            if node.get("operations") and node.all("textBetween"):
                raise node.error("this handler has both operations and textBetween; keep one kind")
            given["operations"] = [reader.pair(pair) for pair in node.all("textBetween")]
            if not given["operations"] and not (
                (listed := node.get("operations")) and listed.members()
            ):
                raise node.error(
                    f"{name} needs {'textBetween' if reader.v3 else 'operations'}, each "
                    "with a startMatcher and an endMatcher"
                )
            node = _without(node, "textBetween")
        return reader.build(kind, _without(node, "class"), **given)

    def condition(self, node: Node, key: str | None = None) -> Condition:
        if key and (group := _find(key, GROUPS)):
            return group(*(self.condition(member, name) for name, member in node.members()))
        for name in GROUPS:
            if members := node.get(name):
                conditions = [self.condition(member, tag) for tag, member in members.members()]
                return self.build(GROUPS[name], _without(node, name), conditions=conditions)
        return self.build(self.class_of(node, CONDITIONS, "condition")[1], _without(node, "class"))

    def v3_group(self, node: Node) -> Condition:
        named = node.get("operator")
        operator = self.scalar("operator", named) if named else "AND"
        if (group := _find(operator, {"AND": AllOf, "OR": AnyOf})) is None:
            raise node.error(f"operator: got {operator!r}; choose from AND, OR")
        members = _without(node, "operator").members()
        return group(
            *(
                self.v3_group(member) if key == "conditions" else self.condition(member)
                for key, member in members
            )
        )

    def restriction(self, node: Node) -> Condition:
        if any(node.get(name) for name in ("class", *GROUPS)):
            return self.condition(node)
        test = self.build(TextCondition, replace(node, text=None) if node.get("field") else node)
        test = TextCondition(test.field_matcher or TextMatcher(**_ANY_FIELD), test.value_matcher)
        # In Norconex 3, <valueMatcher/> asks for the field to be absent.
        return NoneOf(test) if self.v3 and test.value_matcher.pattern is None else test
