"""The steps of a pipeline, one to a file."""

from .base import Handler
from .between import Pair, TextBetween
from .constant import Constant
from .copy import Copy
from .current_date import CurrentDate
from .delete import Delete, KeepOnly
from .flow import If, IfNot
from .function import Function
from .parse import Parse
from .reject import Reject
from .save import SaveDocument
from .title import TitleGenerator

__all__ = [
    "Constant",
    "Copy",
    "CurrentDate",
    "Delete",
    "Function",
    "Handler",
    "If",
    "IfNot",
    "KeepOnly",
    "Pair",
    "Parse",
    "Reject",
    "SaveDocument",
    "TextBetween",
    "TitleGenerator",
]
