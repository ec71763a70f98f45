import multiprocessing
import random
import re
import sqlite3
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import saved, write

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links or long paths")


def save(references, **options):
    frame = pd.DataFrame({"reference": references, "content": references})
    return frame.rb.save("out", **options).path.tolist()


def assert_each_has_its_own(references, paths):
    assert [Path(path).read_text(encoding="utf-8") for path in paths] == references
    assert len({path.casefold() for path in paths}) == len(set(references)) == len(saved("out"))


@pytest.mark.parametrize("references", [["a", "a/b"], ["a/b", "a"]])
def test_a_frame_plans_its_references_together(references):
    save(references)
    assert saved("out") == {"a/default.file": b"a", "a/b": b"a/b"}


@posix
@pytest.mark.parametrize("room", [None, 12, 25])
def test_any_references_keep_their_own_files_across_runs(room, tmp_path):
    rng = random.Random(1)
    pieces = [
        "a",
        "A",
        "b.txt",
        "/",
        "/",
        ":",
        ".rubricate",
        "default.file",
        "é" * 200,
        "e\u0301",
        "é",
        "\0",
    ]
    limit = -1 if room is None else len(str(tmp_path / "out")) + 1 + room
    known = {}
    for _ in range(40):
        references = [
            "".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(rng.randint(1, 20))
        ]
        for reference, path in zip(
            references, save(references, max_path_length=limit), strict=True
        ):
            assert known.setdefault(reference, path) == path
            assert room is None or len(path) <= limit
    assert_each_has_its_own(list(known), list(known.values()))


def test_the_suffix_goes_before_the_extension():
    assert re.fullmatch(r"b[a-z0-9]{10}\.txt", Path(save(["a/b.txt", "a:b.txt"])[1]).name)


def test_saving_again_replaces_and_the_last_row_wins():
    frame = pd.DataFrame({"reference": ["a"] * 3, "content": ["one", "two", None]})
    save(["a"])
    assert frame.rb.save("out").path.isna().tolist() == [False, False, True]
    assert saved("out") == {"a": b"two"}


def test_a_file_that_we_did_not_save_is_kept():
    write("out/notes.txt", "mine")
    assert Path(save(["notes.txt"])[0]).read_text() == "notes.txt"
    assert Path("out/notes.txt").read_text() == "mine"


@posix
def test_links_lead_nowhere(tmp_path):
    write("outside/kept", "kept")
    save(["swapped/a"])
    Path("out/swapped/a").unlink()
    Path("out/swapped").rmdir()
    for name, target in [("folder", "outside"), ("file", "outside/kept"), ("swapped", "outside")]:
        Path("out", name).symlink_to(tmp_path / target)
    assert all(
        Path(path).resolve().is_relative_to(tmp_path / "out") for path in save(["folder/a", "file"])
    )
    with pytest.raises(rb.RubricateError, match="swapped/a"):
        save(["swapped/a"])
    assert saved("outside") == {"kept": b"kept"}


def save_in(folder, references):
    handler = rb.SaveDocument(folder, path_to_field="path")
    return [handler(rb.Document(name, name)).metadata["path"][0] for name in references]


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, multiprocessing.get_context("spawn"))],
)
def test_savers_at_the_same_time(pool, tmp_path):
    shares = [[f"d{i}{separator}x" for i in range(25)] for separator in ("/", ":", "//")]
    with pool(3) as executor:
        paths = list(executor.map(save_in, [tmp_path / "out"] * 3, shares))
    assert_each_has_its_own(
        [name for share in shares for name in share], [path for share in paths for path in share]
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: save(["a/../../b"]), "leads out of save_dir"),
        (lambda: rb.SaveDocument()(rb.Document("x")), "needs a reference"),
        (lambda: rb.SaveDocument(default_file_name="../x"), "default_file_name"),
        (lambda: rb.SaveDocument(dir_split_pattern="("), "dir_split_pattern"),
        (lambda: [write("out", "a file"), save(["a"])], "cannot save under"),
    ],
)
def test_mistakes(call, message):
    with pytest.raises(rb.RubricateError, match=message):
        call()


def test_a_ledger_of_format_1_opens_and_a_newer_one_is_refused():
    write("out/a/b", "old")
    Path("out/.rubricate").mkdir()
    with closing(sqlite3.connect("out/.rubricate/ledger.sqlite", isolation_level=None)) as ledger:
        ledger.executescript(
            "CREATE TABLE paths (key TEXT PRIMARY KEY, reference TEXT) WITHOUT ROWID;"
            "INSERT INTO paths VALUES ('a', NULL), ('a/b', 'a:b'); PRAGMA user_version = 1"
        )
        save(["a/b", "a:b"])
        assert saved("out") == {"a/b": b"a:b", "a/b3v7izdrzre": b"a/b"}
        ledger.execute("PRAGMA user_version = 2")
    with pytest.raises(rb.RubricateError, match="newer rubricate"):
        save(["c"])
