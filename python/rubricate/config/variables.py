"""`${name}` and `$name` in values. They are filled after parsing, and so never become structure."""

import os
import re
import secrets
from collections.abc import Collection, Mapping

from ..base.errors import RubricateError, brief
from .tree import Node, plain

MAX_FILLED = 16 << 20
"""The characters that all variables together may put in."""
REFERENCE = r"""
    \$(?P<escaped>\$!?\{)
  | \$(?P<quiet>!)?\{(?:
        \s*(?P<braced>[\w.-]+)\s*
        (?:\|\s*(?P<fallback>'[^']*'|"[^"]*"|[\w.-]+)\s*)?
    \})?
  # In Velocity `$a.b` is a property, and in a regex `\$` is a dollar.
  | (?<!\\)\$!?(?P<bare>[A-Za-z_][A-Za-z0-9_]*+)(?!\.[A-Za-z])
"""
_BETWEEN_WORDS = re.compile(r"[^\W_][_.-]+[^\W_]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}")
_MARK = f"held{secrets.token_hex(6)}"
_STAND_IN = re.compile(rf"{_MARK}(?P<held>\d+)x")
_TO_FILL = re.compile(f"{_STAND_IN.pattern}|{REFERENCE}", re.VERBOSE)


def _from_environment(name: str) -> str | None:
    """`SAVE_DIR` answers `saveDir`, but `PATH` is not meant by `path`."""
    environment = dict(os.environ)  # On Windows, `os.environ` itself ignores case.
    if name in environment or not _BETWEEN_WORDS.search(name):
        return environment.get(name)
    similar = (environment[key] for key in sorted(environment) if plain(key) == plain(name))
    return next(similar, None)


class Variables:
    """The values that come from outside a configuration's own text."""

    def __init__(self, given: Mapping[str, object] | None) -> None:
        if not isinstance(given or {}, Mapping):
            raise RubricateError(f"variables: got {brief(given)}; give a dict of names and values")
        self.given = {name: str(one) for name, one in (given or {}).items() if one is not None}
        self.beside: Mapping[str, str] = {}
        """From the variable file of the configuration."""
        self.fills_bare_names = True
        self._held: list[str] = []
        self._filled = 0

    def get(self, name: str) -> str | None:
        return self.given.get(name, self.beside.get(name))

    def hold(self, text: str) -> str:
        """A word that goes through any parser, and that `fill` turns into just this text."""
        self._held.append(text)
        return f"{_MARK}{len(self._held) - 1}x"

    def shown(self, message: str) -> str:
        """With the start of each held text in place of its word."""
        return _STAND_IN.sub(lambda found: self._held[int(found["held"])][:100], message)

    def fill(self, node: Node, text: str, groups: Collection[str] = ()) -> str:
        """`groups` are the names by which `${name}` means a part of a match."""

        def counted(found: re.Match[str]) -> str:
            value = self._value(node, found, groups)
            self._filled += len(value)
            if self._filled > MAX_FILLED:
                raise node.error(f"the variables fill in over {MAX_FILLED >> 20} MB; use fewer")
            return value

        return _TO_FILL.sub(counted, text)

    def _value(self, node: Node, found: re.Match[str], groups: Collection[str]) -> str:
        if found["held"]:
            return self._held[int(found["held"])]
        if found["escaped"]:
            return found["escaped"]
        if found["bare"]:
            value = self.get(found["bare"]) if self.fills_bare_names else None
            return found[0] if value is None else value
        name, fallback = found["braced"], found["fallback"]
        if name is None:
            raise node.error(
                "expected ${name} or ${name|'fallback'}; double the $ to mean it literally"
            )
        if name in groups and fallback is None:
            return found[0]
        for look_up in (self.get, _from_environment):
            if (value := look_up(name)) is not None:
                return value
        if fallback is not None:
            return fallback[1:-1] if fallback[0] in "'\"" else fallback
        if found["quiet"]:
            return ""
        raise node.error(
            f"the variable {name} is not set; "
            f"pass it in variables, set it in the environment, or write ${{{name}|'fallback'}}"
        )
