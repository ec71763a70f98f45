"""The headline of a web page, and what its metadata says."""

import json
import random

import pytest
import rubricate as rb

PROSE = (
    "<p>The harbour board met on Monday and agreed on new dues for the coming season. "
    "Boats pay by length, and those that stay all winter pay half.</p>"
)
BODY = PROSE * 4


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def linked(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def page(start):
    return f"<!doctype html>{start}{BODY}"


SITE = meta("og:site_name", "Port of Tenby")
ADDRESS = '<link rel="canonical" href="https://www.port-of-tenby.example/news/dues">'
LOGO = '<h1><a href="/">Port of Tenby</a></h1>'

HARBOUR_DUES = {
    "site name": "<title>\n  Harbour dues\n  | Port of Tenby </title>"
    "<div>Skip to content</div><h1>Harbour dues</h1>",
    "icon": '<title data-rh="true">Harbour dues</title><svg><title>Close icon</title></svg>',
    "logo as h1": f"{meta('og:title', 'Harbour dues')}<title>Home</title>{LOGO}"
    "<h2>Harbour dues</h2>",
    "no title tag": "<div>Welcome back to our site</div><h1>Harbour dues</h1>",
    "name after a bar": "<title>Harbour dues | The Old Port of Tenby</title>",
    "name after a dash": "<title>Harbour dues - Port of Tenby</title>",
    "name first": f"{SITE}<title>Port of Tenby - Harbour dues</title>",
    "name before a colon": f"{SITE}<title>Port of Tenby: Harbour dues</title>",
    "name from the host": f"{ADDRESS}<title>Port of Tenby | Harbour dues</title>",
    "name from the logo": f"<title>Port of Tenby | Harbour dues</title>{LOGO}",
    "name and motto": f"{SITE}<title>Harbour dues - Port of Tenby - Safe in any weather</title>",
    "name as og:title": f"{SITE}{meta('og:title', 'Port of Tenby')}<title>Harbour dues</title>",
    "name in the banner": "<title>Tenby | Harbour dues</title><header><h1>Tenby</h1></header>"
    "<h2>Harbour dues</h2>",
    "logo by its class": '<title>Port of Tenby</title><h1 class="site-title">Port of Tenby</h1>'
    "<h2>Harbour dues</h2>",
    "label": f"{SITE}<title>Port of Tenby » Blog Archive » Harbour dues</title>",
    "label as h1": "<title>Harbour dues</title><h1>News</h1>",
    "date in the title": f"{SITE}<title>4 March 2024 - Harbour dues - Port of Tenby</title>",
    "date before the heading": "<h1>04.03.2024 - Harbour dues</h1>",
    "one title for the site": "<title>Boats and more</title><main><h1>Harbour dues</h1>",
    "date as a heading": "<h2>Monday, March 4, 2024</h2><h3>Harbour dues</h3>",
    "date in the heading": "<h1><span>04.03.2024</span>Harbour dues</h1>",
    "kicker by its class": '<h1><span class="kicker">Money:</span> Harbour dues</h1>',
    "kicker by the title": "<title>Harbour dues</title><h1><span>Money</span> Harbour dues</h1>",
    "subtitle": "<title>Harbour dues</title><h1>Harbour dues<br>What boats pay</h1>",
    "line break": "<h1>Harbour<br>dues</h1>",
    "placeholder": "<title>Untitled Document</title><h2>Harbour dues</h2>",
    "file name": "<title>dues_final.docx</title><h2>Harbour dues</h2>",
    "json-ld": linked({"headline": "Harbour dues"}) + "<title>Home</title>",
    "dialog": "<title>Harbour dues</title>"
    '<div role="dialog"><h1>We would like to store some cookies</h1></div>',
    "long menu": "<title>Harbour dues - Port of Tenby and of all the coast to the west</title>"
    f"<nav>{'<h3>Moorings</h3>' * 500}</nav><h1>Harbour dues</h1>",
    "documentation": "<title>Harbour dues &#8212; Tides 3.1 documentation</title>"
    '<h3>Navigation</h3><h1>Harbour dues<a class="headerlink" href="#dues">¶</a></h1>',
    "numbered sections": "<title>Harbour dues</title><div>Harbour dues</div>"
    "<h1>1. Who has to pay the dues of the harbour</h1>",
    "forum": "<title>Sailors' Corner • View topic - Harbour dues</title>"
    '<h1><a href="./index.php">Sailors\' Corner</a></h1>'
    '<h2><a href="./viewtopic.php?t=7">Harbour dues</a></h2><h3>Re: Harbour dues</h3>',
    "forum page": "<title>Harbour dues | Page 2 | Sailors' Corner</title>"
    '<h1><span class="label">Solved</span> Harbour dues</h1>',
    "wiki": "<title>Harbour dues - Sailing Wiki</title><h2>Contents</h2>"
    '<h1>Harbour dues<span class="mw-editsection">[edit]</span></h1>',
    "shop": "<title>Buy Harbour dues online at the best price | Chandlery</title>"
    "<h2>Your basket is empty at the moment</h2><main><h1>Harbour dues</h1>",
}


@pytest.mark.parametrize("start", HARBOUR_DUES.values(), ids=HARBOUR_DUES)
def test_a_page_gives_its_headline(start):
    assert rb.title(page(start)) == "Harbour dues"


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("港口费用五月上涨_本地新闻_海港网", "港口费用五月上涨"),
        ("港口费用五月上涨-海港网", "港口费用五月上涨"),
        ("入港料が五月に上がる\uff5c港新聞", "入港料が五月に上がる"),
        ("Портовые сборы растут — Вести порта", "Портовые сборы растут"),
        ("رسوم الميناء ترتفع | أخبار الساحل", "رسوم الميناء ترتفع"),
        ("बंदरगाह शुल्क बढ़ा - तट समाचार", "बंदरगाह शुल्क बढ़ा"),
        ("« Trop cher » pour les pêcheurs | Le Port", "« Trop cher » pour les pêcheurs"),
    ],
)
def test_the_sites_name_is_dropped_in_any_script(title, headline):
    assert rb.title(page(f"<title>{title}</title>")) == headline


