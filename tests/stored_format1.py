"""The sources of the outputs in stored/outputs, which commit fa12bb7 wrote in format 1.

With that commit installed, `python stored_format1.py` writes those outputs again.
"""

import contextlib
import json
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import pyarrow as pa
import pyarrow.parquet as pq
import rubricate as rb
from helpers import ROOT, write

STORED = ROOT / "tests/stored/outputs"
PIPELINE = rb.TextBetween("<b>", "</b>", to_field="bold")
MODIFIED_NS = 1_900_000_000 * 10**9
TEXTS = {f"r{row}": f"<b>{row}</b>" + "x" * 3_000_000 for row in range(8)}
"""Three of them fill a part."""


def _files():
    for reference, text in TEXTS.items():
        write(f"in/{reference}", text)


def _table(name, texts=TEXTS, separator=","):
    rows = [("reference", "content"), *texts.items()]
    write(f"in/{name}", "".join(separator.join(row) + "\n" for row in rows))


def _json_lines(**more):
    rows = [{"reference": reference, "content": text} for reference, text in TEXTS.items()]
    for key, values in more.items():
        rows = [row | {key: value} for row, value in zip(rows, values, strict=True)]
    write("in/a.jsonl", "".join(json.dumps(row) + "\n" for row in rows))


def _parquet(*folders):
    for folder in folders:
        shutil.copytree(STORED / "parquet-source", folder, dirs_exist_ok=True)


def _stray_quotes():
    """Format 1 took the rows r3 and r4 for one."""
    texts = TEXTS | {"r3": '"<b>3</b>', "r4": '<b>4</b>"', "r8": '<b>8</b> 12" wide'}
    _table("a.tsv", texts | {"r9": "<b>9</b>" + "x" * 3_000_000}, "\t")


def _with_readme():
    _table("a.csv")
    write("in/README.md", "About")
    _table("b.csv", {"r8": "<b>8</b>"})


SOURCES = {
    "files": _files,
    "csv": lambda: _table("a.csv"),
    "jsonl": _json_lines,
    "parquet": lambda: _parquet("in"),
    "stray-quotes": _stray_quotes,
    "mixed-json": lambda: _json_lines(kind=["a", 1] * 4),
    "spark": lambda: _parquet("in", "in/_temporary"),
    "readme": _with_readme,
}
HALF_FINISHED = [(name, "out") for name in SOURCES] + [
    ("stray-quotes", "out.jsonl"),
    ("csv", "out.parquet"),
]
FINISHED = [("files", "out"), ("jsonl", "out.jsonl")]


def make_source(name):
    SOURCES[name]()
    for path in Path("in").rglob("*"):
        os.utime(path, ns=(MODIFIED_NS, MODIFIED_NS))


def stored(state, name, to):
    return STORED / f"{state}-{name}-{to.replace('.', '-')}"


def _store(state, name, to):
    folder = stored(state, name, to)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        make_source(name)
        parts = 2 if name != "readme" else 1
        replace = Path.replace

        def interrupt(path, target):
            if state == "half" and Path(target).stem == f"part-{parts:06}":
                raise KeyboardInterrupt
            return replace(path, target)

        with mock.patch.object(Path, "replace", interrupt), contextlib.suppress(KeyboardInterrupt):
            PIPELINE.run("in", folder / to, keep_content=False)


if __name__ == "__main__":
    (STORED / "parquet-source").mkdir(parents=True)
    for file in range(4):
        numbers = [2 * file, 2 * file + 1]
        rows = [{"reference": f"r{row}", "content": f"<b>{row}</b>"} for row in numbers]
        pq.write_table(pa.Table.from_pylist(rows), STORED / f"parquet-source/p{file}.parquet")
    for case in HALF_FINISHED:
        _store("half", *case)
    for case in FINISHED:
        _store("finished", *case)
