"""The command line. Data goes to standard output, and everything else to standard error."""

import contextlib
import glob
import io
import json
import os
import re
import shutil
import sys
import tempfile
import typing
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from . import __version__, text
from .base.errors import RubricateError
from .base.options import Options
from .base.terminal import printable
from .corpus.options import RunOptions
from .data.decoding import decode
from .data.paths import user_path
from .formats.reading import read_one
from .formats.requests import Request
from .formats.searching import one_searchable
from .formats.titles import title_of
from .ops.between import BetweenOptions
from .ops.passages import PassageOptions
from .ops.threads import set_threads
from .ops.title import TitleOptions
from .sources.pieces import readable

if TYPE_CHECKING:  # The commands that need handlers import them, so that the others start sooner.
    from .pipeline import Pipeline

SOME_FAILED, MISTAKE, INTERRUPTED = 1, 2, 130

_files = click.argument("files", nargs=-1, metavar="[FILE]...")
_json = click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each file.")
_language = click.option("--language", help="A code such as de; guessed if left out.")
_main_content = click.option("--main-content", is_flag=True, help="Of a page, its article alone.")
_variables = click.option(
    "--var", "variables", multiple=True, metavar="NAME=VALUE", help="Fills ${NAME}."
)
_crawler = click.option("--crawler", help="The id of the crawler, in a file with several.")


def _option(model: type[Options], flags: str, help: str | None = None) -> Callable[[Any], Any]:
    """The flags for an option of `model`, with its default and choices. The first is its name."""
    declarations = flags.split()
    name = declarations[0].partition("/")[0].removeprefix("--").replace("-", "_")
    field = model.model_fields[name]
    if field.annotation is bool:
        return click.option(*declarations, is_flag=True, default=field.default, help=help)
    choices = _choices(field.annotation)
    kind = click.Choice(choices) if choices else None
    return click.option(
        *declarations, type=kind, default=field.default, show_default=True, help=help
    )


def _choices(annotation: object) -> list[str]:
    arguments = typing.get_args(annotation)
    if typing.get_origin(annotation) is typing.Literal:
        return list(arguments)
    return [choice for argument in arguments for choice in _choices(argument)]


def _print(lines: Iterable[str]) -> None:
    """A pipe or a file gets the text as it is, but a terminal would obey its control characters."""
    is_terminal = sys.stdout.isatty()
    for line in lines:
        # A file name that is not UTF-8 comes with surrogates in place of its bytes.
        if is_terminal:
            data = printable(line).encode(errors="backslashreplace")
        else:
            data = line.encode(errors="surrogateescape")
        sys.stdout.buffer.write(data + b"\n")
    sys.stdout.flush()


