from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import PROSE
from lab import needs_browser, running
from playwright.sync_api import expect


@pytest.mark.parametrize("use_regex", [False, True])
def test_the_explorer_follows_its_controls_and_copies_out_its_pipeline(use_regex):
    explorer = pd.DataFrame({"content": [None, f"<p>{PROSE}</p>".encode()]}).rb.explore()
    for name, value in {
        "row": 1,
        "start": "The ",
        "end": " rise",
        "regex": use_regex,
        "strategy": "phrase",
    }.items():
        explorer.controls[name].value = value
    assert "harbour dues" in explorer.views["values"].value
    scope = {"rb": rb}
    exec(explorer.code["Python"].value, scope)
    assert (
        scope["pipeline"]
        == rb.Pipeline.from_string(explorer.code["YAML"].value)
        == explorer.pipeline
    )
    explorer.controls["start"].value = "("
    assert ("not complete yet" in explorer.views["values"].value) == use_regex
    assert list(Path().iterdir()) == []


@needs_browser
def test_in_jupyterlab():
    cell = """
import pandas as pd, rubricate as rb
pd.DataFrame({"reference": ["a.html", "b.html"], "content": ["", "<p>Dues rise.</p>"]}).rb.explore()
"""
    with running([cell]) as lab:
        widget = lab.cells.first.locator(".jp-OutputArea")
        expect(widget.get_by_text("a.html")).to_be_visible()
        widget.get_by_label("Start", exact=True).fill("<p>")
        widget.get_by_label("End", exact=True).fill("</p>")
        widget.get_by_role("button", name="Next").click()
        expect(widget.get_by_text("b.html")).to_be_visible()
        assert "rb.TextBetween(" in widget.locator("textarea").first.input_value()
