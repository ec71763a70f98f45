"""Sources that fail to list, or that change while they are read."""

import os
from pathlib import Path
from typing import ClassVar

import fsspec
import pandas as pd
import pytest
import rubricate as rb
from fsspec.implementations.memory import MemoryFileSystem
from helpers import write

TITLE = rb.TitleGenerator(to_field="title")
FILES = {"site/home/a.txt": b"Dues rise.", "site/news/b.txt": b"Tides turn."}


class Flaky(MemoryFileSystem):
    protocol = "flaky"
    store: ClassVar = {}
    pseudo_dirs: ClassVar = [""]
    refused: ClassVar = set()

    @classmethod
    def _strip_protocol(cls, path):
        return super()._strip_protocol(path.removeprefix("flaky://"))

    def ls(self, path, detail=True, **options):
        if Path(path).name in self.refused:
            raise OSError("503 Slow Down")
        return super().ls(path, detail, **options)


@pytest.fixture(params=["flaky://site", "site"])
def source(request, monkeypatch):
    fsspec.register_implementation("flaky", Flaky, clobber=True)
    Flaky.refused.clear()
    Flaky().pipe(FILES)
    for name, data in FILES.items():
        write(name, data)
    scandir = os.scandir

    def refusing(path):
        if isinstance(path, Path) and path.name in Flaky.refused:
            raise OSError("503 Slow Down")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    return request.param


@pytest.mark.parametrize("glob", [None, "*/*.txt"])
def test_a_folder_that_fails_to_list_is_reported_and_keeps_its_rows(source, glob):
    assert TITLE.run(source, "out", glob=glob).documents == 2
    Flaky.refused.add("news")
    failures = TITLE.run(source, "out", glob=glob, prune=True).failures
    assert failures.reference.tolist() == ["news"]
    assert "cannot be listed: OSError: 503 Slow Down" in failures.cause[0]
    Flaky.refused.clear()
    assert TITLE.run(source, "out", glob=glob).failed == 0
    assert pd.read_parquet("out").reference.tolist() == ["home/a.txt", "news/b.txt"]


def test_a_source_that_fails_to_list_is_an_error(source):
    Flaky.refused.add("site")
    with pytest.raises(rb.RubricateError, match="cannot be listed"):
        TITLE.run(source, "out")


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_a_table_that_is_replaced_during_a_run_gives_no_mix(suffix, monkeypatch):
    monkeypatch.setattr("rubricate.sources.tables.parquet.PIECE_BYTES", 1 << 20)
    for name, word in [(f"in/a.{suffix}", "Old"), ("next", "New")]:
        frame = pd.DataFrame({"content": [f"{word} {n:04} {'tide ' * 2000}" for n in range(3000)]})
        if suffix == "parquet":
            frame.to_parquet(write(name, ""), row_group_size=200)
        elif suffix == "csv":
            frame.to_csv(write(name, ""), index=False)
        else:
            frame.to_json(write(name, ""), orient="records", lines=True)

    def export_again(text):
        if Path("next").exists():
            Path("next").replace(f"in/a.{suffix}")

    step = rb.Function(export_again, to_field="x")
    assert "changed while it was read" in step.run("in", "out").failures.cause[0]
    assert set(pd.read_parquet("out").content.dropna().str[:3]) == {"Old"}
    assert step.run("in", "out").documents == 3000
    assert set(pd.read_parquet("out").content.str[:3]) == {"New"}


def test_a_folder_that_fails_to_list_among_tables_is_reported(source):
    Flaky.store.clear()
    Flaky().pipe(dict.fromkeys(("site/a.jsonl", "site/news/b.jsonl"), b'{"content": "Fog."}'))
    Flaky.refused.add("news")
    report = TITLE.run("flaky://site", "out")
    Flaky.store.clear()
    assert "cannot be listed" in report.failures.cause.item()
