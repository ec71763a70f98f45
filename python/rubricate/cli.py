"""The command line. Data goes to standard output, and everything else to standard error."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from . import __version__, text
from .base.errors import RubricateError
from .config.schema import schema as json_schema
from .data.decoding import decode
from .formats.parsing import parse
from .ops.kernels import set_threads
from .pipeline import Pipeline

SOME_FAILED, MISTAKE, INTERRUPTED = 1, 2, 130

_files = click.argument("files", nargs=-1, metavar="[FILE]...")
_json = click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each file.")
_language = click.option("--language", help="A code such as de; guessed if left out.")
_variables = click.option(
    "--var", "variables", multiple=True, metavar="NAME=VALUE", help="Fills ${NAME}."
)
_crawler = click.option("--crawler", help="The id of the crawler, in a file with several.")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RubricateError as error:
            click.echo(f"rubricate: {error}", err=True)
            ctx.exit(MISTAKE)
        except KeyboardInterrupt:
            click.echo("rubricate: interrupted", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Title documents, extract the text between markers, and save copies.

    With no FILE, or with -, a command reads standard input. The exit status is 1 if some
    documents failed, and 2 for a mistake that stopped the command.
    """


def _for_each(
    files: tuple[str, ...], as_json: bool, key: str, work: Callable[[bytes, str], Any]
) -> None:
    """Print what `work` finds in each file, one value a line, named if there are several files."""
    work(b"", "")  # A wrong option is one mistake, and not a failure of every file.
    failed = False
    for name in files or ("-",):
        try:
            found = work(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes(), name)
        except (OSError, RubricateError) as error:
            click.echo(f"rubricate: {name}: {getattr(error, 'strerror', error)}", err=True)
            failed = True
            continue
        if as_json:
            lines = [json.dumps({"reference": name, key: found}, ensure_ascii=False)]
        else:
            values = found if isinstance(found, list) else [found or ""]
            lines = [
                f"{name}\t" * (len(files) > 1) + " ".join(value.splitlines()) for value in values
            ]
        sys.stdout.buffer.write(
            "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
        )
    sys.stdout.flush()
    sys.exit(SOME_FAILED if failed else 0)


