import random
import re
from collections import Counter
from pydoc_data.topics import topics

import pandas as pd
import pytest
import rubricate as rb
from helpers import PROSE

BODY = "The harbour dues rise in May. Boats pay harbour dues by length. Nobody objected."


@pytest.mark.parametrize(
    "junk",
    [
        "Page 1 of 12",
        "By Ada Okafor",
        "Posted on 3 March 2031",
        "Dear harbour users,",
        "On Monday, Ada Okafor wrote:",
        "Thank you for your mail.",
        "Sorry for the late reply.",
        "Home | Harbour | Dues | Contact",
        "Skip to main content",
        "Copyright 2031 Harbour Dues Ltd. All rights reserved.",
        'Licensed under the Apache License, Version 2.0 (the "License").',
        "dues = harbour.dues(boat);",
        "```\nharbour dues\n```",
        "| harbour | dues |\n|---|---|",
        "harbour    dues    length",
        "DUES=high harbour",
        "harbour --dues /etc/dues",
        ".. module:: harbour dues",
        "---\nlayout: harbour dues\n---",
        "Abstract",
        "1. Introduction",
    ],
)
@pytest.mark.parametrize("strategy", ["auto", "sentence", "phrase"])
def test_boilerplate_is_passed_over(junk, strategy):
    why = rb.explain_title(f"{junk}\n\n{BODY}", strategy)
    assert min(candidate.start for candidate in why.candidates) > len(junk)
    assert "harbour dues" in why.title.lower()


@pytest.mark.parametrize(
    "start",
    [
        "# Notice to mariners\n",
        "## Notice to mariners ##\n\n",
        "Notice to mariners\n==================\n",
        "==================\nNotice to mariners\n==================\n\n",
        "\ufeff\r\n\r\nNotice to mariners\r\n\r\n",
        ".. _notice:\n\nNotice to mariners\n******************\n",
        "---\nlayout: post\n---\n# Notice to mariners\n",
    ],
)
def test_headings(start):
    why = rb.explain_title(start + BODY, detect_heading=True)
    assert why.title == "Notice to mariners"
    assert why.rule in ("heading", "stated")


@pytest.mark.parametrize(
    "text",
    [
        "The council met on Monday and agreed that the harbour\ndues will rise. Dues are low.",
        "The council met on Monday and it heard a report from\nAda Okafor on dues. Dues are low.",
        "The council met on Monday to hear about the dues.\nThey will rise in May, as "
        "dues do each year.",
    ],
)
def test_a_wrapped_line_is_no_heading(text):
    assert rb.explain_title(text, detect_heading=True).rule != "heading"


@pytest.mark.parametrize(
    ("length", "title"), [(4, "Hi [...]"), (8, "Hi 👩‍👩‍👧[...]"), (10, "Hi 👩‍👩‍👧 [...]")]
)
def test_truncation_keeps_graphemes_whole(length, title):
    assert rb.title("Hi 👩‍👩‍👧 e\u0301tude", title_max_length=length) == title


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        (PROSE, "harbour dues"),
        ("Es regnete. Die Gebühren im Hafen steigen. Wer im Hafen liegt, zahlt Gebühren.", "hafen"),
        ("Il pleut. Les taxes du port augmentent en mai. Le port publie ses taxes.", "port"),
        ("Llueve. Las tasas del puerto suben en mayo. El puerto publica sus tasas.", "puerto"),
        ("Piove. Le tasse del porto salgono a maggio. Il porto pubblica le tasse.", "porto"),
        ("Chove. As taxas do porto sobem em maio. O porto publica as taxas.", "porto"),
        ("Het regent. De tarieven van de haven stijgen. De haven meldt de tarieven.", "haven"),
        ("Шёл дождь. Портовые сборы вырастут в мае. Портовые сборы платят все суда.", "сборы"),
        ("下雨了。港口费用五月上涨。所有船只都要支付港口费用。", "港口"),
        ("雨です。港湾の使用料が五月に上がります。港湾の使用料は船の長さで決まります。", "港湾"),
        ("बारिश हुई। बंदरगाह का शुल्क मई में बढ़ेगा। हर नाव बंदरगाह का शुल्क देती है।", "शुल्क"),
        ("أمطرت. ترتفع رسوم الميناء في مايو. تدفع السفن رسوم الميناء كل عام.", "الميناء"),
    ],
)
@pytest.mark.parametrize("strategy", ["auto", "sentence", "phrase"])
def test_each_language_finds_its_topic(text, topic, strategy):
    assert topic in rb.title(text, strategy).lower()


