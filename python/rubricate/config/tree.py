"""The one tree that YAML, JSON, XML and dicts are read into."""

import functools
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ..base.errors import RubricateError, brief

T = TypeVar("T")
MAX_DEPTH = 64
MAX_NODES = 100_000
_MAX_PLACE_LENGTH = 200


class ConfigError(RubricateError):
    """Has the place, but not yet the file's name."""

    def __init__(self, place: str, problem: str) -> None:
        self.place, self.problem = place, problem
        super().__init__(f"{place}: {problem}" if place else problem)


@functools.lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A name without its case and punctuation."""
    return "".join(filter(str.isalnum, name)).casefold()


def find(name: str, choices: Mapping[str, T]) -> T | None:
    """The choice of this name, in any case and punctuation."""
    return next((choices[key] for key in choices if plain(key) == plain(name)), None)


@dataclass
class Node:
    """Scalars are text, as they were written. With nothing set, a node is null."""

    place: str
    text: str | None = None
    entries: list[tuple[str, "Node"]] = field(default_factory=list)
    items: list["Node"] | None = None
    is_element: bool = False
    """An XML element: its text may be padded, and its entries may repeat."""
    keeps_space: bool = False

    def error(self, problem: str) -> ConfigError:
        return ConfigError(self.place, problem)

    def all(self, name: str) -> list["Node"]:
        return [node for key, node in self.entries if plain(key) == plain(name)]

    def get(self, name: str) -> "Node | None":
        found = self.all(name)
        if len(found) > 1:
            raise found[1].error(f"{name} is given twice; keep one")
        return found[0] if found else None

    def without(self, name: str) -> "Node":
        kept = [(key, node) for key, node in self.entries if plain(key) != plain(name)]
        return replace(self, entries=kept)

    def is_null(self) -> bool:
        return self.text is None and not self.entries and self.items is None

    def has_words(self) -> bool:
        return bool(self.text and self.text.strip())

    def members(self) -> list[tuple[str | None, "Node"]]:
        """What a list holds, with each element's name. A lone mapping is a list of one."""
        if self.has_words():
            raise self.error(f"expected a list here, not the text {brief(self.text)}")
        if self.is_element:
            return list(self.entries)
        if self.entries:
            return [(None, self)]
        return [(None, item) for item in self.items or []]

    def children(self) -> list["Node"]:
        return self.items or [node for _, node in self.entries]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children():
            yield from child.walk()


class Limits:
    """Refuses a tree as soon as it grows too deep or too large."""

    def __init__(self) -> None:
        self.nodes = 0

    def add(self, place: str, depth: int, nodes: int = 1) -> None:
        self.nodes += nodes
        if depth > MAX_DEPTH:
            raise ConfigError(
                place[:_MAX_PLACE_LENGTH], f"nested more than {MAX_DEPTH} deep; flatten it"
            )
        if self.nodes > MAX_NODES:
            raise ConfigError(
                place, f"expands to over {MAX_NODES:,} values; use fewer, or fewer aliases"
            )


def from_python(
    value: object, place: str = "", depth: int = 0, limits: Limits | None = None
) -> Node:
    limits = limits or Limits()
    limits.add(place, depth)
    if isinstance(value, Mapping):
        prefix = f"{place}." if place else ""
        return Node(
            place,
            entries=[
                (str(key), from_python(item, f"{prefix}{key}", depth + 1, limits))
                for key, item in value.items()
            ],
        )
    if isinstance(value, list | tuple):
        return Node(
            place,
            items=[
                from_python(item, f"{place}[{i}]", depth + 1, limits)
                for i, item in enumerate(value)
            ],
        )
    if isinstance(value, bool):
        return Node(place, str(value).lower())
    if isinstance(value, str | int | float | os.PathLike):
        return Node(place, str(value))
    if value is not None:
        raise ConfigError(
            place, f"got {brief(value)}; a configuration holds only dicts, lists, text and numbers"
        )
    return Node(place)
