"""The displays in Notebook 7: running, reopened, and reopened without trust."""

from lab import OVERFLOWING, needs_browser, running
from playwright.sync_api import expect

NAME = "minutes/2026/harbour-board-meeting-in-may.html"
SETUP = f"""
import pandas as pd, rubricate as rb
frame = pd.DataFrame({{"reference": ["a.html", "{NAME}"], "content": ["", "<h1>Dues</h1>[Ada]"]}})
"""
CELLS = [
    SETUP,
    'rb.highlight("ترتفع <b>رسوم</b> في <i>مايو</i>", "<b>", "</b>")',
    "rb.explain_title(f'<h1>Dues</h1><h2>{10**130}</h2>')",
    'pd.DataFrame({"reference": "a" * 200, "k": [None, "b" * 200, "b" * 200]}).rb.summary()',
    'frame.rb.explore("[", "]")',
]
AS_SEEN = """element => {
    const letters = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
        for (let at = 0; at < node.length; at++) {
            const range = new Range();
            range.setStart(node, at);
            range.setEnd(node, at + 1);
            letters.push([range.getBoundingClientRect().left, node.data[at]]);
        }
    }
    return letters.sort((a, b) => a[0] - b[0]).map(pair => pair[1]).join("");
}"""
"""The characters of one line, from left to right."""


def check_directions(lab):
    seen = lab.cells.nth(1).locator(".rubricate div[dir]").evaluate(AS_SEEN)
    assert seen.index("</i>") < seen.index("<i>") < seen.index("</b>") < seen.index("<b>")
    cell = lab.cells.nth(2).get_by_text("stated title")
    assert cell.evaluate("cell => getComputedStyle(cell).textAlign") in ("start", "left")


@needs_browser
def test_a_reopened_notebook_shows_what_the_running_one_did():
    with running(CELLS, width=520, height=1600, app="notebook") as lab:
        widget = lab.page.locator(".rubricate-live")
        widget.get_by_role("button", name="Next").click()
        name = widget.get_by_text(NAME)
        # Or the edge of the window might cut the name, whatever room the widget gives it.
        widget.evaluate("widget => widget.scrollIntoView()")
        expect(name).to_be_in_viewport(ratio=1)
        assert name.bounding_box()["width"] > 200
        expect(lab.page.locator(".rubricate-still")).to_contain_text("Ada")
        expect(lab.page.locator(".rubricate-still")).to_be_hidden()
        check_directions(lab)

        for trusted in (True, False):
            copy = lab.open_copy(trusted=trusted)
            still = copy.page.locator(".rubricate-still")
            for words in (NAME, "Ada", "rb.TextBetween"):
                expect(still.get_by_text(words).first).to_be_visible()
            error = copy.page.get_by_text("model not found")
            expect(error).to_have_count(int(trusted))
            expect(error).to_be_hidden()
            check_directions(copy)
            assert copy.page.evaluate(OVERFLOWING) == []
