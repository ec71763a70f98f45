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

_BETWEEN_WORDS = re.compile(r"[^\W_][_.-]+[^\W_]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}")


def refuse_directives(text: str) -> None:
    """On the raw text, since to YAML a directive is a comment and would be lost in silence."""
    if found := DIRECTIVE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise ConfigError(
            f"line {line}",
            f"the Velocity directive #{found[1] or found[2]} is not supported; "
            f"write out its result, or use ${{name}} with variables",
        )


def _from_environment(name: str) -> str | None:
    """`SAVE_DIR` answers `saveDir`, but `PATH` is not meant by `path`."""
    environment = dict(os.environ)  # On Windows, `os.environ` itself ignores case.
    if name in environment or not _BETWEEN_WORDS.search(name):
        return environment.get(name)
    similar = (environment[key] for key in sorted(environment) if plain(key) == plain(name))
    return next(similar, None)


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
        for value in (_from_environment(name), *fallbacks):
            if value is not None:
                return value
        raise node.error(
            f"the variable {name} is not set; "
            f"pass it in variables, set it in the environment, or write ${{{name}|'fallback'}}"
        )

    return _REFERENCE.sub(value_of, text)
