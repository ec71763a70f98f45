"""Titles, text and metadata of PDFs."""

import random
from collections import Counter

import helpers
import pytest
import rubricate as rb
from pdf_builders import Text, lines, pdf, row_by_row

TITLE = "Pear Trees of the Upper Valley"
HEADING = lines(TITLE, y=770, size=20)
BODY = lines(
    "The orchard survey counted pear trees in nine villages over two summers and",
    "found that old pear trees bear more fruit than the young ones.",
    y=660,
)
BEES = [
    "Bees leave the hive at dawn and fly as far",
    "as the lime trees by the river, and they",
    "return before the evening cools.",
]
WASPS = [
    "Wasps build their nests of chewed paper",
    "under the eaves of old barns, and they",
    "leave them with the first frost.",
]
ANTS = [
    "Ants keep herds of aphids on the roses",
    "along the garden wall, where they guard",
    "them from every ladybird.",
]
OPENING = [
    "The board met four times during the year and agreed that the",
    "north quay should be closed to all heavy traffic until the",
]
CLOSING = "engineers have finished their survey of the timber piles."


def parsed(content, reference=None):
    return rb.Parse()(rb.Document(content, reference))


def text_of(*pages):
    return rb.plain_text(pdf(*pages))


def paragraphs(*pages):
    return [" ".join(paragraph.split()) for paragraph in text_of(*pages).split("\n\n")]


@pytest.mark.parametrize(
    "other",
    [
        lines("Journal of Rural Botany 14 (2031) 201-219", y=810, size=8),
        lines("Journal of Rural Botany", y=810, size=24),
        lines("ORCHARDIA", y=810, size=24),
        lines("Ada Quill and Tom Reed", y=745, size=12),
        [Text(30, 300, 28, "Received from the county archive", angle=90)],
        [Text(150, 200, 60, "Not for sale", angle=45)],
        [Text(40, 646, 40, "T")],
        lines("1. The villages", y=600, size=24),
        [Text(355, 778, 12, "1")],
        [Text(355, 770, 20, "*")],
    ],
    ids=[
        "issue",
        "journal",
        "logo",
        "authors",
        "stamp",
        "watermark",
        "drop cap",
        "section",
        "note",
        "star",
    ],
)
def test_the_title_is_the_largest_type_alone(other):
    assert rb.title(pdf(HEADING + other + BODY)) == TITLE


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (
            ["Yield of old pear trees in", "nine villages"],
            "Yield of old pear trees in nine villages",
        ),
        (["Pears and the recon-", "struction of barns"], "Pears and the reconstruction of barns"),
        (["Pears after COVID-", "19"], "Pears after COVID-19"),
    ],
)
def test_a_title_runs_over_lines(written, title):
    assert rb.title(pdf(BODY + lines(*written, y=770, size=20))) == title


def test_the_title_is_on_the_first_page_with_text():
    assert rb.title(pdf([], HEADING + BODY, lines("A Larger Heading", size=30))) == TITLE


def test_a_cover_with_little_else_has_a_title():
    assert rb.title(pdf(HEADING + lines("Ada Quill.", y=700))) == TITLE


def test_a_title_goes_on_after_a_colon():
    page = lines("Pear Trees:", size=20) + lines("A survey", y=735, size=14) + BODY
    assert rb.title(pdf(page)) == "Pear Trees: A survey"


def test_an_entry_in_the_contents_is_no_title():
    entries = lines("Old pear trees 3", y=700, size=24) + lines(*["Yield 4"] * 6, y=600)
    assert rb.title(pdf(HEADING + entries)) == TITLE


def test_a_title_in_the_size_of_the_body_is_told_by_its_font():
    assert rb.title(pdf(lines(TITLE, is_bold=True) + BODY)) == TITLE


@pytest.mark.parametrize(
    "stated", ["paper.dvi", "Microsoft Word - x.doc", "ch03-v2.indd", "Untitled", "Folie 1", "a_v2"]
)
def test_a_stand_in_is_no_title(stated):
    content = pdf(HEADING + lines(stated, y=40, size=8) + BODY, info=f"/Title({stated})")
    assert rb.title(content) == TITLE
    assert "dc:title" not in parsed(content).metadata


@pytest.mark.parametrize(
    ("author", "kept"), [("Blank", True), ("ada_quill", True), ("Unknown", False)]
)
def test_an_author_may_have_a_name_that_no_title_has(author, kept):
    content = pdf(HEADING + BODY, info=f"/Author({author})")
    assert parsed(content).metadata.get("dc:creator") == ([author] if kept else None)


@pytest.mark.parametrize("stated", ["Company template", "Pear Trees of the Up", "Ada Quill"])
def test_metadata_that_is_not_the_pages_title_is_passed_over(stated):
    page = HEADING + lines("Ada Quill", y=720) + BODY
    assert rb.title(pdf(page, info=f"/Title({stated})")) == TITLE