def _tell(message: str) -> None:
    click.echo(printable(message), err=True)


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        # On Windows, a pipe would otherwise have a code page that lacks most scripts.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # Markers and --glob hold wildcards, so click must not expand every argument.
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RubricateError as error:
            _tell(f"rubricate: {error}")
            ctx.exit(MISTAKE)
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # click ends quietly, as `head` expects.
                raise
            _tell(f"rubricate: {error}")
            # Or Python would fail again at its exit, on what a full disk has left in the buffer.
            with contextlib.suppress(OSError):
                sys.stdout.close()
            ctx.exit(MISTAKE)
        except KeyboardInterrupt:
            _tell("rubricate: interrupted")
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Title documents, extract the text between markers, and save copies.

    With no FILE, or with -, a command reads standard input. The exit status is 1 if some
    documents failed, and 2 for a mistake that stopped the command.
    """


Show = Callable[[Any, str, bool], Iterable[str]]
"""The lines for what was found in a file, given its name and whether there are several files."""


def _json_line(name: str, fields: dict[str, Any]) -> str:
    return json.dumps({"reference": readable(name), **fields}, ensure_ascii=False)


def _as_json(key: str) -> Show:
    return lambda found, name, _: [_json_line(name, {key: found})]


def _as_lines(found: Any, name: str, is_named: bool) -> Iterable[str]:
    values = found if isinstance(found, list) else [found or ""]
    return ((f"{name}\t" if is_named else "") + " ".join(value.splitlines()) for value in values)


def _as_document(found: str | None, _name: str, is_followed: bool) -> Iterable[str]:
    return [*(found or "").split("\n"), *[""] * is_followed]


def _for_each(files: tuple[str, ...], work: Callable[[bytes, str], Any], show: Show) -> None:
    work(b"", "")  # A wrong option is one mistake, and not a failure of every file.
    names, failed = _expanded(files) or ["-"], False
    for name in names:
        try:
            found = work(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes(), name)
        except (OSError, RubricateError) as error:
            hint = f"; give its files, as in {Path(name, '*')}" if Path(name).is_dir() else ""
            _tell(f"rubricate: {name}: {getattr(error, 'strerror', error)}{hint}")
            failed = True
            continue
        _print(show(found, name, len(names) > 1))
    sys.exit(SOME_FAILED if failed else 0)


def _text_of(data: bytes, name: str) -> str | None:
    return read_one(data, Request(main_content=False), readable(name)).text


def _expanded(files: tuple[str, ...]) -> list[str]:
    """The shells of Windows leave wildcards to the program."""
    names = []
    for name in files:
        matches = [] if os.path.lexists(name) else glob.glob(str(user_path(name)), recursive=True)  # noqa: PTH207
        names += sorted(matches) or [name]
    return names


@main.command()
@_files
@_option(TitleOptions, "--strategy")
@_option(TitleOptions, "--detect-heading", "Prefer a first line that stands alone.")
@_option(TitleOptions, "--title-max-length --max-length", "-1 is no limit.")
@click.option("--model", metavar="FILE", help="One that rb.TitleModel has saved.")
@_language
@_json
def title(files: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Print the title of each file."""
    chosen = TitleOptions(**options)
    show = _as_json("title") if as_json else _as_lines
    _for_each(files, lambda data, name: title_of(data, chosen, readable(name)), show)


@main.command()
@_files
@_language
@_json
def sentences(files: tuple[str, ...], as_json: bool, language: str | None) -> None:
    """Print the sentences of each file, one a line."""
    _for_each(
        files,
        lambda data, name: text.sentences(_text_of(data, name) or "", language),
        _as_json("sentences") if as_json else _as_lines,
    )


@main.command()
@_files
@_main_content
@_json
def markdown(files: tuple[str, ...], as_json: bool, main_content: bool) -> None:
    """Print each file as Markdown."""
    _print_each(files, Request(main_content, as_markdown=True), "markdown" if as_json else None)


@main.command("text")
@_files
@_main_content
@_json
def plain_text(files: tuple[str, ...], as_json: bool, main_content: bool) -> None:
    """Print the text of each file."""
    _print_each(files, Request(main_content), "text" if as_json else None)


def _print_each(files: tuple[str, ...], request: Request, json_key: str | None) -> None:
    _for_each(
        files,
        lambda data, name: read_one(data, request, readable(name)).text,
        _as_json(json_key) if json_key else _as_document,
    )


@main.command()
@_files
@_option(PassageOptions, "--max-length", "In characters.")
@_main_content
def passages(files: tuple[str, ...], **options: Any) -> None:
    """Print a line of JSON for each passage of each file, with its headings and its page."""
    chosen = PassageOptions(**options)
    _for_each(
        files,
        lambda data, name: text.passages_of(data, chosen, readable(name)) or [],
        lambda found, name, _: [_json_line(name, one._asdict()) for one in found],
    )


