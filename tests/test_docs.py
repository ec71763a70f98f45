"""Runs the examples of the manual and of the docstrings."""

import doctest
import importlib
import inspect
import pkgutil
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [m.name for m in pkgutil.walk_packages(rb.__path__, "rubricate.") if "._" not in m.name]
PUBLIC = {name: getattr(rb, name) for name in rb.__all__ if name != "__version__"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page):
    if page.name == "README.md":
        shutil.copytree(ROOT / "examples/documents", "examples/documents")
    if page.name != "recipes.md":  # test_recipes.py runs each of those on its own.
        assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()


def test_docstrings(tmp_path, monkeypatch):
    runner = doctest.DocTestRunner()
    for name in ["rubricate", *MODULES]:
        module = importlib.import_module(name)
        scope = vars(module) | {"rb": rb, "pd": pd, "Path": Path}
        for example in doctest.DocTestFinder().find(module, globs=scope):
            (tmp_path / example.name).mkdir()
            monkeypatch.chdir(tmp_path / example.name)
            runner.run(example)
    assert (runner.failures, runner.tries > 80) == (0, True)


def test_every_public_name_has_an_example_and_a_signature():
    accessors = (pd.Series(["a"]).rb, pd.DataFrame().rb)
    methods = [getattr(owner, name) for owner in accessors for name in dir(owner) if name[0] != "_"]
    for public in [*PUBLIC.values(), *methods]:
        assert ">>>" in public.__doc__, public
        if public not in (rb.RubricateError, rb.InternalError):
            assert "Validator" not in str(inspect.signature(public))
    assert "title_max_length" in inspect.signature(rb.TitleGenerator).parameters