def test_metadata_that_the_page_confirms_gives_spelling_and_subtitle():
    page = lines("PEAR TREES", size=20) + lines("A survey", y=730, size=14) + BODY
    assert rb.title(pdf(page, info="/Title(Pear trees: a survey)")) == "Pear trees: a survey"


def test_metadata_becomes_fields():
    content = pdf(
        BODY, info="/Title(Pears)/Author(Ada Quill)/Subject(A count)", catalog="/Lang(en-gb)"
    )
    assert parsed(content).metadata == {
        "document.contentType": ["application/pdf"],
        "dc:title": ["Pears"],
        "dc:creator": ["Ada Quill"],
        "dc:description": ["A count"],
        "dc:language": ["en-GB"],
    }


def test_the_day_that_a_file_was_made_is_its_date():
    content = pdf(BODY, info="/CreationDate(D:20310503120000Z)")
    assert parsed(content).metadata["dc:date"] == ["2031-05-03"]


@pytest.mark.parametrize(
    ("head", "title"),
    [
        (lines("Media Release", y=780, size=26) + lines(TITLE, y=700, size=14), TITLE),
        (lines("DATA SHEET", y=780, size=30) + lines("TG-40 gauge", y=700, size=18), "TG-40 gauge"),
        (
            lines("Department of Ports and Harbours", y=790, size=18)
            + lines("TO: Growers", "FROM: The board", f"SUBJECT: {TITLE}", "DATE: 3 May 2031"),
            TITLE,
        ),
    ],
    ids=["release", "data sheet", "memo"],
)
def test_the_subject_beats_the_kind_of_paper_and_the_sender(head, title):
    assert rb.title(pdf(head + BODY)) == title


def test_a_cut_title_does_not_lose_the_text():
    document = parsed(pdf(lines("Dues rise."), info="/Title<FEFF0041D83D>"))
    assert (document.content, document.metadata["dc:title"]) == ("Dues rise.", ["A"])


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (["the recon-", "struction"], "the reconstruction"),
        (["the recon\xad", "struction"], "the reconstruction"),
        (["of COVID-", "19 in Baden-", "Baden"], "of COVID-19 in Baden-Baden"),
        (["only salt-", "tolerant plots"], "only salt-tolerant plots"),
        (["a co-op, the co-", "op"], "a co-op, the co-op"),
        (["a data base, database or data-", "base"], "a data base, database or database"),
        (["the 19-", "year cycle"], "the 19-year cycle"),
        (["both pre-", "and post-war"], "both pre-\nand post-war"),
        (["dues rise -", "a little"], "dues rise -\na little"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(written, text):
    assert text_of(lines(*written)) == text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Hafen\xadver\xadwaltung", "Hafenverwaltung"),
        ("the \ufb01rst", "the first"),
        ("the \x0crst o\x0ber", "the first offer"),
        ("let \U0001d465 be", "let \U0001d465 be"),
        ("Dues rise." + "\x03" * 1500, "Dues rise."),
        ("a `quoted` x^y", "a `quoted` x^y"),
    ],
    ids=range(6),
)
def test_characters_are_plain(written, text):
    assert text_of(lines(written)) == text


@pytest.mark.parametrize(
    "pieces",
    [[(72, "St"), (82.5, "\xb4"), (81.5, "ephane left")], [(72, "Stephane left"), (82.5, "\xb4")]],
)
def test_an_accent_joins_its_letter(pieces):
    assert text_of([Text(x, 700, 10, text) for x, text in pieces]) == "Stéphane left"


@pytest.mark.parametrize(
    "page",
    [
        lines(*BEES) + lines(*WASPS, x=320),
        lines(*WASPS, x=320) + lines(*BEES),
        lines(*WASPS, y=400) + lines(*BEES),
        row_by_row(BEES, WASPS),
    ],
    ids=["in order", "right first", "lower first", "by row"],
)
def test_columns_are_in_reading_order(page):
    assert paragraphs(page) == [" ".join(BEES), " ".join(WASPS)]


def test_three_columns_drawn_by_row_under_a_heading():
    page = lines(TITLE, y=800, size=20) + row_by_row(BEES, WASPS, ANTS, width=185)
    assert paragraphs(page) == [TITLE, *map(" ".join, [BEES, WASPS, ANTS])]


@pytest.mark.parametrize(
    "columns",
    [
        [["Pears", "Plums", "Quinces"], ["12", "7", "30"]],
        [["bees", "wasps", "ants"], WASPS],
        [
            ["Boats under ten metres in length", "Boats over ten metres in length"],
            ["Pay by the week, in advance.", "Pay by the day, on leaving."],
        ],
    ],
)
def test_the_rows_of_a_table_stay_together(columns):
    rows = [" ".join(row) for row in zip(*columns, strict=True)]
    text = text_of(row_by_row(*columns)).replace("\t", " ")
    assert list(filter(None, text.splitlines())) == rows


