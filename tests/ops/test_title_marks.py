"""A generated title has no inline marks of Markdown or reStructuredText."""

import pytest
import rubricate as rb

STRATEGIES = ["auto", "sentence", "phrase", "frequency"]
TEXT = "The {} rise in May for all boats. Boats pay harbour dues by length. Nobody objected."


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    "marked",
    [
        "*harbour dues*",
        "**harbour** _dues_",
        "`harbour dues`",
        "``harbour`` dues",
        "[harbour dues](https://example.org/harbour_dues_2031)",
        "**[harbour](a.md)** dues",
        "[harbour dues](..)",
        "__harbour dues__",
        '[harbour dues](https://example.org/Dues_(harbour) "Dues")',
        ":term:`harbour dues`",
        "`harbour dues <https://example.org/dues>`_",
    ],
)
def test_marks_do_not_change_a_title(marked, strategy):
    assert rb.title(f"The {marked} rise.", strategy) == "The harbour dues rise."
    if strategy != "frequency":
        plain = rb.title(TEXT.format("harbour dues"), strategy)
        assert rb.title(TEXT.format(marked), strategy).lower() == plain.lower()


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("link", ["[harbour dues][1]", "[harbour dues][]", "[harbour\ndues]"])
def test_a_link_with_a_defined_label_has_no_marks(link, strategy):
    text = f"The {link} rise. " * 3 + "\n\n[1]: https://example.org/\n[Harbour Dues]: a.md\n"
    title = rb.title("The harbour dues rise. " * 3, strategy)
    assert rb.title(text, strategy) == title


@pytest.mark.parametrize(
    "sentence",
    [
        "Dues rise as [1] shows.",
        "Read [Bug][Core] first.",
        "We asked [Ada] twice.",
        "We asked [Bob] twice.",
        "The [dues](missing) rise.",
    ],
)
def test_brackets_that_are_no_link_stay(sentence):
    rest = "\n\n[1]: https://example.org/dues\n[Ada]: 3.5 percent.\n[Bob]: Yes.\n[dues]: a.md\n"
    assert rb.title(sentence + rest, "sentence") == sentence


def test_a_label_may_be_defined_on_the_first_line():
    text = '[dues]: dues.md "Dues"\n\n' + "The harbour [dues] rise in May. " * 3
    assert rb.title(text, "sentence") == "The harbour dues rise in May."


def test_code_gets_no_capital():
    text = "We describe the `harbour` module. Users import the `harbour` module."
    assert rb.title(text, "phrase") == "harbour module"


@pytest.mark.parametrize(
    "sentence",
    [
        "Pass *args and **kwargs on.",
        "Call __init__ on boat_dues_total first.",
        "Dues are 2 * length * beam.",
        "Dues are 2*length*beam.",
        "We call it `harbour dues' here.",
        "See note [1] (below) on dues.",
        "Compute (a+b)*c*(d+e) first.",
        "Open /tmp/_build_/x now.",
        "Remove the files *test*.py today.",
        "Dial *123*# for your balance.",
        "Mail _john_@example.org today.",
        "The `90s came and Bob`s boat sank.",
        "See [PATCH](v2) for the dues.",
    ],
)
def test_signs_that_are_no_marks_stay(sentence):
    assert rb.title(sentence, "sentence") == sentence


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("Run `git clone <url>` to start.", "Run git clone <url> to start."),
        ("Dues are **$5** a day.", "Dues are $5 a day."),
        ("这是**重要**的通知。", "这是重要的通知。"),
        ("详见[文档](a.md)说明。", "详见文档说明。"),
    ],
)
def test_only_the_marks_go(sentence, title):
    assert rb.title(sentence, "sentence") == title


def test_a_heading_has_no_marks():
    text = "**Notice to mariners**\n\n" + TEXT.format("dues")
    assert rb.title(text, detect_heading=True) == "Notice to mariners"


def test_offsets_count_the_marks():
    text = "**Harbour dues** rise in [May](a.md).\r\nNobody objected."
    why = rb.explain_title(text)
    assert why.title == "Harbour dues rise in May."
    assert text[slice(*why.span)] == "**Harbour dues** rise in [May](a.md)."


def test_a_row_of_links_is_still_navigation():
    text = "[Home](a.md) | [Harbour dues](b.md)\n\n" + TEXT.format("harbour dues")
    assert min(own.start for own in rb.explain_title(text).candidates) > text.index("\n")
