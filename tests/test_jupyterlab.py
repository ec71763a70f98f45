"""The displays in real JupyterLab. SCREENSHOTS names a folder for pictures of them."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

SETUP = r"""
import pandas as pd, rubricate as rb
text = (
    "By Ada Okafor\n\nIt was a long night. "
    "Harbour dues for visiting boats will rise by a tenth in May. The dues pay for dredging, "
    "which has cost more each year since the storm.\n\nSkippers told the council that visiting "
    "boats may go elsewhere. The harbour master said that the dues are still the lowest on the "
    "coast. Nobody spoke about the car park, and the meeting closed at nine."
)
odd = '<p>It costs $5 or $6.</p><img src=x onerror="window.ran=1"><script>window.ran=1</script><p>'
arabic = "ترتفع رسوم الميناء في مايو. تدفع السفن رسوم الميناء كل عام."
pages = pd.DataFrame({"reference": ["dues.html", "odd.html", "ar.txt", "empty.txt"],
                      "content": [f"<p>{text}</p>", odd, arabic, ""]})
pipeline = rb.Pipeline([rb.TextBetween("<p>", "</p>", to_field="p"), rb.Parse(),
                        rb.TitleGenerator(to_field="title")])
"""
CELLS = [
    SETUP,
    "rb.explain_title(text)",
    'rb.highlight(odd, "<p>", "</p>")',
    "rb.highlight_sentences(arabic)",
    "pipeline",
    'pipeline.trace(rb.Document(odd, "odd.html"))',
    "pages.rb.enrich(pipeline).rb.summary()",
    "pages.rb.explore()",
]
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def address(tmp_path):
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), "show.ipynb")
    settings = Path("config/lab/user-settings/@jupyterlab/notebook-extension")
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    token = secrets.token_hex(8)
    folders = {
        f"JUPYTER_{name}_DIR": str(tmp_path / name.lower())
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
            notes := [p for p in tmp_path.glob("runtime/jpserver-*.json") if p.stat().st_size]
        ):
            assert server.poll() is None
            time.sleep(0.2)
        yield f"{json.loads(notes[0].read_text())['url']}lab/tree/show.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the path")
def test_displays_and_the_widget(address):
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
        )
        page, requests = browser.new_page(viewport={"width": 1400, "height": 3200}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        expect(page.get_by_text("| Idle")).to_be_visible()

        def command(name, arguments=None):
            page.evaluate(
                "([n, a]) => { window.jupyterapp.commands.execute(n, a) }", [name, arguments or {}]
            )

        command("notebook:run-all-cells")
        cells = page.locator(".jp-CodeCell")
        widget = cells.nth(len(CELLS) - 1)
        expect(widget.get_by_text("dues.html")).to_be_visible()
        widget.get_by_label("Start", exact=True).fill("<p>")
        widget.get_by_label("End", exact=True).fill("</p>")
        widget.get_by_role("button", name="Next").click()
        expect(widget.get_by_text("unmatched markers: 1")).to_be_visible()
        assert "rb.TextBetween(" in widget.locator("textarea").first.input_value()

        assert "Harbour dues" in cells.nth(1).locator(".rubricate b").inner_text()
        assert "It costs $5 or $6.</p><img" in cells.nth(2).locator(".rubricate").inner_text()
        assert page.locator(".rubricate :is(img, script, mjx-container)").count() == 0
        assert page.evaluate("window.ran") is None
        expect(cells.nth(3).locator(".rubricate div[dir]")).to_have_css("direction", "rtl")
        assert [
            url for url in requests if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))
        ] == []

        for theme in ("Light", "Dark") if (folder := os.environ.get("SCREENSHOTS")) else ():
            command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
            page.wait_for_timeout(3000)
            page.screenshot(path=Path(folder, f"all-{theme}.png"))
            cells.nth(1).screenshot(path=Path(folder, f"explain-{theme}.png"))
        browser.close()
