import multiprocessing
import random
import re
import shutil
import sqlite3
import sys
import unicodedata
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import ROOT, saved, write
from rubricate.saving import names
from rubricate.saving.ledger import saved_files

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


def save_pairs(pairs, **options):
    frame = pd.DataFrame(pairs, columns=["reference", "content"])
    return frame.rb.save("out", **options).path.tolist()


def texts(paths):
    return [Path(path).read_text(encoding="utf-8") for path in paths]


def test_two_rows_with_one_reference_keep_both_copies():
    *paths, missing = save_pairs([("a.txt", text) for text in ("one", "two", "one", "", None)])
    assert texts(paths) == ["one", "two", "one", ""]
    assert (Path(paths[0]).name, len(saved("out")), pd.isna(missing)) == ("a.txt", 3, True)


@pytest.mark.parametrize("room", [None, 12, 20])
def test_a_path_keeps_its_bytes_and_the_same_bytes_keep_their_path(room, tmp_path):
    rng, known = random.Random(2), {}
    references = ["a", "A", "a/b", "a:b", "a/default.file", "folder/a-long-name.txt", "b.txt"]
    limit = -1 if room is None else len(str(tmp_path / "out")) + 1 + room
    for _ in range(25):
        pairs = [(rng.choice(references), rng.choice("uvwxyz")) for _ in range(rng.randint(1, 8))]
        for pair, path in zip(pairs, save_pairs(pairs, max_path_length=limit), strict=True):
            assert known.setdefault(pair, path) == path
            assert room is None or len(path) <= limit
    assert texts(known.values()) == [text for _, text in known]
    assert len(saved("out")) == len(known)


def test_two_sources_with_one_file_name_keep_both_copies():
    write("2030/index.html", "old")
    write("2031/index.html", "new")
    handler = rb.SaveDocument("out", path_to_field="path")
    for source, to in [("2030", "a"), ("2031", "b"), ("2031", "b"), ("2030", "a")]:
        handler.run(source, to=to, overwrite=True)
    assert texts(pd.read_parquet(to).path[0] for to in "ab") == ["old", "new"]
    assert len(saved("out")) == 2


def test_dask_partitions_that_share_a_reference_keep_their_copies():
    dask = pytest.importorskip("dask.dataframe")
    rows = pd.DataFrame({"reference": "a.txt", "content": list("abcdefab")})
    handler = rb.SaveDocument("out", path_to_field="path")
    assert texts(dask.from_pandas(rows, 4).rb.enrich(handler).compute().path) == list("abcdefab")
    assert len(saved("out")) == 6


def test_saving_again_brings_back_a_lost_file():
    Path(save(["a"])[0]).unlink()
    save(["a"])
    assert saved("out") == {"a": b"a"}


def test_names_that_are_one_on_macos_get_two_files():
    references = ["\u1fb4", "\u03b1\u0345\u0301"]
    assert len({unicodedata.normalize("NFD", path) for path in save(references)}) == 2


@pytest.mark.parametrize(
    "name",
    ["COM¹", "lpt³.txt", "CON .txt", "CONIN$", "conout$.log", "nul", "aux.tar.gz", "COM1", "a."],
)
def test_names_that_windows_refuses_are_escaped(name, monkeypatch):
    monkeypatch.setattr(names, "_REFUSED", names._WINDOWS)
    assert re.fullmatch(r"_\d+_.+|a_46_", Path(save([name])[0]).name)


@pytest.mark.parametrize("name", ["console.txt", "COM10", "a.con", "CON x.txt", "conin"])
def test_names_that_windows_takes_are_kept(name, monkeypatch):
    monkeypatch.setattr(names, "_REFUSED", names._WINDOWS)
    assert Path(save([name])[0]).name == name


def test_saved_files_are_told_from_a_users_own():
    assert not saved_files("out")("a.txt")
    assert not Path("out").exists()
    save(["d/a.txt"])
    write("out/d/b.txt", "mine")
    assert list(map(saved_files("out"), ["d/a.txt", "d/b.txt", "d"])) == [True, False, False]
    if not Path("out/d/A.txt").exists():
        write("out/d/A.txt", "mine")
        assert not saved_files("out")("d/A.txt")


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


# The references and paths in stored/saved-format-1.zip. Each file holds its reference.
STORED = {
    "news/may.txt": "news/may.txt",
    "news:may.txt": "news/mayj7t3uli2tx.txt",
    "Köln/": "Köln/default.file",
    "\u1fb3\u0308/\u1fb3\u0308.txt": "\u1fb3\u0308/\u1fb3\u0308.txt",
}


@pytest.fixture
def stored():
    shutil.unpack_archive(ROOT / "tests/stored/saved-format-1.zip", "out")
    return saved("out")


def test_a_folder_of_format_1_keeps_its_paths(stored):
    assert all(map(saved_files("out"), STORED.values()))
    for reference, path in STORED.items():
        assert Path(save([reference])[0]) == Path("out", path).absolute()
        assert all(map(saved_files("out"), STORED.values()))
    assert saved("out") == stored


def test_a_folder_of_format_1_keeps_its_bytes(stored):
    assert texts(save_pairs([(reference, "new") for reference in STORED])) == ["new"] * len(STORED)
    assert saved("out").items() > stored.items()


def test_a_file_that_format_1_claimed_and_never_wrote_keeps_its_path(stored):
    Path("out/news/may.txt").unlink()
    save(["news/may.txt"])
    assert saved("out") == stored


def test_a_newer_ledger_is_refused():
    save(["a"])
    with closing(sqlite3.connect("out/.rubricate/ledger.sqlite")) as ledger:
        ledger.execute("PRAGMA user_version = 3")
    with pytest.raises(rb.RubricateError, match="newer rubricate"):
        save(["c"])