@pytest.mark.parametrize(
    "headline",
    [
        "Dues - a short guide",
        "Tenby: dues rise",
        "4.2. Harbour dues",
        "Tenby 2 - 1 Saundersfoot",
        "Top 10 harbours of 2024",
        "1984",
        "Search",
        "Node.js",
    ],
)
def test_a_confirmed_heading_stays_whole(headline):
    start = f"<title>{headline} - Port of Tenby</title><h1>{headline}</h1>{PROSE}<h2>Who pays</h2>"
    assert rb.title(page(start)) == headline


def test_the_heading_of_the_article_beats_a_title_for_search_engines():
    start = "<title>Dues 2024: prices and tips</title><article><h1>Why your mooring costs more</h1>"
    assert rb.title(page(start)) == "Why your mooring costs more"


@pytest.mark.parametrize(
    "start",
    [
        "",
        "<title>Home</title>",
        "<title>New Page 1</title>",
        "<title>index.html</title>",
        "<title>Microsoft Word - dues.doc</title>",
        "<title>{{ page.title }}</title>",
        "<title>Главная</title><h1>* * *</h1>",
        "<title>Home | Port of Tenby</title>",
        f"<title>Port of Tenby</title>{LOGO}",
    ],
)
def test_a_page_with_no_headline_gets_a_generated_title(start):
    assert rb.explain_title(page(start)).rule != "stated"


def test_the_lines_of_a_heading_are_parted_as_in_the_title():
    start = "<title>Money: Harbour dues rise</title><h1><b>Money</b><b>Harbour dues rise</b></h1>"
    assert rb.title(page(start)) == "Money: Harbour dues rise"


