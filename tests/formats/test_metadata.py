"""When a document was published, who wrote it, and in which language."""

import datetime
import io

import docx
import pytest
import rubricate as rb

PROSE = (
    "The harbour board has decided that visiting boats will pay a tenth more from next summer, "
    "and that the money will go towards dredging the north channel before the storms of winter."
)
GERMAN = (
    "Die Hafengebühren steigen im Mai, weil die nördliche Fahrrinne vertieft werden muss. Der "
    "Vorstand hat das am Montag nach einer langen Sitzung beschlossen, und die Fischer murren."
)


def field(content, name, reference=None):
    return rb.Parse()(rb.Document(content, reference=reference)).metadata.get(name, [None])[0]


def article(byline="", head="", prose=PROSE, after=""):
    body = f"<article><h1>Dues rise</h1>{byline}<p>{prose}</p><p>{prose}</p>{after}</article>"
    return f"<!doctype html>{head}<title>Dues rise</title>{body}<footer>3 June 2031</footer>"


def word_file(**properties):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(PROSE)
    for name, value in properties.items():
        setattr(document.core_properties, name, value)
    document.save(file)
    return file.getvalue()


DATED = {
    "meta": article(head='<meta property="article:published_time" content="2021-05-03T23:30-08">'),
    "linked": article(
        head='<script type="application/ld+json">{"datePublished":"2021-05-03"}</script>'
    ),
    "byline": article('<p class="byline">By Ada Quill, 3 May 2021</p>'),
    "slashes": article("<p>05/03/2021</p>", '<html lang="en-US">'),
    "time": article('<time datetime="2021-05-03">Monday</time>'),
    "signed": article(after='<p>Posted <time datetime="2021-05-03">on Monday</time></p>'),
    "address": article(head='<link rel="canonical" href="https://example.org/2021/05/03/dues">'),
    "mail": b"From: a@example.org\nDate: Mon, 03 May 2021 08:30:00 +0000\nSubject: Dues\n\nUp.",
    "docx": word_file(created=datetime.datetime(2021, 5, 3, 8, 30)),
    "markdown": f"---\ntitle: Dues\ndate: 2021-05-03\n---\n\n{PROSE}\n",
}
UNDATED = {
    "sentence": article("<p>The quay was built on 3 May 1921.</p>"),
    "changed": article(head='<meta property="article:modified_time" content="2021-05-03">'),
    "either order": article("<p>05/03/2021</p>"),
    "member": article('<div class="profile"><p>Joined 3 May 2021</p></div>'),
    "template": word_file(),
}


@pytest.mark.parametrize("name", DATED)
def test_the_day_of_publication(name):
    assert field(DATED[name], "dc:date") == "2021-05-03"


def test_a_page_has_the_day_in_its_reference():
    assert field(article(), "dc:date", "https://example.org/20210503/dues.html") == "2021-05-03"


@pytest.mark.parametrize("name", UNDATED)
def test_no_day_is_guessed(name):
    assert field(UNDATED[name], "dc:date") is None


@pytest.mark.parametrize(
    "content",
    [
        article('<p class="byline">By <a rel="author" href="/ada">Ada Quill</a></p>'),
        article("<p>Posted on 3 May 2021 by Ada Quill in Harbour</p>"),
        article("<p>Reviewed by Omar Reed</p><p>Written by</p><p>Ada Quill</p>"),
        article("<p>Von Ada Quill | 3. Mai 2021</p>", '<meta name="author" content="admin">'),
        article(after=f'<p>{PROSE * 3}</p><p><span class="author">Ada Quill</span></p>'),
        "---\nauthor: Ada Quill\n---\n\nThey rise.\n",
        "---\nauthors:\n  - name: Ada Quill\n    url: /ada\n---\n\nThey rise.\n",
        '+++\nauthors = ["Ada Quill"]\n+++\n\nThey rise.\n',
    ],
)
def test_the_author(content):
    assert field(content, "dc:creator") == "Ada Quill"


@pytest.mark.parametrize(
    "content",
    [
        word_file(),
        word_file(author="Administrator"),
        article(
            head='<meta name="author" content="Quay"><meta property="og:site_name" content="Quay">'
        ),
        article("<p>By the way, they rise.</p>"),
    ],
    ids=["program", "account", "site", "sentence"],
)
def test_what_is_no_author(content):
    assert field(content, "dc:creator") is None


@pytest.mark.parametrize(
    ("content", "language"),
    [
        (PROSE, "en"),
        (GERMAN[:84], "de"),
        (f"# Dues\n\n```\nif this and that or the other\n```\n\n{GERMAN}", "de"),
        ("町議会は月曜日、港の使用料を一割引き上げることを決めた。", "ja"),
        ("40 12 7", None),
        ("Thanks a lot", None),
        (article(head='<html lang="en-GB">'), "en-GB"),
        (article(head='<html lang="en-US">', prose=GERMAN), "de"),
        (article(head='<html lang="lb">', prose=GERMAN), "lb"),
    ],
)
def test_the_language(content, language):
    assert field(content, "dc:language") == language


@pytest.mark.parametrize("form", ["{}\n\n", "<p>{}</p>"])
def test_a_long_document_is_not_in_the_language_of_its_licence(form):
    licence = (
        "You may copy this guide and pass it on, as long as you keep this notice with it. " * 6
    )
    prose = (
        "Die Hafengebühren steigen im Mai, weil die Fahrrinne in diesem Jahr vertieft werden muss."
    )
    content = "".join(map(form.format, [licence, licence, *[prose] * 400]))
    assert field(content, "dc:language") == "de"
