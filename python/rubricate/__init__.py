"""Title documents, extract the text between markers, and save copies.

>>> rb.title("Notice to mariners\\n\\nHarbour dues rise in May.", detect_heading=True)
'Notice to mariners'
"""

import wrapt as _wrapt

from . import dask_accessor as _dask_accessor
from ._native import __version__
from .conditions import AllOf, AnyOf, BlankCondition, NoneOf, ReferenceCondition, TextCondition
from .corpus.report import Report
from .corpus.sources import read_documents
from .display.explain import TitleExplanation, explain_title
from .display.highlight import highlight, highlight_sentences
from .document import Document
from .errors import RubricateError
from .handlers import Handler, If, IfNot, Pair, Parse, SaveDocument, TextBetween, TitleGenerator
from .kernels import get_threads, set_threads
from .matchers import TextMatcher
from .pipeline import Pipeline
from .splitter import SentenceSplitter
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

# Dask takes a second to import, so its accessor waits until the user does that.
_wrapt.register_post_import_hook(_dask_accessor.register, "dask.dataframe")


def __dir__() -> list[str]:
    return __all__