@pytest.mark.parametrize(
    "text", ["Dues rise.", "The harbour dues rise in May.", "Dues rise, and dues are dear."]
)
def test_a_short_sentence_is_its_own_title(text):
    assert rb.title(text) == text


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        (
            "In this paper we present a method for finding wrecks in sonar images.",
            "Method for finding wrecks in sonar images",
        ),
        (
            "Nous présentons une méthode de détection des épaves.",
            "Méthode de détection des épaves",
        ),
        (
            "The harbour board will raise the mooring dues, a spokesman for the board said.",
            "The harbour board will raise the mooring dues",
        ),
        (
            "TENBY - The harbour board will raise the mooring dues.",
            "The harbour board will raise the mooring dues",
        ),
        (
            "The harbour board will raise the mooring dues because the old quay is sinking.",
            "The harbour board will raise the mooring dues",
        ),
    ],
)
def test_auto_drops_what_leads_in_or_trails(sentence, title):
    # A headline may do without its article.
    assert rb.title(sentence, title_max_length=50) in (
        title,
        title.removeprefix("The ").capitalize(),
    )
    assert rb.title(sentence, "sentence", title_max_length=50) == sentence[:50] + "[...]"


def test_auto_cuts_only_where_nothing_whole_fits():
    assert rb.title("The harbour dues rise in May.", title_max_length=7) == "The har[...]"
    assert not any(title.endswith("[...]") for title in rb.title(list(topics.values())))


def test_a_lead_in_is_no_candidate():
    text = "The harbour checks verify that:\n\n- harbour dues are paid\n- harbour boats are moored"
    candidates = [candidate.text for candidate in rb.explain_title(text).candidates]
    assert "The harbour checks verify that:" not in candidates
    assert "harbour" in rb.title(text).lower()


@pytest.mark.parametrize(
    ("sentence", "fragment"),
    [
        ("Dues 43 cts vs 36 cts\n    Fees 7,209 vs 5,574", "Dues 43 cts"),
        ("The board will move its fishing boats to the quay.", "fishing boats to the quay"),
        ("The harbour board said its dues for boats were low.", "The harbour board said its dues"),
        ("The harbour board sells salt, tar and rope.", "harbour board sells salt"),
        ("The board marks the mooring buoys used by ferries.", "mooring buoys used"),
        ("We plan the dredging work in order to help ferries.", "dredging work in order"),
        ("They study the harbour dues with respect to ferries.", "harbour dues with respect"),
        ("The cargo is said to consist of salt and tar.", "consist of salt and tar"),
        ("We present an estimate and a plan for the quay.", "estimate and a plan for the quay"),
        (
            "Das Ankern im Hafen ist nur erlaubt, wenn es stürmt.",
            "Das Ankern im Hafen ist nur erlaubt",
        ),
        ("§ 4 des Gesetzes über die Häfen gilt auch hier.", "4 des Gesetzes"),
        ("Das gilt bei Schiffen der Stadt und ist bekannt.", "Schiffen der Stadt"),
        ("Der Rat zahlt dem Hafenamt Zuschüsse für Boote.", "Hafenamt Zuschüsse"),
        ("Es prüft das neue Hafenamt der Stadt jedes Boot.", "neue Hafenamt der Stadt"),
        ("Er zahlt 5 Prozent der Hafengebühr im Mai.", "Prozent der Hafengebühr"),
        ("Bei großen Schiffen, die ankern, gilt das nicht.", "Bei großen Schiffen"),
        ("We present a sonar kit and explain its use at sea.", "sonar kit and explain its use"),
        ("Pilots like not only calm seas but also storms.", "Pilots like not only calm seas"),
        ("The board knows the harbour dues are too low.", "The board knows the harbour dues"),
        ("Dues under subsection (1) rise in May each year.", "Dues under subsection"),
        ("They built the ‘Tenby quay’ for fishing boats.", "They built the ‘Tenby quay"),
        ("港湾局は、港の使用料を五月に改定します。", "港湾局は"),
        ("港湾局は、港の使用料を五月に改定します。", "港の使用料を五月に改定"),
    ],
)
@pytest.mark.parametrize("strategy", ["auto", "phrase"])
def test_a_fragment_is_no_candidate(sentence, fragment, strategy):
    why = rb.explain_title(f"{sentence}\n\n{sentence}", strategy, title_max_length=40)
    assert why.candidates
    assert fragment not in [candidate.text for candidate in why.candidates]


