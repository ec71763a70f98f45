"""The displays in real JupyterLab. SCREENSHOTS names a folder for pictures of them."""

import os
from pathlib import Path

from lab import needs_browser, running
from playwright.sync_api import expect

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
]


@needs_browser
def test_displays():
    with running(CELLS, width=1400, height=3200) as lab:
        page, cells = lab.page, lab.cells
        expect(cells.last.locator(".rubricate").first).to_be_visible()

        assert "Harbour dues" in cells.nth(1).locator(".rubricate b").inner_text()
        assert "It costs $5 or $6.</p><img" in cells.nth(2).locator(".rubricate").inner_text()
        assert page.locator(".rubricate :is(img, script, mjx-container)").count() == 0
        assert page.evaluate("window.ran") is None
        expect(cells.nth(3).locator(".rubricate div[dir]")).to_have_css("direction", "rtl")
        assert [
            url
            for url in lab.requests
            if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))
        ] == []

        for theme in ("Light", "Dark") if (folder := os.environ.get("SCREENSHOTS")) else ():
            lab.command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
            page.wait_for_timeout(3000)
            page.screenshot(path=Path(folder, f"all-{theme}.png"))
            cells.nth(1).screenshot(path=Path(folder, f"explain-{theme}.png"))