@main.command()
@click.argument("start")
@click.argument("end")
@_files
@click.option("--parse", "parses", is_flag=True, help="Search a page's text, and not its tags.")
@click.option("--regex", is_flag=True, help="START and END are Python regular expressions.")
@_option(BetweenOptions, "--ignore-case -i", "Match the markers in any case.")
@_option(BetweenOptions, "--inclusive", "Keep the markers in the values.")
@_option(BetweenOptions, "--overlap", "Pair every start with the next end.")
@_option(BetweenOptions, "--first", "Only the first value of each file.")
@_option(BetweenOptions, "--last", "Only the last.")
@_option(BetweenOptions, "--longest", "Only the longest.")
@_option(BetweenOptions, "--nearest", "Of the starts before an end, take the last.")
@_option(BetweenOptions, "--or-end", "The end of the text closes a value too. END may then be ''.")
@_option(BetweenOptions, "--strip", "Trim white space.")
@_option(BetweenOptions, "--clean", "Strip tags and decode entities.")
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
    if not start or not (end or options["or_end"]):
        raise RubricateError("a marker cannot be empty; for the end of the text, add --or-end")
    try:
        left, right = (re.compile(marker) if regex else marker for marker in (start, end))
    except re.error as error:
        raise RubricateError(
            f"{error.pattern!r} is no regular expression ({error}); mend it or drop --regex"
        ) from None

    def values(data: bytes, name: str) -> Any:
        source = _text_of(data, name) if parses else one_searchable(data)
        if source is None:
            raise RubricateError("it has no text that can be read; leave it out")
        return text.between(source, left, right if end else None, **options)

    _for_each(files, values, _as_json("values") if as_json else _as_lines)


def _pipeline(config: str, variables: tuple[str, ...], crawler: str | None) -> "Pipeline":
    from .pipeline import Pipeline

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
    _print([str(_pipeline(config, variables, crawler))])


@main.command()
def schema() -> None:
    """Print the JSON Schema of configuration files, for an editor."""
    from .config.schema import schema as json_schema

    _print([json.dumps(json_schema(), indent=1)])


def _storage_options(_context: object, _option: object, given: str | None) -> object:
    """The message does not repeat the value, which may hold a key."""
    if given is None:
        return None
    with contextlib.suppress(ValueError):
        if isinstance(options := json.loads(given), dict):
            return options
    raise RubricateError('--storage-options: give a JSON object, such as {"anon": true}')


@main.command()
@click.argument("config")
@click.argument("source", nargs=-1, required=True)
@click.option(
    "--to",
    required=True,
    metavar="OUT",
    help="A folder, a .parquet or .jsonl file, a URL, or - for JSON Lines on standard output.",
)
@_option(RunOptions, "--format", "Of the parts in a folder.")
@click.option("--glob", multiple=True, help="Which files of a folder, such as '**/*.html'.")
@click.option("--exclude", multiple=True, help="Which to leave out. Both may be repeated.")
@_option(RunOptions, "--content", "A table's column of documents.")
@_option(RunOptions, "--reference", "A table's column of names.")
@_option(RunOptions, "--source-format", "In place of the suffixes.")
@_option(RunOptions, "--encoding", "Of a CSV or JSON Lines source; detected if left out.")
@_option(RunOptions, "--separator", "Between the cells of a CSV source; detected if left out.")
@_option(RunOptions, "--quoting", "Of the cells of a CSV source; detected if left out.")
@_option(RunOptions, "--keep-content/--drop-content", "Whether the output repeats the content.")
@_option(RunOptions, "--on-error")
@_option(RunOptions, "--overwrite", "Replace the output of an earlier run.")
@_option(RunOptions, "--prune", "Remove the rows of files that are gone from SOURCE.")
@_option(RunOptions, "--retry-failed", "Do the rows again that failed in earlier runs.")
@click.option(
    "--storage-options",
    metavar="JSON",
    envvar="RUBRICATE_STORAGE_OPTIONS",
    show_envvar=True,
    callback=_storage_options,
    help="For the URLs in SOURCE and OUT, such as '{\"anon\": true}'.",
)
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

    The same command resumes a run that was stopped, and takes in new and changed files. A SOURCE
    of - is JSON Lines.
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
            with Path(report.output).open("rb") as lines:
                _print(line.removesuffix(b"\n").decode() for line in lines)
            report = replace(report, output=Path("stdout"))
    _tell(str(report))
    sys.exit(SOME_FAILED if report.failed and not report.already_done else 0)
