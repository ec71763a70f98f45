from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, Literal, final

import pyarrow as pa

from .ops.matchers import TextMatcher

__version__: str
BUG: str
_Failures = list[tuple[int, str]]
_Progress = Callable[[float], object] | None
_Weighed = tuple[int, int, float]
_Rule = Literal["heading", "weight", "fallback"]

class _Exported:
    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]: ...

@final
class Splitter:
    def __new__(cls, language: str | None, abbreviations: list[str]) -> Splitter: ...

@final
class Titler:
    def __new__(
        cls,
        strategy: str,
        heading_lengths: tuple[int, int] | None,
        max_length: int,
        max_read: int,
        splitter: Splitter,
    ) -> Titler: ...
    def explain(
        self, text: str
    ) -> tuple[str, _Rule, tuple[int, int], list[tuple[_Weighed, list[_Weighed]]]] | None: ...

@final
class Matcher:
    def __new__(cls, matcher: TextMatcher, whole: bool) -> Matcher: ...
    def accepts_empty(self) -> bool: ...

@final
class Kernel:
    @staticmethod
    def sentences(splitter: Splitter) -> Kernel: ...
    @staticmethod
    def title(titler: Titler) -> Kernel: ...
    @staticmethod
    def between(
        start: Matcher, end: Matcher, inclusive: bool, overlap: bool, first: bool, clean: bool
    ) -> Kernel: ...
    @staticmethod
    def markers(start: Matcher, end: Matcher, overlap: bool, first: bool) -> Kernel: ...
    @staticmethod
    def matches(matcher: Matcher) -> Kernel: ...
    @staticmethod
    def test(matcher: Matcher) -> Kernel: ...
    @staticmethod
    def split(matcher: Matcher) -> Kernel: ...
    def one(
        self, text: str | bytes, spans: bool = False, hints: Sequence[str | None] = ...
    ) -> list[Any]: ...
    def column(
        self,
        column: pa.ChunkedArray | list[str | None],
        spans: bool = False,
        keep_going: bool = False,
        progress: _Progress = None,
        hints: Sequence[pa.ChunkedArray | list[str | None]] = ...,
    ) -> tuple[_Exported, _Failures]: ...

def get_threads() -> int: ...
def set_serial(serial: bool) -> bool: ...
def set_threads(count: int) -> None: ...
def is_binary(data: bytes) -> bool: ...
def utf8_text(data: bytes) -> str | None: ...
def plain_utf8(column: pa.ChunkedArray) -> _Exported: ...
def rouge1(generated: str, truth: str) -> float: ...
def to_lists(column: pa.ChunkedArray) -> list[list[Any] | None]: ...
def write_files(
    root: str | PathLike[str],
    scratch: str | PathLike[str],
    token: str,
    files: list[tuple[int, str]],
    contents: pa.ChunkedArray,
    progress: _Progress,
) -> _Failures: ...