@main.command()
@_files
@click.option(
    "--strategy",
    type=click.Choice(["sentence", "phrase", "frequency"]),
    default="sentence",
    show_default=True,
)
@click.option("--detect-heading", is_flag=True, help="Prefer a first line that stands alone.")
@click.option(
    "--title-max-length", "--max-length", default=150, show_default=True, help="-1 is no limit."
)
@_language
@_json
def title(files: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Print the title of each text, HTML, PDF or Word file."""
    _for_each(
        files,
        as_json,
        "title",
        lambda data, name: text.title(parse(data, name).text or "", **options),
    )


@main.command()
@_files
@_language
@_json
def sentences(files: tuple[str, ...], as_json: bool, language: str | None) -> None:
    """Print the sentences of each text, HTML, PDF or Word file, one a line."""
    _for_each(
        files,
        as_json,
        "sentences",
        lambda data, name: text.sentences(parse(data, name).text or "", language),
    )


@main.command()
@click.argument("start")
@click.argument("end")
@_files
@click.option("--parse", "parses", is_flag=True, help="Search the text of HTML, PDF and Word.")
@click.option("--regex", is_flag=True, help="START and END are Python regular expressions.")
@click.option("--ignore-case", "-i", is_flag=True, help="Match the markers in any case.")
@click.option("--inclusive", is_flag=True, help="Keep the markers in the values.")
@click.option("--overlap", is_flag=True, help="Pair every start with the next end.")
@click.option("--first", is_flag=True, help="Only the first value of each file.")
@click.option("--clean", is_flag=True, help="Strip tags and decode entities.")
@_json
def between(
    start: str,
    end: str,
    files: tuple[str, ...],
    parses: bool,
    regex: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Print the text between START and END in each file, one value a line.

    Put -- before a marker that starts with a hyphen.
    """
    try:
        left, right = (re.compile(marker) if regex else marker for marker in (start, end))
    except re.error as error:
        raise RubricateError(
            f"{error.pattern!r} is no regular expression ({error}); mend it or drop --regex"
        ) from None

    def values(data: bytes, name: str) -> Any:
        source = parse(data, name).text if parses else decode(data)
        if source is None:
            raise RubricateError("it is not text; for PDF and Word, add --parse")
        return text.between(source, left, right, **options)

    _for_each(files, as_json, "values", values)


def _pipeline(config: str, variables: tuple[str, ...], crawler: str | None) -> Pipeline:
    if wrong := [pair for pair in variables if "=" not in pair]:
        raise RubricateError(f"--var {wrong[0]}: write NAME=VALUE")
    values = dict(pair.split("=", 1) for pair in variables)
    if config == "-":
        return Pipeline.from_string(decode(sys.stdin.buffer.read()) or "", values, crawler=crawler)
    return Pipeline.from_file(config, values, crawler=crawler)


@main.command()
@click.argument("config")
@_variables
@_crawler
def check(config: str, variables: tuple[str, ...], crawler: str | None) -> None:
    """Read CONFIG, and print the pipeline that it describes."""
    click.echo(_pipeline(config, variables, crawler))


@main.command()
def schema() -> None:
    """Print the JSON Schema of configuration files, for an editor."""
    click.echo(json.dumps(json_schema(), indent=1))


@main.command()
@click.argument("config")
@click.argument("source", nargs=-1, required=True)
@click.option(
    "--to",
    required=True,
    metavar="OUT",
    help="A folder, a .parquet or .jsonl file, or - for JSON Lines on standard output.",
)
@click.option("--format", type=click.Choice(["parquet", "jsonl"]), help="Of the parts in a folder.")
@click.option("--glob", help="Which files of a folder, such as '**/*.html'.")
@click.option(
    "--content", default="content", show_default=True, help="A table's column of documents."
)
@click.option(
    "--reference", default="reference", show_default=True, help="A table's column of names."
)
@click.option(
    "--source-format",
    type=click.Choice(["files", "parquet", "jsonl", "csv"]),
    help="In place of the suffixes.",
)
@click.option("--encoding", help="Of a CSV or JSON Lines source; detected if left out.")
@click.option(
    "--keep-content/--drop-content", default=True, help="Whether the output repeats the content."
)
@click.option(
    "--on-error", type=click.Choice(["record", "raise"]), default="record", show_default=True
)
@click.option("--overwrite", is_flag=True, help="Replace the output of an earlier run.")
@click.option("--threads", type=int, help="Default: every core.")
@_variables
@_crawler
def run(
    config: str,
    source: tuple[str, ...],
    to: str,
    variables: tuple[str, ...],
    crawler: str | None,
    threads: int | None,
    **options: Any,
) -> None:
    """Run CONFIG over SOURCE: a folder, a glob, or Parquet, JSON Lines, CSV or TSV files.

    The same command resumes a run that was stopped. A SOURCE of - is JSON Lines.
    """
    pipeline = _pipeline(config, variables, crawler)
    set_threads(threads)
    with tempfile.TemporaryDirectory() as scratch:
        if source == ("-",):
            source = (str(Path(scratch, "stdin.jsonl")),)
            with Path(source[0]).open("wb") as spool:
                shutil.copyfileobj(sys.stdin.buffer, spool)
        report = pipeline.run(source, Path(scratch, "stdout.jsonl") if to == "-" else to, **options)
        if to == "-":
            with report.output.open("rb") as lines:
                shutil.copyfileobj(lines, sys.stdout.buffer)
    click.echo(replace(report, output=Path("stdout")) if to == "-" else report, err=True)
    sys.exit(SOME_FAILED if report.failed and not report.already_done else 0)
