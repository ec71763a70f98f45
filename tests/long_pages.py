"""A page that is as long and as full of markers as one of a real manual."""

HEADLINE = "Tides and moorings of the north harbour"
FOOTER = "Printed by the harbour office."


def manual(sections=300):
    menu = "".join(f'<li><a href="{n}.html">Chapter {n}</a></li>\n' for n in range(200))
    body = "".join(
        f'<div class="section">\n  <h2>Berth {n}</h2>\n  <p>Berth {n} takes boats of up to twelve '
        "metres. It dries at low water, so skippers should ask the office for the times of the "
        "tide before they tie up.</p>\n</div>\n"
        for n in range(sections)
    )
    return (
        f"<!doctype html><title>{HEADLINE} | Harbour Manual</title>\n<nav><ul>{menu}</ul></nav>\n"
        f'<main><h1>{HEADLINE}</h1>\n{body}</main>\n<div class="footer">{FOOTER}</div>\n'
    )
