"""Opens a notebook in real JupyterLab, in the current folder."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

NOTEBOOK = "show.ipynb"
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

needs_browser = pytest.mark.skipif(
    not shutil.which("chromium"), reason="needs chromium on the path"
)


class Lab:
    def __init__(self, page):
        self.page, self.cells, self.requests = page, page.locator(".jp-CodeCell"), []
        page.on("request", lambda request: self.requests.append(request.url))

    def command(self, name, arguments=None):
        self.page.evaluate(
            "([n, a]) => { window.jupyterapp.commands.execute(n, a) }", [name, arguments or {}]
        )


@contextmanager
def running(sources, width=1280, height=800):
    """A `Lab` whose notebook has these cells, and has begun to run them."""
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), NOTEBOOK)
    expect.set_options(timeout=90_000)
    with _server() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
        )
        lab = Lab(browser.new_page(viewport={"width": width, "height": height}))
        lab.page.set_default_timeout(90_000)
        lab.page.goto(address)
        expect(lab.page.get_by_text("| Idle")).to_be_visible()
        lab.command("notebook:run-all-cells")
        yield lab
        browser.close()


@contextmanager
def _server():
    settings = Path("config/lab/user-settings/@jupyterlab/notebook-extension")
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    token = secrets.token_hex(8)
    folders = {
        f"JUPYTER_{name}_DIR": str(Path(name.lower()).absolute())
        for name in ("CONFIG", "DATA", "RUNTIME")
    }
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        *(
            f"--IdentityProvider.token={token}",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
        ),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], env=os.environ | folders
    )
    try:
        while not (
            notes := [p for p in Path().glob("runtime/jpserver-*.json") if p.stat().st_size]
        ):
            assert server.poll() is None
            time.sleep(0.2)
        yield f"{json.loads(notes[0].read_text())['url']}lab/tree/{NOTEBOOK}?token={token}"
    finally:
        server.terminate()
        server.wait()
