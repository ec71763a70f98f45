"""Learns from a user's collection."""

import math
from typing import Any, Self

import numpy as np
import pyarrow as pa

from . import _native
from .base.errors import RubricateError, brief
from .base.progress import Progress
from .data import columns, convert, paths
from .data.content import Content
from .formats.reading import Reader
from .formats.titles import FOR_TITLES
from .ops.kernels import texts_of
from .ops.title_model import StoredModel

MAX_DOCUMENTS = 100_000
"""Of a larger collection, so many are read, evenly spread."""


class TitleModel(StoredModel):
    """What a collection of your own teaches about its titles. Pass it as `model`.

    >>> tickets = [f"Thanks for using our harbour app. Berth {n} has no power." for n in range(9)]
    >>> rb.title(tickets[3], model=rb.TitleModel.learn(tickets))
    'Berth 3 has no power.'
    """

    @classmethod
    def learn(cls, texts: Any, titles: Any = None) -> Self:
        """Finds the lines that recur in `texts`, a column of documents of any format. Those are
        then no titles. With `titles`, some of which may be missing, it learns what yours are like.
        """
        if isinstance(texts, str | bytes) or not hasattr(texts, "__len__") or not len(texts):
            raise RubricateError(f"texts: got {brief(texts)}; give a list or a column of documents")
        true = (
            pa.nulls(len(texts))
            if titles is None
            else texts_of(titles, convert.raising_for(titles))
        )
        if len(true) != len(texts):
            raise RubricateError(
                f"got {len(texts):,} texts and {len(true):,} titles; give one of each"
            )
        documents = Content.of(texts, "texts", convert.raising_for(texts))
        step = math.ceil(len(texts) / MAX_DOCUMENTS)
        rows = documents.present() & (np.arange(len(texts)) % step == 0)
        names = paths.names_in(convert.read(texts))
        with Progress("learn") as progress:
            # A document that cannot be read teaches nothing, and titling it will say why.
            reader = Reader(FOR_TITLES, convert.ignore, names, progress=progress)
            readings = reader.read(documents, rows)
        found = zip(
            columns.in_python(readings.column("text", len(rows))), true.to_pylist(), strict=True
        )
        examples = [
            (text, title if title and title.strip() else None) for text, title in found if text
        ]
        return cls(_native.Learnt.learn(examples))
