"""The steps of a pipeline, one to a file."""

from .base import Handler
from .between import Pair, TextBetween
from .flow import If, IfNot
from .function import Function
from .parse import Parse
from .save import SaveDocument
from .title import TitleGenerator

__all__ = [
    "Function",
    "Handler",
    "If",
    "IfNot",
    "Pair",
    "Parse",
    "SaveDocument",
    "TextBetween",
    "TitleGenerator",
]
