"""Runs each recipe of the manual on its own, and then gives it the input that a user would."""

import doctest
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import ROOT

PAGE = ROOT / "docs/recipes.md"
IMPORTS, *SECTIONS = re.split(r"(?m)^## ", PAGE.read_text(encoding="utf-8"))
RECIPES = {section.partition("\n")[0]: section for section in SECTIONS}
OPTIONAL = ("datasets", "spacy")
DAMAGED = b"%PDF-1.7 cut off"


@pytest.fixture(autouse=True)
def _samples_and_no_network(_clean_slate, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


def run(name):
    """The variables that the recipe leaves."""
    for library in OPTIONAL:
        if re.search(rf">>> (import|from) {library}\b", RECIPES[name]):
            pytest.importorskip(library)
    test = doctest.DocTestParser().get_doctest(IMPORTS + RECIPES[name], {}, name, PAGE.name, 0)
    assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
    return test.globs


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_runs_and_has_at_most_ten_lines(name):
    for block in re.findall(r"(?s)```python\n(.*?)```", RECIPES[name]):
        assert 0 < len(re.findall(r"(?m)^(>>>|\.\.\.) ", block)) <= 10
    run(name)


@pytest.fixture
def index():
    recipe = run("A search index")
    with closing(sqlite3.connect("search.db")) as recipe["db"]:
        yield recipe["update"], lambda query: recipe["search"](query).file.tolist()


def test_the_index_follows_its_folder(index):
    update, search = index
    update("library")
    assert search("open again") == ["notice.txt"]
    odd = "l'été [1] 100%.txt"
    Path("library/notice.txt").rename(Path("library", odd))
    Path("library/damaged.pdf").write_bytes(DAMAGED)
    Path("library/empty.txt").touch()
    Path("library/berths.csv").write_text("reference,content\nA1,Kittiwake\n")
    update("library")
    assert (search("open again"), search("kittiwake")) == ([odd], ["berths.csv"])
    Path("library", odd).write_text("Buoys are laid.")
    update("library")
    assert (search("open again"), search("buoys laid")) == ([], [odd])


@pytest.mark.parametrize("query", ["", '"', "dues OR zebra", "file:notice", "zebra-*", "x'); --"])
def test_a_query_is_only_text(index, query):
    _, search = index
    assert search(query) == []


def test_an_item_keeps_the_text_on_its_first_line_and_goes_on_past_a_running_head():
    item = run("Sections of a filing")["item"]
    risks = "Risks. Storms may come.\nItem 1A. (continued)\nSo may silt."
    assert item(f"Item 1A. Risks 3\nItem 2. Land 4\nItem 1A. {risks}\nItem 2. Land", "1A") == risks


def test_a_file_without_a_title_is_saved_under_its_old_name():
    Path("examples/documents/zz.pdf").write_bytes(DAMAGED)
    recipe = RECIPES["Files named by their titles"]
    scope = {}
    for example in doctest.DocTestParser().get_examples(IMPORTS + recipe):
        exec(example.source, scope)
    assert Path("named/zz.pdf").read_bytes() == DAMAGED
