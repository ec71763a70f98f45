"""`main_content=True` keeps what a page is about, and drops what stands around it."""

import json

import pytest
import rubricate as rb

ENGLISH = [
    "The council raised the harbour dues by a tenth on Monday, after a debate that ran past "
    "midnight and ended in a vote of seven to five.",
    "Owners of small boats will pay the old rate until June. The harbour master said that the "
    "money is needed to mend the north wall, which two winters of storms have weakened.",
    "Fishing crews had asked for a freeze. Their spokeswoman called the rise hard to bear, but "
    "agreed that the wall cannot wait for another year.",
    "Work is to begin in the autumn and should take eighteen months, during which the outer "
    "moorings will be closed to visitors.",
]
JAPANESE = [
    "町議会は月曜日、深夜まで続いた討論の末に、港の使用料を一割引き上げることを七対五で決めた。",
    "小型船の持ち主は六月まで今の料金を払う。港長は、嵐で傷んだ北の防波堤を直すために資金が必要だと話した。",
    "工事は秋に始まり、一年半ほどかかる見込みで、その間は外側の係留場所を使うことができない。",
]
ARABIC = [
    "رفع المجلس رسوم الميناء بمقدار العشر يوم الاثنين، بعد نقاش استمر إلى ما بعد منتصف الليل.",
    "يدفع أصحاب القوارب الصغيرة السعر القديم حتى يونيو، وقال مدير الميناء إن المال لازم للجدار.",
    "يبدأ العمل في الخريف ويستغرق ثمانية عشر شهرا، وتغلق خلالها المراسي الخارجية أمام الزوار.",
]
POSTS = [
    "My outboard starts from cold and then dies after a minute or so. I have changed the plugs "
    "and the fuel is fresh. What should I look at next?",
    "Check the vent on the tank cap. If it is shut, the pump pulls a vacuum and no fuel comes.",
    "Same thing here last spring.",
    "It could also be the idle jet. Take the bowl off the carburettor, blow the jet through, and "
    "look for white crumbs, which mean that water has stood in there over the winter.",
    "It was the vent, thanks!",
]
COOKIES = "We and our partners store cookies on your device to measure visits and tailor adverts."
TEASER = "A new timetable brings two more crossings a day, and a late boat on summer Saturdays."
COMMENT = "I have kept a boat here for thirty years and never seen a penny spent on that wall."
SMALL_PRINT = "Tenby Media is a company registered in Wales. All rights in this site are reserved."
AROUND = [COOKIES, TEASER, SMALL_PRINT, "Section 3"]


def each(template, texts):
    return "".join(template.format(text, n=n) for n, text in enumerate(texts))


def paragraphs(texts):
    return each("<p>{}</p>", texts)


def site(content, title="Harbour dues rise"):
    menu = each('<li><a href="/{n}">Section {n}</a></li>', range(8))
    teasers = each('<div><h3><a href="/{n}">Ferry news {n}</a></h3><p>{}</p></div>', [TEASER] * 3)
    return f"""<!doctype html><title>{title} | Tenby Times</title>
        <div class="cookie-bar"><p>{COOKIES}</p><button>Accept</button></div>
        <div class="top"><ul>{menu}</ul></div>
        <div class="page"><div class="column"><h1>{title}</h1>{content}</div>
        <div class="related">{teasers}</div></div>
        <div class="site-footer"><p>{SMALL_PRINT}</p></div>"""


def check(page, wanted, unwanted=AROUND):
    text = rb.plain_text(page, main_content=True)
    assert [passage for passage in wanted if passage not in text] == []
    assert [passage for passage in unwanted if passage in text] == []


@pytest.mark.parametrize("texts", [ENGLISH, JAPANESE, ARABIC], ids=["en", "ja", "ar"])
def test_an_article_is_its_headline_and_paragraphs(texts):
    page = site(f"<div>{paragraphs(texts)}</div>")
    assert rb.plain_text(page, main_content=True) == "\n\n".join(["Harbour dues rise", *texts])


def test_structure_is_enough_without_class_names():
    page = site(f"<div>{paragraphs(ENGLISH)}</div>").replace("class=", "data-style=")
    check(page, ENGLISH)


