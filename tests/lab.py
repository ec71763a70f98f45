"""Opens a notebook in real JupyterLab or Notebook 7, in the current folder."""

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
ROUTES = {"jupyterlab": "lab/tree", "notebook": "notebooks"}
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

IS_IDLE = """() => window.jupyterapp?.shell.currentWidget
    ?.sessionContext?.kernelDisplayStatus === 'idle'"""
OVERFLOWING = """() => [...document.querySelectorAll(".rubricate, .rubricate div")]
    .filter(box => box.scrollWidth > box.clientWidth + 1
        || box.getBoundingClientRect().right > innerWidth)
    .map(box => box.innerText.slice(0, 60))"""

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

    def open_copy(self, *, trusted):
        """Saves the notebook, and opens a copy of it, whose kernel has run nothing."""
        self.page.evaluate("() => window.jupyterapp.commands.execute('docmanager:save')")
        name = f"trusted-{trusted}.ipynb"
        if trusted:
            shutil.copy(NOTEBOOK, name)
        else:
            notebook = nbformat.read(NOTEBOOK, 4)
            notebook.metadata["title"] = "A change that voids the signature"
            nbformat.write(notebook, name)
        page = self.page.context.new_page()
        page.goto(self.page.url.replace(NOTEBOOK, name))
        return Lab(page)


@contextmanager
def running(sources, width=1280, height=800, app="jupyterlab"):
    """A `Lab` whose notebook has these cells, and has begun to run them."""
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), NOTEBOOK)
    expect.set_options(timeout=90_000)
    with _server(app) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
        )
        lab = Lab(browser.new_context(viewport={"width": width, "height": height}).new_page())
        lab.page.set_default_timeout(90_000)
        lab.page.goto(address)
        lab.page.wait_for_function(IS_IDLE)
        lab.command("notebook:run-all-cells")
        yield lab
        browser.close()


@contextmanager
def _server(app):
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
    server = subprocess.Popen([sys.executable, "-m", app, *options], env=os.environ | folders)
    try:
        while not (
            notes := [p for p in Path().glob("runtime/jpserver-*.json") if p.stat().st_size]
        ):
            assert server.poll() is None
            time.sleep(0.2)
        yield f"{json.loads(notes[0].read_text())['url']}{ROUTES[app]}/{NOTEBOOK}?token={token}"
    finally:
        server.terminate()
        server.wait()
