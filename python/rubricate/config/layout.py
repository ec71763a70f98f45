"""Finds the handler lists in a file: alone, in an importer block, or in a crawler's."""

import warnings

from ..base.errors import suggestion
from ..base.registry import FORMAT_VERSION
from .norconex3 import AFTER_PARSING, BEFORE_PARSING, V2_STEPS
from .shapes import step_keys
from .tree import ConfigError, Node, plain
from .variables import Variables

LISTS = (BEFORE_PARSING, "handlers", AFTER_PARSING)
_WITHOUT_EFFECT = (
    "tempDir",
    "maxMemoryInstance",
    "maxMemoryPool",
    "parseErrorsSaveDir",
    "formatVersion",
    "$schema",
)
_NOT_APPLIED = ("responseProcessors", "documentParserFactory")


def _has(node: Node, *names: str) -> bool:
    return any(node.all(name) for name in names)


def importer_of(root: Node, crawler: str | None, variables: Variables) -> Node:
    """The importer block, made up around a lone handler or list if need be."""
    if not _has(root, *LISTS, "importer"):
        if root.items is not None or _has(root, *step_keys(), *V2_STEPS, "class"):
            return Node(root.place, entries=[("handlers", root)])
        root = _unwrapped(root)
    if _has(root, *LISTS):
        importer: Node | None = root
    else:
        importer = root.get("importer") or _crawler_importer(root, crawler, variables)
    if importer is None:
        raise root.error(f"there are no handlers and no importer block here; {_remedy(root)}")
    _check_keys(importer)
    _check_version(importer)
    return importer


def _unwrapped(root: Node) -> Node:
    """An XML file has one element around everything, of any name."""
    if len(root.entries) != 1:
        return root
    _, inner = root.entries[0]
    return inner if _has(inner, *LISTS, "importer", "crawlers", "crawlerDefaults") else root


def _remedy(root: Node) -> str:
    if not root.entries:
        return "add a handlers list"
    key, _ = root.entries[0]
    return f"{key}: {suggestion(key, ['handlers', 'importer', *step_keys()])}"


def _crawler_importer(root: Node, wanted: str | None, variables: Variables) -> Node | None:
    defaults, listed = root.get("crawlerDefaults"), root.get("crawlers")
    default = defaults.get("importer") if defaults else None
    importers = {}
    for number, (_, crawler) in enumerate(listed.members() if listed else [], 1):
        named = crawler.get("id")
        name = _crawler_name(named, variables) if named and named.text else str(number)
        importers[name] = crawler.get("importer") or default
    if wanted is not None:
        if wanted not in importers:
            raise root.error(f"there is no crawler {wanted!r}; {suggestion(wanted, importers)}")
        return importers[wanted]
    if len({id(importer) for importer in importers.values()}) > 1:
        raise root.error(
            f"the crawlers have different importers; set crawler to one of {', '.join(importers)}"
        )
    return next(iter(importers.values()), default)


def _crawler_name(named: Node, variables: Variables) -> str:
    """Outside the importer block a variable may be unset."""
    try:
        return variables.fill(named, named.text or "")
    except ConfigError:
        return variables.shown(named.text or "")


def _check_keys(importer: Node) -> None:
    if importer.has_words() or importer.items:
        raise importer.error("an importer block holds a handlers list; add that key")
    known = (*LISTS, *_WITHOUT_EFFECT, *_NOT_APPLIED)
    for key, node in importer.entries:
        if plain(key) not in map(plain, known):
            raise node.error(f"{key}: an importer has no such option; {suggestion(key, known)}")
        if plain(key) in map(plain, _NOT_APPLIED) and (node.entries or node.items):
            warnings.warn(f"{node.place}: {key} is Java code, and is not applied", stacklevel=1)


def _check_version(importer: Node) -> None:
    version = importer.get("formatVersion")
    if version and version.text not in (None, str(FORMAT_VERSION), f"{FORMAT_VERSION}.0"):
        raise version.error(
            f"formatVersion is {version.text}, and we read {FORMAT_VERSION}; "
            "correct it, or install a newer rubricate"
        )
