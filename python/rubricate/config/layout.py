"""Finds the handler lists in a file: alone, in an importer block, or in a crawler's."""

import warnings

from ..base.errors import suggestion
from .classes import FORMAT_VERSION
from .tree import Node, plain

LISTS = ("preParseHandlers", "handlers", "postParseHandlers")
STEPS = ("handler", "if", "ifNot")
V2_STEPS = ("tagger", "transformer", "filter", "splitter")
_WITHOUT_EFFECT = (
    "tempDir",
    "maxMemoryInstance",
    "maxMemoryPool",
    "parseErrorsSaveDir",
    "formatVersion",
    "$schema",
)
_NOT_APPLIED = ("responseProcessors", "documentParserFactory")


def _has(node: Node, names: tuple[str, ...]) -> bool:
    return any(node.all(name) for name in names)


def importer_of(root: Node, crawler: str | None) -> Node:
    """The importer block, made up around a lone handler or list if need be."""
    is_step = _has(root, (*STEPS, *V2_STEPS, "class")) and not _has(root, (*LISTS, "importer"))
    if root.items is not None or is_step:
        return Node(root.place, entries=[("handlers", root)])
    if (
        not _has(root, (*LISTS, "importer"))
        and len(root.entries) == 1
        and root.entries[0][1].entries
    ):
        outer = root.entries[0][1]
        root = outer if _has(outer, (*LISTS, "importer", "crawlers", "crawlerDefaults")) else root
    importer = (
        root if _has(root, LISTS) else root.get("importer") or _crawler_importer(root, crawler)
    )
    if importer is None:
        key = root.entries[0][0] if root.entries else None
        hint = (
            f"{key}: {suggestion(key, ['handlers', 'importer', *STEPS])}"
            if key
            else "add a handlers list"
        )
        raise root.error(f"there are no handlers and no importer block here; {hint}")
    _check(importer)
    return importer


def _crawler_importer(root: Node, wanted: str | None) -> Node | None:
    defaults, listed = root.get("crawlerDefaults"), root.get("crawlers")
    default = defaults and defaults.get("importer")
    importers = {}
    for number, (_, crawler) in enumerate(listed.members() if listed else [], 1):
        name = crawler.get("id")
        importers[(name and name.text) or str(number)] = crawler.get("importer") or default
    if wanted is not None:
        if wanted not in importers:
            raise root.error(f"there is no crawler {wanted!r}; {suggestion(wanted, importers)}")
        return importers[wanted]
    if len({id(importer) for importer in importers.values()}) > 1:
        raise root.error(
            f"the crawlers have different importers; set crawler to one of {', '.join(importers)}"
        )
    return next(iter(importers.values()), default)


def _check(importer: Node) -> None:
    if importer.has_words() or importer.items:
        raise importer.error("an importer block holds a handlers list; add that key")
    known = (*LISTS, *_WITHOUT_EFFECT, *_NOT_APPLIED)
    for key, node in importer.entries:
        if plain(key) not in map(plain, known):
            raise node.error(f"{key}: an importer has no such option; {suggestion(key, known)}")
        if plain(key) in map(plain, _NOT_APPLIED) and (node.entries or node.items):
            warnings.warn(f"{node.place}: {key} is Java code, and is not applied", stacklevel=1)
    if (version := importer.get("formatVersion")) and version.text not in (
        None,
        str(FORMAT_VERSION),
        f"{FORMAT_VERSION}.0",
    ):
        raise version.error(
            f"formatVersion is {version.text}, and we read {FORMAT_VERSION}; "
            "correct it, or install a newer rubricate"
        )
