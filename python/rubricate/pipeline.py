"""Handlers in order, with the ways to load, store and run them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, Self, overload

from .base import markup
from .base.options import OnError, Options, as_tuple, checked, keeps_going, takes
from .config import files
from .corpus.options import RunOptions
from .corpus.report import Report
from .data.document import Document, Given, as_document
from .handlers.base import Handler, Handlers, process, run_corpus
from .sources.listing import PathOrUrl, Sources
from .steps.description import describe
from .steps.stream import pipe
from .steps.trace import Trace

Format = Literal["yaml", "json", "xml"]


class Pipeline(Options):
    """Handlers that run in order. Call it on a document or a text, pass it to `df.rb.enrich`, or
    `run` it over a corpus on disk. It is a sequence of its handlers.

    >>> pipeline = rb.Pipeline([rb.Parse(), rb.TitleGenerator(to_field="title")])
    >>> pipeline("<p>Dues rise in May.</p>").metadata["title"]
    ['Dues rise in May.']
    """

    handlers: Handlers = ()

    def __init__(self, handlers: "Iterable[Handler | Pipeline] | Handler | Pipeline" = ()) -> None:
        steps = list(handlers) if isinstance(handlers, Iterator) else as_tuple(handlers)
        nested = (step.handlers if isinstance(step, Pipeline) else [step] for step in steps)
        super().__init__(handlers=[handler for group in nested for handler in group])

    def __call__(self, document: Given) -> Document:
        """A new document with every handler's work done."""
        return process(self.handlers, document)

    def __len__(self) -> int:
        return len(self.handlers)

    def __iter__(self) -> Iterator[Handler]:  # type: ignore[override]
        return iter(self.handlers)

    @overload
    def __getitem__(self, place: int) -> Handler: ...
    @overload
    def __getitem__(self, place: slice) -> Self: ...
    def __getitem__(self, place: int | slice) -> "Handler | Self":
        return (
            type(self)(self.handlers[place]) if isinstance(place, slice) else self.handlers[place]
        )

    def pipe(
        self, documents: Iterable[Given], *, on_error: OnError = "raise"
    ) -> Iterator[Document]:
        """The results for any iterable of documents, lazily and in order. They are worked on in
        batches, on every core. With `on_error="record"`, one that fails gets `rubricate.error`.

        >>> texts = (rb.Document(text) for text in ["Dues rise.", "Tides turn."])
        >>> next(rb.Pipeline([rb.TitleGenerator(to_field="title")]).pipe(texts)).metadata
        {'title': ['Dues rise.']}
        """
        return pipe(self.handlers, documents, keeps_going(on_error))

    def trace(self, document: Given) -> Trace:
        """Run on `document`, and show what each step changed. A step that saves does save.

        >>> rb.Pipeline([rb.TitleGenerator(to_field="title")]).trace(rb.Document("Dues rise."))
        1. TitleGenerator: title = ['Dues rise.']
        """
        return Trace(self.handlers, as_document(document))

    @takes(RunOptions)
    def run(self, source: Sources, to: PathOrUrl, **options: Any) -> Report:
        """Stream a corpus of any size through the handlers, in order.

        The same call resumes a run that was stopped, and takes in new and changed files.

        `source` is as for `rb.read_documents`. `to` is a folder for parts in `format`, or one
        .parquet or .jsonl file. A document that fails keeps its row, with the cause in the column
        `rubricate.error`. With a `distributed.Client`, its workers do the work.

        >>> _ = Path("pages.csv").write_text("reference,content\\na,Dues rise.\\n")
        >>> report = rb.Pipeline([rb.TitleGenerator(to_field="title")]).run("pages.csv", to="out")
        >>> pd.read_parquet("out").title.tolist()
        ['Dues rise.']
        """
        return run_corpus(self.handlers, source, to, options)

    @classmethod
    @checked
    def from_file(
        cls,
        path: str | os.PathLike[str],
        variables: Mapping[str, object] | None = None,
        *,
        crawler: str | None = None,
    ) -> Self:
        """Read a YAML, JSON or XML configuration, ours or Norconex's.

        `${name}` is filled from `variables`, then from the environment. `crawler` is the id of
        the one to read, in a file with several.

        >>> rb.Pipeline([rb.Parse()]).to_file("importer.xml")
        >>> rb.Pipeline.from_file("importer.xml")
        Pipeline([Parse()])
        """
        return cls(files.from_file(path, variables, crawler))

    @classmethod
    @checked
    def from_string(
        cls,
        text: str,
        variables: Mapping[str, object] | None = None,
        *,
        format: Format | None = None,
        crawler: str | None = None,
    ) -> Self:
        """As `from_file`. The first character tells the format, unless `format` does.

        >>> rb.Pipeline.from_string("{class: TitleGeneratorTransformer, toField: title}")
        Pipeline([TitleGenerator(to_field='title', on_set='append')])
        """
        return cls(files.from_string(text, format, variables, crawler))

    @classmethod
    @checked
    def from_dict(
        cls,
        config: object,
        variables: Mapping[str, object] | None = None,
        *,
        crawler: str | None = None,
    ) -> Self:
        """As `from_file`, from dicts and lists.

        >>> rb.Pipeline.from_dict({"handlers": [{"class": "DefaultParser"}]})
        Pipeline([Parse()])
        """
        return cls(files.from_dict(config, variables, crawler))

    def to_dict(self) -> dict[str, Any]:
        """The configuration as dicts and lists.

        >>> rb.Pipeline([rb.Parse()]).to_dict()
        {'formatVersion': 1, 'handlers': [{'handler': {'class': 'DefaultParser'}}]}
        """
        return describe(self.handlers)

    def to_string(self, format: Format = "yaml") -> str:
        """The configuration as text, which reads back equal.

        >>> print(rb.Pipeline([rb.Parse()]).to_string())
        formatVersion: 1
        handlers:
        - handler:
            class: DefaultParser
        <BLANKLINE>
        """
        return files.to_string(self.handlers, format)

    def to_file(self, path: str | os.PathLike[str]) -> None:
        """Write the configuration in the format of the path's suffix.

        >>> rb.Pipeline([rb.Parse()]).to_file("importer.json")
        """
        files.to_file(self.handlers, path)

    def __repr__(self) -> str:
        steps = [repr(handler) for handler in self.handlers]
        if len(line := f"Pipeline([{', '.join(steps)}])") <= 88:
            return line
        return "Pipeline([\n" + "".join(f"    {step},\n" for step in steps) + "])"

    __str__ = __repr__

    def _repr_html_(self) -> str:
        steps = (
            [markup.label(markup.faint(number)), handler._repr_html_()]
            for number, handler in enumerate(self.handlers, 1)
        )
        return markup.card("Pipeline", markup.table(steps), note=f"{len(self.handlers)} steps")
