"""The steps of a pipeline, one to a file."""

from .base import Handler
from .between import Pair, TextBetween
from .constant import Constant
from .copy import Copy
from .current_date import CurrentDate
from .delete import Delete, KeepOnly
from .dom import Dom, Selection
from .flow import If, IfNot
from .function import Function
from .include import Include, RejectUnincluded
from .parse import Parse
from .passages import Passages
from .regex import Regex
from .reject import Reject
from .rename import Rename
from .replace import Replace
from .save import SaveDocument
from .strip_between import StripBetween
from .title import TitleGenerator

__all__ = [
    "Constant",
    "Copy",
    "CurrentDate",
    "Delete",
    "Dom",
    "Function",
    "Handler",
    "If",
    "IfNot",
    "Include",
    "KeepOnly",
    "Pair",
    "Parse",
    "Passages",
    "Regex",
    "Reject",
    "RejectUnincluded",
    "Rename",
    "Replace",
    "SaveDocument",
    "Selection",
    "StripBetween",
    "TextBetween",
    "TitleGenerator",
]