@pytest.mark.parametrize("strategy", ["auto", "phrase"])
def test_a_first_sentence_that_leads_in_does_not_stand(strategy):
    title = rb.title(
        "Every boat in the harbour needs these papers:\n\nInsurance\n\nLicence", strategy
    )
    assert "harbour" in title.lower()
    assert not title.endswith(":")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_subheadings_are_candidates_after_the_opening(line_end):
    opening = " ".join(f"Boat {number} pays its harbour dues." for number in range(20))
    later = [
        "Harbour dues in winter",
        "The board met at the quay in May and heard a long report about\nharbour dues for boats",
        "    Indented harbour dues",
        "```\n\nFenced harbour dues\n\n```",
        "Dues are low. Harbour dues",
        "Harbour dues in summer",
    ]
    text = "\n\n".join([opening, *later]).replace("\n", line_end)
    candidates = rb.explain_title(text, "sentence").candidates
    assert {own.text for own in candidates if own.start > len(opening)} == {later[0], later[-1]}


@pytest.mark.parametrize("strategy", ["auto", "sentence", "phrase"])
@pytest.mark.parametrize("name", ["Sheet1", "Tabelle2", "Feuil1"])
def test_a_table_without_a_name_is_titled_by_its_head(name, strategy):
    assert (
        rb.title(f"{name}\nBoat\tLength\tDues\n1\t12\t40\n2\t9\t30", strategy) == "Boat Length Dues"
    )


def test_a_title_does_not_span_two_cells():
    text = "Harbour dues for boats\tMooring fees for ferries\n\n" + BODY
    assert not any("\t" in own.text for own in rb.explain_title(text, "phrase").candidates)


@pytest.mark.parametrize("strategy", ["auto", "phrase"])
@pytest.mark.parametrize(
    ("sentence", "untruth"),
    [
        ("We have decided not to move the office to Bristol this year.", "move the office"),
        ("It is not true that the company is closing the Leeds factory.", "company is closing"),
        ("I don't think that the server caused the outage on Monday.", "server caused"),
        ("Nobody believes that the mayor stole the harbour fund.", "mayor stole"),
        ("The board denies that the quay is sinking into the mud.", "quay is sinking"),
        ("The auditors found no evidence of fraud at the harbour.", "evidence of fraud"),
        ("If it rains on Saturday, the match will be cancelled.", "match will be cancelled"),
    ],
)
def test_nothing_is_lifted_from_under_a_negation_or_a_condition(sentence, untruth, strategy):
    why = rb.explain_title(f"{sentence} {BODY * 6}", strategy)
    starts = [own.text.lower().removeprefix("the ") for own in why.candidates]
    assert any(own.start == 0 for own in why.candidates)
    assert not any(start.startswith(untruth) for start in starts)


@pytest.mark.parametrize("strategy", ["auto", "sentence", "phrase"])
def test_a_short_list_is_titled_by_its_caption(strategy):
    assert rb.title("Packing list\n- socks\n- tent\n- tent pegs", strategy) == "Packing list"


@pytest.mark.parametrize("strategy", ["auto", "sentence", "phrase"])
def test_a_title_line_wins_without_detect_heading(strategy):
    line = "Harbour Dues Rise In May"
    body = (
        "The council raised the harbour dues by a tenth. Small boats pay the old dues until June."
    )
    assert rb.title(f"{line}\n\n{body}", strategy) == line


@pytest.mark.parametrize("strategy", ["auto", "phrase"])
def test_a_first_line_that_a_list_finishes_does_not_stand(strategy):
    text = "Die Erlaubnis zum Ankern ist zu versagen, wenn\n\n1. Sturm droht,\n\n2. Eis treibt."
    assert not rb.title(text, strategy).endswith("wenn")


def test_thanks_to_is_no_courtesy():
    sentence = "Thanks to the new quay, trade has grown."
    assert rb.title(f"{sentence} Nobody objected.") == sentence


def test_phrase_shortens_a_first_sentence_that_would_be_cut():
    sentence = "The harbour board will raise mooring dues because an old quay is sinking."
    assert rb.title(sentence, "phrase") == sentence
    assert rb.title(sentence, "phrase", title_max_length=50).lower() in sentence.lower()


