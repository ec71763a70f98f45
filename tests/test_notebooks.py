"""To store the notebooks' outputs anew:

jupyter nbconvert --execute --inplace notebooks/*.ipynb \\
    --ExecutePreprocessor.record_timing=False --ExecutePreprocessor.store_widget_state=False
"""

import re

import nbformat
import pytest
from helpers import ROOT
from nbclient import NotebookClient

each_notebook = pytest.mark.parametrize(
    "path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem
)


@each_notebook
def test_a_notebook_runs_and_is_stored_with_its_output(path, tmp_path, monkeypatch):
    notebook = nbformat.read(path, 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code = "\n".join(cell.source for cell in cells)
    for library in re.findall(r"(?m)^(?:import|from) (datasets|spacy)\b", code):
        pytest.importorskip(library)
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    stored = [any(output.output_type == "execute_result" for output in c.outputs) for c in cells]
    NotebookClient(notebook, timeout=300).execute(cwd=path.parent)
    assert any(stored)
    assert stored == [any(o.output_type == "execute_result" for o in c.outputs) for c in cells]


@each_notebook
def test_a_stored_notebook_holds_no_local_path(path):
    stored = path.read_text(encoding="utf-8")
    assert not re.findall(r"(?<![\w.])/(?:tmp|home|root|Users|var)/\S*", stored)


@each_notebook
def test_a_stored_notebook_holds_no_timings_and_no_widget_state(path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    assert not any("execution" in cell.metadata for cell in notebook.cells)
