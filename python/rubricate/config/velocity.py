"""Velocity's `#set`, `#parse` and `#include`, which shape the text before it is parsed.

Text is only pasted, and nothing is evaluated. A value from outside goes in as a held word.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import brief
from .texts import MAX_BYTES, read_text, variables_beside
from .tree import ConfigError, Node
from .variables import REFERENCE, Variables

MAX_NESTING = 16
MAX_FRAGMENTS = 1000
DIRECTIVE = re.compile(
    r"""\#(?=\{?(?:
        (set|if|elseif|foreach)\}?[ \t]*\([ \t!(]*(?:\$|true|false|\d)
      | (parse|include|macro|evaluate|define)\}?[ \t]*\([ \t]*["'$\w]
    ))""",
    re.VERBOSE,
)
_REFERENCE = re.compile(REFERENCE, re.VERBOSE)
_TOKEN = re.compile(
    rf"""^[ \t]*(?P<comment>\#\#.*|\#\*(?s:.*?)(?:\*\#|(?P<unclosed>\Z)))
      | (?:^[ \t]*)?(?P<directive>{DIRECTIVE.pattern})
      | {REFERENCE}""",
    re.VERBOSE | re.MULTILINE,
)
_VALUE = (
    r"""(?P<value>"(?:[^"]|"")*+"|'(?:[^']|'')*+'|-?\d+(?:\.\d+)?|true|false|\$\w+|\$\{\w+\})"""
)
_END = r"\s*\)(?:[ \t]*##.*)?"
_SET = re.compile(r"\{?set\}?[ \t]*\(\s*\$\{?(?P<name>[\w-]+)\}?\s*=\s*" + _VALUE + _END)
_PASTE = re.compile(r"\{?(?P<kind>parse|include)\}?[ \t]*\(\s*" + _VALUE + _END)
_PROLOG = re.compile(r"\A\s*(?:<\?xml\s[^>]*\?>\s*)?(?:<!DOCTYPE[^>\[]*>)?")
_NAME_OR_DOLLAR = re.compile(r"\$(?=[!{A-Za-z_$]|\Z)")


@dataclass
class _Cursor:
    """A place in the configuration or in a fragment."""

    files: tuple[Path, ...]
    """The file, after those that led to it. Empty for a string."""
    line: int = 1

    def place(self) -> str:
        where = f"line {self.line}"
        return f"{self.files[-1]}, {where}" if len(self.files) > 1 else where

    def error(self, problem: str) -> ConfigError:
        return ConfigError(self.place(), problem)