def test_a_section_does_not_beat_the_title_whose_words_it_shares():
    start = (
        f"<title>Twenty ways to moor a boat</title><main>{PROSE}<h3>Ways to moor between piles</h3>"
    )
    assert rb.title(page(start)) == "Twenty ways to moor a boat"


def test_a_stated_title_is_one_line_whatever_the_markup():
    words = ["Dues", "Home", "İé", "港", "4 May 2024", " ", " ", " - ", "|", ": ", "»", "_", "¶"]
    tags = ["<h1>", "</h1>", "<h2>", "<br>", "<time>", "</time>", "<a href=#>", "</a>", "<div>"]
    chance = random.Random(11)

    def some(pieces):
        return "".join(chance.choices(pieces, k=chance.randrange(12)))

    for _ in range(2000):
        head = meta("og:title", some(words)) + linked({"author": {"@id": some(["/", "港"])}})
        markup = f"<!doctype html>{head}<title>{some(words)}</title><h1>{some(words + tags)}"
        for title in rb.explain_title(markup).stated:
            assert title.weight <= 0 or title.text == " ".join(title.text.split()) != "", markup


def test_a_front_page_is_called_after_its_site():
    address = meta("og:url", "https://tenby.example/")
    assert rb.title(page(f"{SITE}{address}<title>Port of Tenby</title>")) == "Port of Tenby"


@pytest.mark.parametrize(
    "excess",
    [
        "<h2>Moorings</h2>" * 100_000,
        f"<title>{'a | ' * 250_000}</title>",
        "<h2><div>Moorings" * 300 + "</div></h2>" * 300,
        linked([{"author": {"@id": "x"}, "headline": []}] * 20_000),
    ],
    ids=["headings", "title", "nesting", "json-ld"],
)
def test_a_page_of_any_size_gives_its_headline(excess):
    assert rb.title(page(f"<h1>Harbour dues</h1>{BODY}{excess}")) == "Harbour dues"


PERSON = "https://tenby.example/#/person/7/"
GRAPH = [{"author": {"@id": PERSON}}, {"@type": "Person", "@id": PERSON, "name": "A. Skipper"}]


@pytest.mark.parametrize(
    ("start", "field", "value"),
    [
        (meta("author", "By A. Skipper"), "dc:creator", "A. Skipper"),
        (meta("author", "null") + linked({"author": "A. Skipper"}), "dc:creator", "A. Skipper"),
        (meta("article:author", PERSON), "dc:creator", None),
        (linked({"@graph": GRAPH}), "dc:creator", "A. Skipper"),
        (
            linked({"@graph": GRAPH}).replace(PERSON, PERSON.replace("/", r"\/")),
            "dc:creator",
            "A. Skipper",
        ),
        (
            linked({"author": [{"name": "Mate, B."}, "Cook, C."]}),
            "dc:creator",
            "Mate, B.; Cook, C.",
        ),
        (meta("description", "Caf&amp;eacute; dues"), "dc:description", "Café dues"),
        (meta("description", "&lt;p&gt;Dues rise.&lt;/p&gt;"), "dc:description", "Dues rise."),
        (meta("description", "If a &lt; b,  pay"), "dc:description", "If a < b, pay"),
        ('<html lang="PT_br">', "dc:language", "pt-BR"),
        ('<html lang="zh-Hant">', "dc:language", "zh-Hant"),
        ('<html lang="{{ lang }}">' + meta("og:locale", "cy_GB"), "dc:language", "cy-GB"),
        ('<meta http-equiv="Content-Language" content="cy, en">', "dc:language", "cy"),
    ],
)
def test_parse_stores_what_the_page_says_of_itself(start, field, value):
    stored = rb.Parse()(rb.Document(f"<!doctype html>{start}<p>Dues rise.")).metadata.get(field)
    assert stored == ([value] if value else None)
