"""The displays in real JupyterLab. SCREENSHOTS names a folder for pictures of them."""

import os
from pathlib import Path

from lab import OVERFLOWING, needs_browser, running
from long_pages import FOOTER, HEADLINE, manual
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

page, word = open("manual.html").read(), "x" * 400
late = "1 2 3\n" * 400 + "\n" + text
nested = rb.TextBetween(word, word, to_field=word, label=word)
for _ in range(3):
    nested = rb.If(rb.TextCondition(word), nested)
wide = rb.Pipeline([nested, rb.Parse(), rb.TitleGenerator(to_field=word, source_to_field="source")])
document = rb.Document(f"<h1>{word[:140]}</h1><p>{word}".encode(), word, {word: word})
many = pd.DataFrame({"reference": word, "content": [page, page, text, "", b"%PDF-1.4"]})
many[2:4].to_json("many.jsonl", orient="records", lines=True)
"""
CELLS = {
    "setup": SETUP,
    "generated": "rb.explain_title(text)",
    "odd": 'rb.highlight(odd, "<p>", "</p>")',
    "arabic": "rb.highlight_sentences(arabic)",
    "footer": """rb.highlight(page, '<div class="footer">', "</div>")""",
    "unclosed": 'rb.highlight(page + "<p>Never closed", "<p>", "</p>")',
    "stated": "rb.explain_title(page)",
    "late": "rb.explain_title(late)",
    "blocks": "rb.explain_text(page)",
    "passages": "rb.show_passages(page + word)",
    "markdown": "rb.show_markdown(page + word)",
    "sentences": "rb.highlight_sentences(word + page)",
    "document": "document",
    "pipeline": "wide",
    "trace": "wide.trace(document)",
    "report": 'wide.run("many.jsonl", "out", progress=False)',
    "summary": 'many.rb.enrich(wide, on_error="record", progress=False).rb.summary()',
}
ANSWERS = [
    ("footer", "value", FOOTER),
    ("unclosed", "value", "Berth 0 takes"),
    ("unclosed", "unmatched marker", "<p>"),
    ("stated", "the title", HEADLINE),
    ("late", "the title", ""),
]
"""The cell, the tip of a mark, and words in it."""
SCREEN = 700
"""The height in pixels that a laptop leaves for a cell's output."""

DEPTH = """mark => {
    const box = mark.getBoundingClientRect();
    for (let outer = mark.closest("div"); ; outer = outer.parentElement) {
        const around = outer.getBoundingClientRect();
        if (box.top >= around.bottom) return Infinity;
        if (outer.matches(".rubricate")) return box.bottom - around.top;
    }
}"""
"""How far a mark is below the top of its card. Infinite if a box has to be scrolled to it."""


@needs_browser
def test_displays():
    Path("manual.html").write_text(manual())
    with running(CELLS.values(), width=1280, height=800) as lab:
        page = lab.page
        cards = {
            name: lab.cells.nth(at).locator(".rubricate").first for at, name in enumerate(CELLS)
        }
        expect(cards["summary"]).to_be_visible()

        assert "Harbour dues" in cards["generated"].locator("b").inner_text()
        assert "It costs $5 or $6.</p><img" in cards["odd"].inner_text()
        assert page.locator(".rubricate :is(img, script, mjx-container)").count() == 0
        assert page.evaluate("window.ran") is None
        expect(cards["arabic"].locator("div[dir]")).to_have_css("direction", "rtl")
        own = ("http://127.0.0.1:", "data:", "blob:")
        assert [url for url in lab.requests if not url.startswith(own)] == []

        lab.command("application:toggle-left-area")
        for width in (1280, 480):
            page.set_viewport_size({"width": width, "height": 800})
            page.wait_for_function("document.querySelector('.jp-Notebook').offsetWidth > 380")
            page.wait_for_function(
                "document.querySelector('.jp-Notebook').offsetWidth < innerWidth"
            )
            for name, tip, words in ANSWERS:
                mark = cards[name].get_by_title(tip, exact=True).filter(has_text=words).first
                assert mark.evaluate(DEPTH) < SCREEN, (name, tip, width)
            assert page.evaluate(OVERFLOWING) == []
            if folder := os.environ.get("SCREENSHOTS"):
                take_pictures(lab, Path(folder), width)


def take_pictures(lab, folder, width):
    lab.page.set_viewport_size({"width": width, "height": 12_000})
    for theme in ("Light", "Dark"):
        lab.command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
        lab.page.wait_for_timeout(3000)
        lab.page.screenshot(path=folder / f"{width}-{theme}.png")