def test_a_row_stays_together_where_a_cell_wraps():
    row = lines("Trawler of the", "northern fleet") + lines("300", x=200) + lines("daily", x=300)
    assert paragraphs(row) == ["Trawler of the northern fleet 300 daily"]


def test_a_drop_cap_begins_its_word():
    page = [Text(72, 732.5, 46, "B"), *lines(BEES[0][1:], *BEES[1:], x=104)]
    assert paragraphs(page) == [" ".join(BEES)]


def test_a_page_that_is_turned_is_read_along_its_lines():
    page = [Text(100 + 14 * row, 72, 11, line, angle=90) for row, line in enumerate(BEES)]
    assert text_of(page) == "\n".join(BEES)


def test_the_header_may_follow_a_few_bytes():
    content = b"\xef\xbb\xbf" + pdf(lines("Dues rise."))
    assert parsed(content, "download?id=7").content == "Dues rise."


def test_running_heads_and_page_numbers_do_not_cut_a_sentence():
    head = "Harbour Board Annual Report"
    pages = [
        lines(head, y=810) + lines(*body) + lines(f"Page {number} of 3", x=290, y=40)
        for number, body in enumerate([OPENING, [CLOSING], ["We meet in March."]], 1)
    ]
    assert paragraphs(*pages) == [head, " ".join([*OPENING, CLOSING]), "We meet in March."]


def test_a_running_head_is_no_main_content():
    pages = [
        lines("Harbour Board", y=810) + lines(text) for text in ("Dues rise.", "Fog.", "Gales.")
    ]
    assert rb.plain_text(pdf(*pages), main_content=True) == "Dues rise.\n\nFog.\n\nGales."
    assert rb.explain_text(pdf(*pages)).blocks[0] == ("Harbour Board", "paragraph", "dropped")


def test_a_page_that_does_not_load_is_named_and_the_others_keep_their_numbers():
    data = pdf(lines("Dues rise."), lines("Fog."), lines("Gales."))
    data = data.replace(b"10 0 R 12", b"99 0 R 12")
    assert rb.Parse()(rb.Document(data)).metadata["rubricate.unread"] == ["page 2: damaged"]
    assert [one.page for one in rb.passages(data, max_length=10)] == [1, 3]


def test_a_power_keeps_its_value():
    page = [
        Text(72, 700, 10, "It holds 10"),
        Text(118.7, 704, 7, "6"),
        Text(126, 700, 10, "litres"),
    ]
    assert rb.plain_text(pdf(page)) == "It holds 10⁶ litres"


def test_a_footnote_follows_the_sentence_that_it_stands_in():
    note = "1 The south quay stays open."
    first = lines(*OPENING) + lines(note, y=60, size=8)
    assert paragraphs(first, lines(CLOSING)) == [" ".join([*OPENING, CLOSING]), note]


@pytest.mark.parametrize(
    "totals", [["Total 120", "Total 75", "Total 310"], ["Invoice 7", "Invoice 8", "Invoice 9"]]
)
def test_pages_that_differ_only_in_a_number_are_kept_whole(totals):
    found = paragraphs(*(BODY + lines(total, y=40) for total in totals))
    assert found[1::2] == totals
    assert found[::2] == paragraphs(BODY) * 3


def test_a_blank_line_parts_pages_and_paragraphs():
    first = lines("Harbour dues", y=790, size=14) + lines(*BEES) + lines(*WASPS, y=705)
    assert text_of(first, lines("Fees stay.")) == "\n\n".join(
        ["Harbour dues", "\n".join(BEES), "\n".join(WASPS), "Fees stay."]
    )


def test_double_spacing_is_one_paragraph():
    assert text_of(lines(*BEES, pitch=2.4)) == "\n".join(BEES)


@pytest.mark.parametrize("seed", range(20))
def test_no_letter_is_lost_or_doubled_wherever_it_stands(seed):
    rng = random.Random(seed)
    places = [(x, y) for x in (20, 300) for y in range(40, 560, 14)]  # All on the page.
    page = [
        Text(
            x,
            y,
            rng.choice([8, 10]),
            f"{rng.choice(BEES + WASPS)} {x}{y}",
            rng.choice([0, 0, 0, 90]),
        )
        for x, y in rng.sample(places, 60)
    ]
    if seed % 2:
        page.sort(key=lambda text: (-text.y, text.x))
    written = "".join(text.text for text in page)
    assert Counter("".join(text_of(page).split())) == Counter(written.replace(" ", ""))


def test_a_page_without_text_is_called_a_scan():
    assert ["scan or pictures only"] in parsed(pdf([])).metadata.values()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(BODY)[:60], "damaged"),
        (b"", "damaged"),
        (helpers.pdf(["x"], encrypted=True), "encrypted"),
    ],
    ids=range(3),
)
def test_a_bad_file_is_named(content, cause):
    with pytest.raises(rb.RubricateError, match=f"a.pdf.*{cause}"):
        parsed(content, "a.pdf")
