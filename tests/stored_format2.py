"""The runs whose outputs are in stored/format-2.zip, which commit 679ce67 wrote.

With that commit installed, `python stored_format2.py` writes the archive again.
"""

import contextlib
import os
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import rubricate as rb
from helpers import ROOT, write

ARCHIVE = ROOT / "tests/stored/format-2.zip"
MODIFIED_NS = 1_900_000_000 * 10**9
STATES = ("finished", "half")
TITLE = rb.TitleGenerator(to_field="title")
ROWS = range(4)
SAVED = {"news/may.txt": "news/may.txt", "news:may.txt": "news/mayj7t3uli2tx.txt"}
"""The references in the save folder, with their paths. Each file holds its reference."""


class Case(NamedTuple):
    steps: list
    to: str = "out"
    source: object = "in"


CASES = {
    "parsed": Case([rb.Parse(), TITLE]),
    "one-file": Case([rb.Parse(), TITLE], "out.jsonl"),
    "own-columns": Case([rb.Parse(), rb.TitleGenerator(to_field="mine"), rb.Constant("n", 7)]),
    "norconex": Case(
        [rb.Pipeline.from_string("{class: TitleGeneratorTransformer, toField: mine}")]
    ),
    "function": Case([rb.Function(len, "n")]),
    "function-in-one-file": Case([rb.Function(len, "n")], "out.jsonl"),
    "two-sources": Case([TITLE], source=["in/north", "in/south"]),
}


def make_source():
    """Each table becomes a part."""
    Path("in/south").mkdir(parents=True)
    for row in ROWS:
        table = f"reference,content,mine,text\nr{row},<p>Boat {row} sank.</p>,Mine,Own\n"
        os.utime(write(f"in/north/{row}.csv", table), ns=(MODIFIED_NS, MODIFIED_NS))


def restore(folder):
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall("stored")
    shutil.copytree(f"stored/{folder}", ".", dirs_exist_ok=True)
    shutil.rmtree("stored")


def _run(state, case):
    make_source()
    replace = Path.replace

    def interrupt(path, target):
        if state == "half" and Path(target).stem == "part-000002":
            raise KeyboardInterrupt
        return replace(path, target)

    with mock.patch.object(Path, "replace", interrupt), contextlib.suppress(KeyboardInterrupt):
        rb.Pipeline(case.steps).run(case.source, case.to)
    shutil.rmtree("in")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for state in STATES:
            for name, case in CASES.items():
                (folder := Path(scratch, f"{state}-{name}")).mkdir()
                with contextlib.chdir(folder):
                    _run(state, case)
        for reference in SAVED:
            rb.SaveDocument(f"{scratch}/saved/out")(rb.Document(reference, reference))
        shutil.make_archive(ARCHIVE.with_suffix(""), "zip", scratch)
