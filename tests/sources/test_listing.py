import random
import sys
from pathlib import Path

import fsspec
import pytest
import rubricate as rb
from helpers import write
from rubricate.sources.listing import list_files
from rubricate.sources.options import SourceOptions

NAMES = ["a", "a.b", "B", "ab.txt", ".h", "a b", "é.txt", "[a]"]
PARTS = ["*", "**", "a", "a*", "*.txt", "?", "[aB]", "[!a]*", ".*", "a.b"]


def listed(source, pattern):
    try:
        return [file.reference for file in list_files(source, SourceOptions(glob=pattern))]
    except rb.RubricateError as error:
        if "no file matches" not in str(error):
            raise
        return []


def by_pathlib(pattern):
    found = {path.parts[1:] for path in Path("s").glob(pattern) if path.is_file()}
    if not any(part.startswith(".") for part in pattern.split("/")):
        found = {parts for parts in found if ".h" not in parts}
    return ["/".join(parts) for parts in sorted(found)]


def test_a_glob_means_what_it_does_in_pathlib(tmp_path):
    chance = random.Random(1)
    store, url = fsspec.filesystem("memory"), f"memory://{tmp_path.name}"
    for _ in range(150):
        path = "/".join(chance.choices(NAMES, k=chance.randint(1, 4)))
        try:
            write(f"s/{path}", "x")
        except OSError:  # One of its names is taken.
            continue
        store.pipe(f"{url}/{path}", b"x")
    for _ in range(150):
        pattern = "/".join(chance.choices(PARTS, k=chance.randint(1, 4)))
        if not pattern.endswith("**"):  # Python's versions differ on this.
            assert listed("s", pattern) == listed(url, pattern) == by_pathlib(pattern), pattern
    assert listed("s", "**") == listed("s", None) == by_pathlib("**/*") != []


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_only_a_deep_search_leaves_out_links_to_folders():
    write("s/a", "x")
    write("t/b", "x")
    Path("s/link").symlink_to("../t")
    assert listed("s", "*/*") == listed("s", "link/b") == ["link/b"]
    assert listed("s", "../t/*") == ["../t/b"]
    with pytest.warns(UserWarning, match="link links to a folder"):
        assert listed("s", None) == ["a"]


@pytest.mark.parametrize("pattern", ["/etc/*", "a**", "."])
def test_what_is_no_pattern(pattern):
    with pytest.raises(rb.RubricateError, match="is no pattern"):
        rb.read_documents(".", glob=pattern)


def test_a_file_that_two_sources_share_is_read_once():
    write("s/a", "x")
    write("s/d/b", "x")
    assert listed(["s", "s/d"], None) == ["a", "d/b"]
