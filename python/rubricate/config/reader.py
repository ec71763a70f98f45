"""Builds handlers from the tree of a configuration."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ..base.errors import RubricateError, brief, suggestion
from ..base.options import OptionError
from ..base.registry import camel
from ..handlers import Handler, Include, Reject, RejectUnincluded
from ..handlers.conditions import AnyOf, Condition, Group, TextCondition
from ..ops.matchers import TextMatcher
from . import norconex3
from .filters import FILTERS
from .norconex3 import Model, Version3, Version4
from .old_classes import CLASSES, old_class, with_lists
from .shapes import HANDLER_KEY, Option, by_class, by_key, options_of, step_keys
from .tree import Node, find, plain
from .variables import Variables

_GROUP_NAME = re.compile(r"\(\?P?<(\w+)>")


def read_handlers(importer: Node, variables: Variables) -> list[Handler]:
    if (steps := importer.get("handlers")) is None:
        return norconex3.around_parser(importer, _Reader(variables, Version3()).whole_list)
    norconex3.refuse_beside_handlers(importer)
    return _Reader(variables, _version_of(steps, variables)).whole_list(steps)


def _version_of(steps: Node, variables: Variables) -> Version4:
    """For what stands between the handlers of a list, such as conditions."""
    for node in steps.walk():
        for named in node.all("class"):
            name = variables.fill(named, named.text or "").strip().rpartition(".")[2]
            if old_class(name, node) or find(name, FILTERS):
                return Version3()
    return Version4()


@dataclass(frozen=True)
class _Reader:
    variables: Variables
    version: Version4
    groups: frozenset[str] = frozenset()
    """The names of the groups in the matchers beside the option that is being read."""
    includes: list[Include] = field(default_factory=list)
    """What version 3's filters have become in this list."""

    def whole_list(self, node: Node | None) -> list[Handler]:
        """Include filters are judged together at its end."""
        reader = replace(self, includes=[])
        steps = reader.steps(node)
        return [*steps, RejectUnincluded()] if reader.includes else steps

    def steps(self, node: Node | None) -> list[Handler]:
        return [self.step(key, member) for key, member in node.members()] if node else []

    def step(self, key: str | None, node: Node) -> Handler:
        if key is None:
            key, node = _keyed(node)
        if plain(key) == HANDLER_KEY:
            return self.handler(node)
        if plain(key) == norconex3.REJECT_KEY:
            return self.build(Reject, node)
        norconex3.refuse_version_2_step(key, node)
        kind: type[Handler] | None = find(key, by_key(Handler))
        if kind is None:
            raise node.error(f"{key}: {suggestion(key, step_keys())}")
        return self.build(kind, norconex3.with_groups(node, self.text))

    def handler(self, node: Node) -> Handler:
        own, older = [*by_class(Handler)], [*CLASSES, *FILTERS]
        choices = older + own if isinstance(self.version, Version3) else own + older
        name, options = self.class_name(node, choices, "handler"), node.without("class")
        old_reader = replace(self, version=Version3())
        if name in FILTERS:
            return old_reader.filter(name, options)
        if old := old_class(name, node):
            kind = Handler.registry[old.successor]
            return old_reader.build(kind, old.rewritten(options), **old.defaults)
        reader = replace(self, version=Version4())
        return reader.build(Handler.registry[name], with_lists(options, name))

    def filter(self, name: str, node: Node) -> Handler:
        options = self.build(FILTERS[name], node)
        if "value_matcher" in FILTERS[name].model_fields and not node.all("valueMatcher"):
            raise node.error(f"valueMatcher: {name} needs this option")
        try:
            step = options.step()
        except RubricateError as error:
            raise node.error(str(error)) from None
        if isinstance(step, Include):
            self.includes.append(step)
        return step

    def condition(self, node: Node, key: str | None = None) -> Condition:
        """`key` is the name of an XML element, which may itself be a group."""
        groups: dict[str, type[Group]] = by_key(Condition)
        if key and (group := find(key, groups)):
            return group(conditions=self.conditions(node))
        for name, group in groups.items():
            if members := node.get(name):
                return self.build(group, node.without(name), conditions=self.conditions(members))
        name = self.class_name(node, by_class(Condition), "condition")
        test = self.build(Condition.registry[name], node.without("class"))
        if isinstance(test, TextCondition) and test.field_matcher and node.all("valueMatcher"):
            return self.version.on_fields(test)
        return test

    def conditions(self, node: Node) -> list[Condition]:
        return [self.condition(member, key) for key, member in node.members()]

    def restriction(self, node: Node) -> Condition:
        """A condition, or the options of a TextCondition that looks at fields."""
        if any(node.get(name) for name in ("class", *by_key(Condition))):
            return self.condition(node)
        # Version 2 has text beside `field`. That option is the better thing to complain of.
        test = self.build(TextCondition, replace(node, text=None) if node.get("field") else node)
        fields = test.field_matcher or TextMatcher("*", method="wildcard")
        return self.version.on_fields(TextCondition(fields, test.value_matcher))

    def class_name(self, node: Node, choices: Iterable[str], what: str) -> str:
        """The one of `choices` that the node's class stands for."""
        names = {choice: choice for choice in choices}
        if (named := node.get("class")) is None:
            raise node.error(f"a {what} needs a class; choose from {', '.join(names)}")
        whole = self.text("class", named)
        written = whole.rpartition(".")[2]
        if (name := find(written, names)) is None:
            raise named.error(
                f"rubricate has no {what} {written or whole}; "
                f"remove it, or {suggestion(written, names)}"
            )
        return name

    def build(self, kind: type[Model], node: Node, /, **given: Any) -> Model:
        """`given` holds the options that the caller has read, or has other defaults for."""
        options = options_of(kind)
        _check_keys(kind.__name__, options, node)
        reader = self
        # Matchers come first, as `${name}` beside one may mean a group of its pattern.
        for option in sorted(options, key=lambda option: not option.holds(TextMatcher)):
            if (value := reader.option(option, node)) is not None:
                given[option.name] = value
                reader = reader.beside(value)
            elif option.spelling.default is not None:
                given.setdefault(option.name, option.spelling.default)
            if option.field.is_required() and given.get(option.name, []) == []:
                raise node.error(_missing(kind.__name__, option))
        try:
            return self.version.adjusted(kind(**given), node)
        except OptionError as error:
            key = next((o.key for o in options if o.name == error.option), camel(error.option))
            at = next(iter(node.all(key)), node)
            raise at.error(f"{key}: {error.problem}" if key else error.problem) from None
        except RubricateError as error:
            raise node.error(str(error)) from None

    def beside(self, value: object) -> "_Reader":
        if not isinstance(value, TextMatcher) or value.method != "regex":
            return self
        return replace(self, groups=self.groups.union(_GROUP_NAME.findall(value.pattern or "")))

    def option(self, option: Option, parent: Node) -> object:
        """Its value among the entries of `parent`, or None."""
        present = [node for node in parent.all(option.key) if not node.is_null()]
        if option.spelling.repeats:
            return self.repeated(option, present) or None
        if option.holds(Condition) and not option.is_list:
            return self.one_condition(option, present)
        node = parent.get(option.key)
        if node is None or node.is_null():
            return None
        if option.is_list:
            return [self.value(option, member, key) for key, member in node.members()]
        return self.value(option, node)

    def repeated(self, option: Option, nodes: list[Node]) -> list[object]:
        items = [item for node in nodes for item in ([node] if node.items is None else node.items)]
        if option.holds(Condition):
            return [self.restriction(item) for item in items]
        return [self.value(option, item) for item in items]

    def one_condition(self, option: Option, nodes: list[Node]) -> Condition | None:
        if len(nodes) > 1:
            raise nodes[1].error("a step has several conditions; put them in allOf or anyOf")
        if nodes:
            return self.condition(nodes[0])
        # As in Norconex, a missing condition is false.
        return AnyOf() if option.field.is_required() else None

    def value(self, option: Option, node: Node, key: str | None = None) -> object:
        """One value, or one item of a list. `key` is the name of an item's XML element."""
        if option.holds(Handler):
            return self.step(key, node)
        if option.holds(Condition):
            return self.condition(node, key)
        if option.holds(TextMatcher):
            return self.matcher(node)
        if option.model is not None:
            return self.build(option.model, node)
        if node.is_element and node.is_null():
            return ""
        return self.text(option.key, node, keeps_space=option.spelling.keeps_space)

    def matcher(self, node: Node) -> TextMatcher:
        """Its pattern is an option, or the node's own text."""
        has_children = any(child.is_element for _, child in node.entries)
        may_be_blank = node.text is not None and not has_children and not node.get("pattern")
        given = {}
        if node.has_words() or may_be_blank:
            # Attributes beside text are version 3's form, which trims, whichever class it is in.
            own_text = replace(node, entries=[])
            given["pattern"] = self.text("pattern", own_text, keeps_space=not node.entries)
        return self.build(TextMatcher, replace(node, text=None), **given)

    def text(self, key: str, node: Node, *, keeps_space: bool = False) -> str:
        if node.text is None or node.entries:
            raise node.error(f"{key}: expected one value; if it is text, put quotes around it")
        is_padded = node.is_element and not node.keeps_space
        trims = is_padded and (self.version.trims_all_text or not keeps_space)
        return self.variables.fill(node, node.text.strip() if trims else node.text, self.groups)


