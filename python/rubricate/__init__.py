"""Title documents, extract the text between markers, and save copies.

>>> rb.title("Notice to mariners\\n\\nHarbour dues rise in May.", detect_heading=True)
'Notice to mariners'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import pandas as pd
import wrapt

if TYPE_CHECKING:
    from ._native import __version__
    from .base.errors import RubricateError
    from .corpus.report import Report
    from .data.document import Document
    from .display.explain import TitleExplanation, explain_title
    from .display.highlight import highlight, highlight_sentences
    from .frames.read import read_documents
    from .handlers import Handler, If, IfNot, Pair, Parse, SaveDocument, TextBetween, TitleGenerator
    from .handlers.conditions import (
        AllOf,
        AnyOf,
        BlankCondition,
        NoneOf,
        ReferenceCondition,
        TextCondition,
    )
    from .ops.kernels import get_threads, set_threads
    from .ops.matchers import TextMatcher
    from .ops.sentences import SentenceSplitter
    from .pipeline import Pipeline
    from .text import between, plain_text, score_titles, sentence_spans, sentences, title

__all__ = [
    "AllOf",
    "AnyOf",
    "BlankCondition",
    "Document",
    "Handler",
    "If",
    "IfNot",
    "NoneOf",
    "Pair",
    "Parse",
    "Pipeline",
    "ReferenceCondition",
    "Report",
    "RubricateError",
    "SaveDocument",
    "SentenceSplitter",
    "TextBetween",
    "TextCondition",
    "TextMatcher",
    "TitleExplanation",
    "TitleGenerator",
    "__version__",
    "between",
    "explain_title",
    "get_threads",
    "highlight",
    "highlight_sentences",
    "plain_text",
    "read_documents",
    "score_titles",
    "sentence_spans",
    "sentences",
    "set_threads",
    "title",
]

# A name's module loads when the name is first used.
_HOMES = {
    "_native": "__version__",
    "handlers.conditions": "AllOf AnyOf BlankCondition NoneOf ReferenceCondition TextCondition",
    "corpus.report": "Report",
    "frames.read": "read_documents",
    "display.explain": "TitleExplanation explain_title",
    "display.highlight": "highlight highlight_sentences",
    "data.document": "Document",
    "base.errors": "RubricateError",
    "handlers": "Handler If IfNot Pair Parse SaveDocument TextBetween TitleGenerator",
    "ops.kernels": "get_threads set_threads",
    "ops.matchers": "TextMatcher",
    "pipeline": "Pipeline",
    "ops.sentences": "SentenceSplitter",
    "text": "between plain_text score_titles sentence_spans sentences title",
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _accessor(module: str, name: str) -> Any:
    return lambda data: getattr(import_module(f"{__name__}.{module}"), name)(data)


def _register_with_dask(_: object) -> None:
    extensions = import_module("dask.dataframe.extensions")
    extensions.register_dataframe_accessor("rb")(_accessor("frames.dask", "DaskAccessor"))


pd.api.extensions.register_series_accessor("rb")(_accessor("accessors", "SeriesAccessor"))
pd.api.extensions.register_dataframe_accessor("rb")(_accessor("accessors", "FrameAccessor"))
# Dask takes a second to import, so its accessor waits until the user does that.
wrapt.register_post_import_hook(_register_with_dask, "dask.dataframe")
