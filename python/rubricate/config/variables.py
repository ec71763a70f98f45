"""`${name}` in values, and the rest of Velocity, which is refused."""

import os
import re
from collections.abc import Mapping

from .tree import ConfigError, Node, plain

DIRECTIVE = re.compile(
    r"""\#(?=\{?(?:
        (set|if|elseif|foreach)\}?[ \t]*\([ \t!(]*(?:\$|true|false|\d)
      | (parse|include|macro|evaluate|define)\}?[ \t]*\([ \t]*["'$\w]
    ))""",
    re.VERBOSE,
)
_REFERENCE = re.compile(
    r"""\$\$\{|\$\$!\{|\$!\{|\$\{(?:\s*([\w.-]+)\s*(?:\|\s*(?:'([^']*)'|"([^"]*)"|([\w.-]+))\s*)?\})?"""
)


def refuse_directives(text: str) -> None:
    """On the raw text, since to YAML a directive is a comment and would be lost in silence."""
    if found := DIRECTIVE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise ConfigError(
            f"line {line}",
            f"the Velocity directive #{found[1] or found[2]} is not supported; "
            f"write out its result, or use ${{name}} with variables",
        )


def fill(node: Node, text: str, variables: Mapping[str, object]) -> str:
    """Runs after parsing, so a variable's value can never become structure."""

    def value_of(found: re.Match[str]) -> str:
        name, *fallbacks = found.groups()
        if found[0].startswith("$$"):
            return found[0][1:]
        if name is None:
            raise node.error(
                "expected ${name} or ${name|'fallback'}; double the $ to mean it literally"
            )
        if variables.get(name) is not None:
            return str(variables[name])
        similar = (os.environ[key] for key in sorted(os.environ) if plain(key) == plain(name))
        for value in (os.environ.get(name), *similar, *fallbacks):
            if value is not None:
                return value
        raise node.error(
            f"the variable {name} is not set; "
            f"pass it in variables, set it in the environment, or write ${{{name}|'fallback'}}"
        )

    return _REFERENCE.sub(value_of, text)
