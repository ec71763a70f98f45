"""The text that replaces a match, in Java's syntax or in Python's."""

import re
from collections.abc import Iterator, Sequence

from ..base.errors import brief

Part = str | int
"""Literal text, or the number of a group."""
Names = Sequence[str | None]
"""The name of each group of a pattern, from group 1 on."""

_JAVA = re.compile(
    r"\\(?P<escaped>.)|\$(?P<digits>[0-9]+)|\$\{(?P<name>[^}]+)\}|(?P<text>[^\\$]+)|.", re.DOTALL
)
_PYTHON = re.compile(
    r"\\(?P<octal>0[0-7]{0,2}|[0-3][0-7]{2})|\\(?P<bad>[4-7][0-7]{2}|[A-Zc-eh-mo-qsuw-z])"
    r"|\\(?P<digits>[0-9]{1,2})|\\g<(?P<name>[^>]+)>|\\(?P<control>[abfnrtv\\])"
    r"|(?P<text>\\[^g]|[^\\]+)|.",
    re.DOTALL,
)
_CONTROLS = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\", strict=True))


def group_number(group: str | int, names: Names, written: str) -> int:
    """`written` is how the user referred to the group."""
    if isinstance(group, str) and group.isascii() and group.isdigit():
        group = int(group)
    if isinstance(group, int) and group <= len(names):
        return group
    if isinstance(group, str) and group in names:
        return names.index(group) + 1
    known = ", ".join(name or str(number) for number, name in enumerate([None, *names]))
    raise ValueError(f"the pattern has no group for {written}; its groups are {known}")


def java_parts(template: str, names: Names) -> Iterator[Part]:
    for token in _JAVA.finditer(template):
        if digits := token["digits"]:
            # Java takes as many digits as still make the number of a group.
            count = 1
            while count < len(digits) and int(digits[: count + 1]) <= len(names):
                count += 1
            yield group_number(digits[:count], names, token[0])
            yield digits[count:]
        elif token["name"]:
            yield group_number(token["name"], names, token[0])
        elif text := token["escaped"] or token["text"]:
            yield text
        else:
            raise _stray(token)


def python_parts(template: str, names: Names) -> Iterator[Part]:
    for token in _PYTHON.finditer(template):
        if group := token["digits"] or token["name"]:
            yield group_number(group, names, token[0])
        elif token["octal"]:
            yield chr(int(token["octal"], 8))
        elif token["control"]:
            yield _CONTROLS[token["control"]]
        elif token["text"]:
            yield token["text"]
        else:
            raise _stray(token)


def _stray(token: re.Match[str]) -> ValueError:
    return ValueError(
        f"{brief(token.string)} has a stray {token[0]} at character {token.start() + 1}; "
        "to mean that itself, put \\ before it"
    )
