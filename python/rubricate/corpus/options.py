"""The options of a run, each with its default."""

from typing import Any, Literal

from ..base.options import OnError
from ..sources.options import SourceOptions

OutputFormat = Literal["parquet", "jsonl"]


class RunOptions(SourceOptions):
    format: OutputFormat | None = None
    keep_content: bool = True
    on_error: OnError = "record"
    overwrite: bool = False
    prune: bool = False
    retry_failed: bool = False
    client: Any = None
    progress: bool | None = None