@pytest.mark.parametrize("count", [1, 5, 80])
def test_comments_are_dropped_however_many(count):
    comments = each(
        '<li class="comment"><b>Reader {n}</b><div class="comment-text"><p>{}</p></div></li>',
        [COMMENT] * count,
    )
    page = site(f'<div>{paragraphs(ENGLISH)}</div><div id="comments"><ol>{comments}</ol></div>')
    check(page, ENGLISH, [COMMENT, *AROUND])


@pytest.mark.parametrize(
    "post",
    [
        '<div class="post bg{n}"><dl class="profile"><dt><a href="/u">user{n}</a><dd>Posts: 12</dl>'
        '<div class="postbody"><p class="author">3 May 2031</p><div class="content">{}</div></div>'
        '<ul class="buttons"><li><a href="/q">Quote</a></ul></div>',
        '<article class="message"><div class="message-user"><a href="/u">user{n}</a></div>'
        '<div class="message-main"><header><time>3 May</time></header><div class="bb">{}</div>'
        '<footer><a href="/r">Reply</a></footer></div></article>',
        '<div class="comment"><div class="comment-head"><a href="/u">user{n}</a> 2 hours ago</div>'
        '<div class="comment-text"><p>{}</p></div><a href="/r">reply</a></div>',
        '<div class="reply"><div class="who"><a href="/u">user{n}</a></div><p>{}</p></div>',
        '<table id="post{n}"><tr><td><a href="/u">user{n}</a><br>Joined 2029</td>'
        '<td><div id="post_text_{n}">{}</div></td></tr></table>',
    ],
    ids=["board", "messages", "comments", "replies", "tables"],
)
@pytest.mark.parametrize("repeats", [1, 6])
def test_the_posts_of_a_thread_are_its_content(post, repeats):
    check(site(f"<div>{each(post, POSTS * repeats)}</div>", "Outboard dies when warm"), POSTS)


@pytest.mark.parametrize("name", ["post", "comment", "x"])
def test_a_few_short_posts_win_over_longer_teasers(name):
    posts = ["Anyone going out on Sunday?", "Yes, at nine.", "Count me in.", "Too windy for me."]
    post = f'<div class="{name}"><a href="/u">user{{n}}</a><p>{{}}</p></div>'
    check(site(f"<div>{each(post, posts)}</div>", "Sunday sail"), posts)


def test_a_question_keeps_its_answers():
    post = '<div class="votes">{n}</div><div class="cell"><div class="prose"><p>{}</p></div></div>'
    question = each(f'<div class="question">{post}</div>', POSTS[:1])
    answers = each(f'<div class="answer">{post}</div>', POSTS[1:])
    check(site(f'{question}<div id="answers"><h2>4 answers</h2>{answers}</div>'), POSTS)


def test_a_product_keeps_its_description_and_details():
    about = "A jacket for wet days on deck, cut long at the back and taped at every seam."
    points = ["Hood that folds away", "Two lined pockets", "Reflective cuffs"]
    details = ["Weight</th><td>640 g", "Shell</th><td>Recycled nylon", "Care</th><td>Wash at 30"]
    product = f"""<div class="product"><p class="price">£89.00</p>
        <form><label>Size</label><select><option>M</select><button>Add to basket</button></form>
        <div class="product-description"><p>{about}</p><ul>{each("<li>{}", points)}</ul></div>
        <div class="specs"><h2>Details</h2>
        <table>{each("<tr><th>{}", details)}</table></div></div>"""
    wanted = ["Deck jacket", about, *points, "Weight\t640 g", "Care\tWash at 30"]
    check(site(product, "Deck jacket"), wanted, ["Add to basket", *AROUND])


@pytest.mark.parametrize("place", [2, 4], ids=["inside", "at the end"])
def test_tables_lists_and_code_stay_whole(place):
    rows = each('<tr><td><a href="/{n}">Berth {n}</a></td><td>{}</td></tr>', range(100, 140))
    parts = f"""<h2>Rates</h2><table><tr><th>Berth</th><th>Dues</th></tr>{rows}</table>
        <ul><li>Rope<li><a href="/f">Fenders</a><li>Flares that are still in date</ul>
        <div class="highlight">
        <pre>dues = 1.1 * old\n<span class="comment"># rounded</span></pre></div>"""
    page = site(f"<div>{paragraphs(ENGLISH[:place])}{parts}{paragraphs(ENGLISH[place:])}</div>")
    table = [f"Berth {n}\t{100 + n}" for n in range(40)]
    check(page, [*ENGLISH, "Rates", "Berth\tDues", *table, "Rope", "Fenders", "old\n# rounded"])


