"""Readers that crash, hang or eat memory, played by functions that stand in for the PDF reader."""

import os
import signal
import subprocess
import sys
import threading
import time
import venv
from pathlib import Path

import pandas as pd
import psutil
import pytest
import rubricate as rb
from helpers import pdf, python, write
from rubricate.data import kinds
from rubricate.formats import workers
from rubricate.formats.readers import READERS
from rubricate.formats.requests import Reading


def unruly(data, request):
    order = data.removeprefix(b"%PDF-").decode()
    if order == "crash":
        os.abort()
    if order == "starve" and Path(os.environ["SHORT"]).exists():
        os.kill(os.getpid(), signal.SIGKILL)
    if order == "raise":
        raise KeyError("glyph")
    if order == "wait":
        Path("waiting").touch()
    hoard = []
    while order in ("spin", "wait", "eat"):
        if order == "eat" and len(hoard) < 100:
            hoard.append(b"x" * (10 << 20))
    return Reading(text=str(os.getpid()))


@pytest.fixture
def enrich(monkeypatch):
    monkeypatch.setitem(READERS, kinds.PDF, unruly)

    def enrich(*orders):
        frame = pd.DataFrame({"content": [f"%PDF-{order}".encode() for order in orders]})
        return frame.rb.enrich(rb.Parse(), on_error="record")

    return enrich


@pytest.mark.parametrize(
    ("order", "limits", "cause"),
    [
        ("crash", {}, "crashed its reader"),
        ("raise", {}, "the reader raised KeyError"),
        ("spin", {"MAX_SECONDS": 3}, "over 3 s"),
        ("eat", {"MAX_MEMORY_BYTES": 600 << 20}, "over 600 MB"),
    ],
)
def test_a_file_fails_its_own_row_with_the_cause(enrich, monkeypatch, order, limits, cause):
    for name, value in limits.items():
        monkeypatch.setattr(workers, name, value)
    enriched = enrich("a", order, "b", "c")
    assert enriched.text.notna().tolist() == [True, False, True, True]
    assert cause in enriched["rubricate.error"][1]


def test_a_lone_document_has_the_limits_too(enrich, monkeypatch):
    monkeypatch.setattr(workers, "_idle", [])
    monkeypatch.setattr(workers, "MAX_MEMORY_BYTES", 600 << 20)
    with pytest.raises(rb.RubricateError, match="over 600 MB"):
        rb.title(b"%PDF-eat")


def test_a_worker_loads_no_library_of_tables():
    code = """
        import sys, rubricate.formats.workers, rubricate.formats.readers
        print({"numpy", "pandas", "pyarrow", "pydantic"} & set(sys.modules))
    """
    assert python(code).communicate()[0] == "set()\n"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_ends_the_reader(enrich, monkeypatch):
    monkeypatch.setattr(workers, "_idle", [])  # A new worker starts in this test's folder.
    before = set(psutil.Process().children())

    def interrupt():
        while not Path("waiting").exists():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        enrich("wait")
    started = set(psutil.Process().children()) - before
    assert psutil.wait_procs(started, timeout=30)[1] == []


def test_a_script_needs_no_main_guard():
    write("a.pdf", pdf(["Dues rise."]))
    code = """
        import rubricate as rb
        data = open("a.pdf", "rb").read()
        print(rb.plain_text(data))
        print(rb.plain_text([data, data]))
    """
    write("script.py", "if True:" + code)
    run = python("import runpy; runpy.run_path('script.py', run_name='__main__')")
    assert run.communicate()[0] == "Dues rise.\n['Dues rise.', 'Dues rise.']\n"


def test_workers_end_with_a_parent_that_is_killed():
    write("a.pdf", pdf(["Dues rise."]))
    parent = python("""
        import time, rubricate as rb
        print(rb.plain_text([open("a.pdf", "rb").read()] * 2), flush=True)
        time.sleep(60)
    """)
    parent.stdout.readline()
    assert psutil.Process(parent.pid).children()
    parent.kill()
    # The workers hold the pipe open for as long as they live.
    assert parent.communicate(timeout=30)[0] == ""


def test_a_worker_that_died_while_idle_fails_no_file(enrich):
    worker = psutil.Process(int(enrich("a").text[0]))
    worker.kill()
    assert enrich("a", "b", "c")["rubricate.error"].isna().all()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_a_reader_that_the_system_kills_is_tried_again_by_the_next_run(enrich, monkeypatch):
    monkeypatch.setattr(workers, "_idle", [])  # A new worker gets the variable.
    monkeypatch.setenv("SHORT", str(write("short", "").absolute()))
    write("in/a.pdf", "%PDF-starve")
    write("in/b.pdf", "%PDF-crash")
    causes = rb.Parse().run("in", "out").failures.cause
    assert causes[0].startswith("a fault of the machine")
    Path("short").unlink()
    assert rb.Parse().run("in", "out").failures.reference.tolist() == ["b.pdf"]


@pytest.mark.parametrize("executable", ["missing", "false"])
def test_a_worker_that_cannot_start_ends_the_run_and_fails_no_file(monkeypatch, executable):
    write("in/a.pdf", pdf(["Dues rise."]))
    with monkeypatch.context() as patch:
        patch.setattr(workers, "_idle", [])
        patch.setattr(sys, "executable", executable)
        with pytest.raises(rb.RubricateError, match="a fault of the machine"):
            rb.Parse().run("in", "out")
    assert rb.Parse().run("in", "out").failed == 0


@pytest.mark.skipif(sys.platform == "win32", reason="removes the working folder")
def test_workers_need_no_working_folder_and_find_what_is_on_sys_path():
    write("a.pdf", pdf(["Dues rise."]))
    venv.create("bare", symlinks=True)
    code = f"""if True:
        import os, sys
        sys.path += {sys.path!r}
        import rubricate as rb
        data, read = open("a.pdf", "rb").read(), rb.plain_text
        os.mkdir("gone"), os.chdir("gone"), os.rmdir("../gone")
        print(read([data]))
    """
    printed = subprocess.check_output([Path("bare/bin/python").absolute(), "-I", "-c", code])
    assert printed == b"['Dues rise.']\n"


def test_a_child_process_that_has_read_a_pdf_ends():
    write("a.pdf", pdf(["Dues rise."]))
    code = """if True:
        import multiprocessing, rubricate as rb
        child = multiprocessing.Process(target=rb.plain_text, args=[[open("a.pdf", "rb").read()]])
        child.start()
        child.join(60)
        print(child.exitcode)
        child.kill()
    """
    assert python(code).communicate()[0] == "0\n"