class Template:
    def __init__(self, text: str, path: Path | None, variables: Variables, *, is_xml: bool) -> None:
        self._variables, self._is_xml = variables, is_xml
        self._values: dict[str, str] = {}
        """What `#set` and the variable files of fragments have set so far."""
        self._pieces: list[str] = []
        self._places = ["line 1"]
        """Where each line of the result came from."""
        self._added = self._fragments = 0
        self.text = text
        if DIRECTIVE.search(text):
            self._expand(text, _Cursor((path,) if path else ()))
            self.text = "".join(self._pieces)

    def origin(self, place: str) -> str:
        """Where a line of `text` was written."""
        found = re.fullmatch(r"line (\d+)", place)
        if not found or not self._pieces:
            return place
        return self._places[min(int(found[1]), len(self._places)) - 1]

    def _expand(self, text: str, cursor: _Cursor) -> None:
        position = 0
        while found := _TOKEN.search(text, position):
            self._copy(text[position : found.start()], cursor)
            position = found.end()
            if found["unclosed"] is not None:
                raise cursor.error("the comment that #* opens has no end; close it with *#")
            if found["directive"]:
                position = self._directive(text, found.start("directive"), cursor)
            elif not found["comment"] and text.startswith("$", position):
                self._write(self._closed_value(found, cursor), cursor)
            elif not found["comment"]:
                self._write(self._own_value(found, cursor), cursor)
            cursor.line += text.count("\n", found.start(), position)
        self._copy(text[position:], cursor)

    def _copy(self, text: str, cursor: _Cursor) -> None:
        """Write the file's own text, in which lines go by."""
        self._pieces.append(text)
        for _ in range(text.count("\n")):
            cursor.line += 1
            self._places.append(cursor.place())

    def _write(self, text: str, cursor: _Cursor) -> None:
        self._pieces.append(text)
        self._places += [cursor.place()] * text.count("\n")

    def _spend(self, size: int, cursor: _Cursor) -> None:
        self._added += size
        if self._added > MAX_BYTES:
            raise cursor.error(f"#set and fragments add over {MAX_BYTES >> 20} MB; use fewer")

    def _own_value(self, reference: re.Match[str], cursor: _Cursor) -> str:
        """The reference itself if it is for `Variables` to fill."""
        value = self._values.get(reference["braced"] or reference["bare"])
        if value is None:
            return reference[0]
        self._spend(len(value), cursor)
        return value

    def _closed_value(self, reference: re.Match[str], cursor: _Cursor) -> str:
        """For a `$name` that text is pasted after, which must not lengthen the name."""
        name = reference["bare"]
        if not name or name in self._values:
            return self._own_value(reference, cursor)
        outside = self._variables.get(name)
        return self._variables.hold(reference[0] if outside is None else outside)

    def _directive(self, text: str, start: int, cursor: _Cursor) -> int:
        """Carry out the one at `start`, and tell where it ends."""
        if found := _SET.match(text, start + 1):
            self._values[found["name"]] = self._value(found["value"], cursor)
            return found.end()
        if found := _PASTE.match(text, start + 1):
            name = self._variables.fill(Node(cursor.place()), self._value(found["value"], cursor))
            self._paste(found["kind"], name, cursor)
            return found.end()
        kind = re.findall(r"\w+", text[start : start + len("#{evaluate}")])[0]
        if kind in ("set", "parse", "include"):
            raise cursor.error(
                f"#{kind} takes one quoted text, number or variable, and evaluates nothing; "
                "write out its result"
            )
        raise cursor.error(
            f"the Velocity directive #{kind} is not supported; "
            "write out its result, or use ${name} with variables"
        )

    def _value(self, written: str, cursor: _Cursor) -> str:
        quote = written[0]
        text = written[1:-1].replace(quote * 2, quote) if quote in "'\"" else written
        if quote == "'":
            return self._unfilled(text)
        return _REFERENCE.sub(lambda reference: self._closed_value(reference, cursor), text)

    def _unfilled(self, text: str) -> str:
        return _NAME_OR_DOLLAR.sub(self._variables.hold("$"), text)

    def _paste(self, kind: str, name: str, cursor: _Cursor) -> None:
        path = self._fragment(kind, name, cursor)
        text = read_text(path, str(path))
        if self._is_xml:
            text = _PROLOG.sub(lambda prolog: "\n" * prolog[0].count("\n"), text)
        self._spend(len(text), cursor)
        inner = _Cursor((*cursor.files, path))
        self._places[-1] = inner.place()
        if kind == "include":
            self._copy(self._unfilled(text), inner)
            return
        for key, value in variables_beside(path, is_xml=self._is_xml).items():
            self._spend(len(key) + len(value), cursor)
            self._values[key] = self._variables.hold(self._variables.given.get(key, value))
        self._expand(text, inner)

    def _fragment(self, kind: str, name: str, cursor: _Cursor) -> Path:
        named = f"#{kind}({brief(name)})"
        if not cursor.files:
            raise cursor.error(f"{named} needs a folder to look in; load a file with from_file")
        path = cursor.files[-1].parent / name.replace("\\", "/")
        if not path.is_file():
            raise cursor.error(f"{named}: there is no file {path}; correct the path")
        if kind == "parse" and any(path.samefile(file) for file in cursor.files):
            raise cursor.error(f"{named} leads back to a file that is being read; remove it")
        if len(cursor.files) > MAX_NESTING:
            raise cursor.error(f"{named}: fragments nest more than {MAX_NESTING} deep; use fewer")
        self._fragments += 1
        if self._fragments > MAX_FRAGMENTS:
            raise cursor.error(f"{named}: over {MAX_FRAGMENTS:,} fragments are read; use fewer")
        return path