def test_a_manual_keeps_sections_whatever_they_are_about():
    topics = ["cookies", "comments", "sharing", "menu-items"]
    sections = "".join(
        f'<section id="{topic}"><h2>{topic.title()}</h2><p>{text}</p><pre>use({n})</pre></section>'
        for n, (topic, text) in enumerate(zip(topics, ENGLISH, strict=True))
    )
    check(site(sections), [*ENGLISH, *map(str.title, topics), "use(0)", "use(3)"])


@pytest.mark.parametrize(
    "body",
    [
        "<p>Closed today.</p>",
        '<a href="/a">Tide tables</a>',
        '<div class="sidebar">Closed today.</div>',
        "<nav>Tide tables</nav>",
        "<h1>Notice</h1><p>Closed today.</p>",
        f"<h1>Notice</h1><p>{ENGLISH[0]}</p><p>Call us.</p>",
        "<h1>Tides</h1><table><tr><td>High</td><td>06:10</td></tr></table>",
        "<h1>Index</h1><ul>" + each('<li><a href="/{n}">Chapter {n}</a>', range(9)) + "</ul>",
    ],
)
def test_a_short_page_is_kept(body):
    page = f"<!doctype html>{body}"
    assert rb.plain_text(page, main_content=True) == rb.plain_text(page) != ""


def test_a_huge_and_deep_page_keeps_its_text():
    page = "<!doctype html>" + "<div class=a><p>Tides</p>" * 400 + paragraphs(ENGLISH) * 5000
    assert rb.plain_text(page, main_content=True).count(ENGLISH[1]) == 5000


def test_a_product_keeps_its_price():
    product = f"""<p class="price"><b>£18.40</b></p><form><button>Add to basket</button></form>
        <div id="tab-description"><h2>Description</h2><p>{ENGLISH[0]}</p></div>"""
    check(site(product, "Brass cleat"), ["£18.40", ENGLISH[0]])


def test_a_listing_keeps_its_entries():
    names = [f"Brass cleat of {size} mm for mooring lines" for size in range(100, 340, 10)]
    card = '<li class="tile"><img src="a.jpg"><h3><a href="/{n}">{}</a></h3><p>£1{n}.40</p></li>'
    page = site(f'<main><ul class="grid">{each(card, names)}</ul></main>', "Cleats")
    check(page, [*names, "£15.40"], [COOKIES, SMALL_PRINT])
    assert f"\n### [{names[1]}](/1)\n" in rb.markdown(page, main_content=True)


def test_a_cookie_dialog_never_replaces_a_thread():
    post = '<div class="comment"><a href="/u">user{n}</a><form><div><p>{}</p></div></form></div>'
    dialog = f'<div role="dialog">{paragraphs(f"{COOKIES} {text}" for text in ENGLISH * 3)}</div>'
    check(site(f"<div>{each(post, POSTS)}</div>", "Outboard dies") + dialog, POSTS, [COOKIES])


def test_a_note_in_an_aside_of_the_article_stays():
    note = "Note: boats under six metres that are kept ashore in winter pay half of the new rate."
    parts = f"{paragraphs(ENGLISH[:2])}<aside><p>{note}</p></aside>{paragraphs(ENGLISH[2:])}"
    check(site(f"<article>{parts}</article>"), [*ENGLISH, note])


@pytest.mark.parametrize("body", ["\n".join(ENGLISH), paragraphs(ENGLISH)], ids=["text", "html"])
def test_a_body_that_is_only_in_json_ld_is_the_main_content(body):
    linked = json.dumps({"@type": "Article", "articleBody": body}).replace("</", "<\\/")
    script = f'<script type="application/ld+json">{linked}</script>'
    page = f"<!doctype html>{script}<nav>Home</nav><h1>Dues</h1><div id=app>Loading</div>"
    assert rb.plain_text(page, main_content=True) == "\n\n".join(["Dues", *ENGLISH])
    assert rb.plain_text(site(paragraphs(ENGLISH) + script)).count(ENGLISH[0]) == 1
