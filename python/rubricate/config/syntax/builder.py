"""Builds a tree from the events of a parser."""

from ..tree import Limits, Node


class Builder:
    """It does not recurse, so a deep file meets our limit before Python's."""

    def __init__(self) -> None:
        self.root = Node("line 1", items=[])
        self.open = [self.root]
        self.limits = Limits()
        self._keys: list[Node | None] = [None]

    def wants_key(self) -> bool:
        return self.open[-1].items is None and self._keys[-1] is None

    def add(self, node: Node, nodes: int = 1, depth: int = 0) -> None:
        self.limits.add(node.place, len(self.open) + depth, nodes)
        parent, key = self.open[-1], self._keys[-1]
        if parent.items is not None:
            parent.items.append(node)
        elif key is None:
            self._keys[-1] = node
        elif key.text is None:
            raise key.error("expected an option's name here; put quotes around text with { or [")
        else:
            node.place = key.place
            parent.entries.append((key.text, node))
            self._keys[-1] = None

    def begin(self, node: Node) -> None:
        self.add(node)
        self.open.append(node)
        self._keys.append(None)

    def end(self) -> Node:
        self._keys.pop()
        return self.open.pop()