def _keyed(step: Node) -> tuple[str, Node]:
    """The key of an item in a list of steps, and what is below it. A handler may go without."""
    if step.get("class"):
        return HANDLER_KEY, step
    if len(step.entries) == 1:
        return step.entries[0]
    if any(step.all(key) for key in step_keys()):
        keys = ", ".join(key for key, _ in step.entries)
        raise step.error(
            f"a step has one key, not {keys}; "
            "check the indentation, and put several steps in a handlers list"
        )
    return HANDLER_KEY, step


def _check_keys(kind: str, options: list[Option], node: Node) -> None:
    if node.has_words() or node.items is not None:
        raise node.error(f"expected the options of a {kind}, not {brief(node.text or 'a list')}")
    known = {plain(option.key): option.key for option in options}
    for key, child in node.entries:
        if plain(key) not in known:
            norconex3.refuse_version_2_option(key, child, known.values())
            raise child.error(f"{key}: {suggestion(key, known.values())}")


def _missing(kind: str, option: Option) -> str:
    problem = f"{option.key}: {kind} needs this option"
    if not option.is_list or option.model is None:
        return problem
    needed = [inner.key for inner in options_of(option.model) if inner.field.is_required()]
    return f"{problem}, a list of items with {' and '.join(needed)}" if needed else problem
