import pytest
import rubricate as rb


@pytest.fixture(autouse=True)
def _clean_slate(tmp_path, monkeypatch):
    """Each test works in an empty folder, with the default number of threads."""
    monkeypatch.chdir(tmp_path)
    yield
    rb.set_threads(None)
