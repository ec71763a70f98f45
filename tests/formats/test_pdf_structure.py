"""Headings, lists and tables of PDFs."""

import pytest
import rubricate as rb
from pdf_builders import lines, pdf, pdf_file, row_by_row, shown, stream

PROSE = "The board met four times during the year and agreed on the dues."


def headings(data):
    return [line for line in rb.markdown(data).splitlines() if line.startswith("#")]


def sections(*heads):
    page = []
    for place, (text, size, is_bold) in enumerate(heads):
        y = 780 - 90 * place
        page += lines(text, y=y, size=size, is_bold=is_bold) + lines(PROSE, PROSE, y=y - 30)
    return pdf(page)


def test_type_gives_headings_their_levels():
    data = sections(("Report", 20, False), ("Dues", 15, False), ("Yachts", 11, True))
    assert headings(data) == ["# Report", "## Dues", "### Yachts"]


def test_numbers_give_headings_their_levels():
    data = sections(("1 Dues", 14, True), ("1.1 Yachts", 14, True), ("2 Tides", 14, True))
    assert headings(data) == ["# 1 Dues", "## 1.1 Yachts", "# 2 Tides"]


def test_bookmarks_give_headings_their_levels():
    page = b"".join(
        shown(72, y, 12, head) + shown(72, y - 30, 11, PROSE)
        for y, head in [(780, "Dues"), (700, "Yachts")]
    )
    marks = [b"<</First 7 0 R>>", b"<</Title(Dues)/First 8 0 R>>", b"<</Title(Yachts)>>"]
    data = pdf_file(page, catalog=b"/Outlines 6 0 R", more=marks)
    assert headings(data) == ["# Dues", "## Yachts"]


def test_a_tag_makes_a_heading_of_plain_type():
    page = b"/H2<</MCID 0>>BDC %sEMC " % shown(72, 780, 11, "Dues") + shown(72, 766, 11, PROSE)
    tree = [
        b"<</K 7 0 R/ParentTree<</Nums[0[7 0 R]]>>>>",
        b"<</S/H2/P 6 0 R/Pg 3 0 R/K 0>>",
        stream(b""),
    ]
    data = pdf_file(page, b"/StructParents 0", b"/StructTreeRoot 6 0 R", tree)
    assert headings(data) == ["## Dues"]


def test_items_nest_by_their_indent():
    page = lines("• Dues rise.") + lines("• Yachts pay.", x=95, y=745) + lines("• Fog.", y=730)
    found = [line for line in rb.markdown(pdf(page)).splitlines() if line]
    assert found == ["- Dues rise.", "  - Yachts pay.", "- Fog."]


def test_aligned_columns_are_a_table():
    columns = ["Quay", "North", "South"], ["Fee", "40", "25"], ["Depth", "4.5", "3.0"]
    text = rb.plain_text(pdf(row_by_row(*columns, width=120)))
    assert text == "Quay\tFee\tDepth\nNorth\t40\t4.5\nSouth\t25\t3.0"


@pytest.mark.parametrize("order", [1, -1])
def test_ruling_lines_hold_wrapped_and_empty_cells(order):
    rules = [b"70 %d m 370 %d l S " % (y, y) for y in (760, 740, 705, 685)]
    rules += [b"%d 685 m %d 760 l S " % (x, x) for x in (70, 170, 270, 370)]
    cells = [(75, 746, "Boat"), (175, 746, "Fee"), (275, 746, "Due"), (75, 726, "Trawler of the")]
    cells += [(75, 713, "northern fleet"), (275, 726, "daily"), (75, 691, "Yacht"), (175, 691, "5")]
    page = b"".join(rules + [shown(x, y, 10, text) for x, y, text in cells[::order]])
    rows = [" ".join(row.split()) for row in rb.markdown(pdf_file(page)).splitlines()]
    assert rows[0] == "| Boat | Fee | Due |"
    assert rows[2:] == ["| Trawler of the northern fleet | | daily |", "| Yacht | 5 | |"]
