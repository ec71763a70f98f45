import signal

import pytest
import rubricate as rb

# A shell starts a background job with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _clean_slate(tmp_path, monkeypatch):
    """Each test works in an empty folder, with the default number of threads."""
    monkeypatch.chdir(tmp_path)
    yield
    rb.set_threads(None)