def test_phrases_are_whole():
    for text in topics.values():
        why = rb.explain_title(text, "phrase")
        if why.title.endswith(".") or text.startswith(why.title + "\n"):
            continue  # A sentence stood, so the candidates are sentences.
        for phrase in why.candidates[:5]:
            assert phrase.text.split()[-1] not in ("the", "of", "and", "a", "to", "in", "is")
            assert phrase.text.count("(") == phrase.text.count(")")


def test_a_phrase_gets_a_capital_unless_it_is_an_identifier():
    text = "We describe the {0} module. Users import the {0} module. It is the {0} module."
    assert rb.title(text.format("harbour"), "phrase") == "Harbour module"
    assert rb.title(text.format("os.path"), "phrase") == "os.path module"


def norconex(text):
    sentences = [s for s in rb.sentences(text) if re.search(r"\w", s)]
    counts = Counter(re.findall(r"\w{4,}", text))

    def weight(sentence):
        terms = re.findall(r"\w{4,}", sentence)
        return (500 - len(sentence)) * sum(counts[term] for term in terms if counts[term] >= 3)

    best = max(sentences, key=weight, default=None)
    return best if best is None or weight(best) > 0 else sentences[0]


def test_frequency_agrees_with_the_formula():
    rng = random.Random(1)
    words = [
        "tar",
        "salt",
        "Salt",
        "été",
        "était",
        "keel_2",
        "x" * 17,
        "y" * 200,
        "дома",
        "end. The",
    ]
    for _ in range(1000):
        text = " ".join(rng.choices(words, k=rng.randrange(25)))
        assert rb.title(text, "frequency", title_max_length=-1) == norconex(text)


@pytest.mark.parametrize("strategy", ["auto", "sentence", "phrase", "frequency"])
def test_same_titles_on_any_thread_count_and_line_end(strategy):
    texts = list(topics.values())
    one_by_one = [rb.explain_title(text, strategy).title for text in texts]
    for threads in (1, 3):
        rb.set_threads(threads)
        assert rb.title(texts, strategy) == one_by_one
    assert rb.title([text.replace("\n", "\r\n") for text in texts], strategy) == one_by_one


def test_explanation():
    why = rb.explain_title(PROSE)
    frame = why.to_frame()
    assert frame.weight.is_monotonic_decreasing
    assert frame[frame.chosen].text.tolist() == [why.title]
    assert [PROSE[start:end] for start, end in zip(frame.start, frame.end, strict=True)] == list(
        frame.text
    )
    assert set(frame.terms[0][:2]) == {"harbour", "dues"}
    assert rb.explain_title("Rain fell. Roads are clear.").rule == "fallback"
    assert rb.explain_title("...").title is None


def test_scores():
    scores = rb.score_titles(
        pd.Series(["港口 Dues[...]", None, "x"], list("abc")), ["DUES 港", "y", None]
    )
    assert scores.dropna().to_dict() == {"a": 80, "b": 0}
    with pytest.raises(rb.RubricateError, match="2 generated titles and 1 true"):
        rb.score_titles(["a", "b"], ["a"])


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_front_matter_is_skipped_with_any_line_end(line_end):
    text = "---\nlayout: post\n---\n\nNotice to mariners\n\nThe quay is closed."
    assert rb.title(text.replace("\n", line_end), detect_heading=True) == "Notice to mariners"


@pytest.mark.parametrize("strategy", ["auto", "sentence", "phrase"])
@pytest.mark.parametrize("head", ["Length\tBeam\tDraught", "length\tbeam\tdraught"])
def test_a_long_table_of_figures_is_titled_by_its_head(head, strategy):
    rows = "".join(f"\n{10 + boat}\t{boat % 7}\t{boat % 3}" for boat in range(60))
    assert rb.title(f"Sheet1\n{head}{rows}", strategy) == head.replace("\t", " ")


def test_a_row_with_long_cells_does_not_beat_the_head_of_its_table():
    rows = "\n1\t12\t40\n2\tlaid up at the north quay for the whole winter\t30"
    assert rb.title("Boat\tLength\tDues" + rows) == "Boat Length Dues"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markdown_is_recognised_with_any_line_end(line_end):
    why = rb.explain_title("# Dues \n\nThey rise in May.".replace("\n", line_end))
    assert (why.title, why.source) == ("Dues", "heading")
