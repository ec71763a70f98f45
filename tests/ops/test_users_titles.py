"""Titles of tickets, posts and talk."""

import pytest
import rubricate as rb


def test_a_comment_of_an_issue_template_is_no_title():
    body = (
        "<!--\n  Please give a clear description of what the bug is. Include\n"
        "  screenshots if needed. Please test using the latest version of the relevant\n"
        "  Tiller packages to make sure your issue has not already been fixed.\n-->\n\n"
        "Tiller version: 4.2\n\n## Steps To Reproduce\n\n1. Open the tide chart.\n\n"
        "## The current behavior\n\nThe chart stays blank.\n"
    )
    assert "please" not in rb.title(body).lower()


def test_the_end_of_a_comment_is_not_in_a_title():
    body = "**Describe the solution you'd like**\n<!-- Say it. -->\nSort berths by length.\n"
    assert rb.title(body) == "Sort berths by length."


@pytest.mark.parametrize(
    "body",
    [
        "![Image](https://example.org/a/4d930f3a)\n",
        "[Tide_chart.fit().pdf](https://example.org/files/1/Tide_chart.pdf)\n",
    ],
    ids=["picture", "link"],
)
def test_a_markdown_link_is_not_left_raw(body):
    assert "](" not in (rb.title(body) or "")


def test_a_label_of_a_form_is_no_title():
    body = (
        "### Issue type\n\nBug\n\n### Tiller version\n\n2.8.0\n\n### Custom code\n\nNo\n\n"
        "### Python version\n\n_No response_\n\n### Current behaviour\n\n"
        "The tide chart stays blank when Tiller starts offline.\n"
    )
    assert "chart" in rb.title(body)


def test_a_question_of_a_form_is_no_title():
    body = (
        "**Do you want to request a *feature* or report a *bug*?**\n\nBug\n\n"
        "**What is the current behavior?**\n\nThe tide chart stays blank when it has no data.\n"
    )
    assert "chart" in rb.title(body)


def test_a_title_has_single_spaces():
    assert "  " not in rb.title("The harbour dues rise  in May.")


def test_a_greeting_on_the_same_line_is_left_out():
    assert not rb.title(
        "Hi Ann,  The fuel berth is closed on Friday.\nUse the north berth.\n"
    ).startswith("Hi")


def test_a_speakers_label_is_no_part_of_a_title():
    title = rb.title(
        "Speaker 1: I lost my credit card at the hotel.\nSpeaker 2: We will block the card.\n"
        "Speaker 1: Thanks.\nSpeaker 2: Anything else?\nSpeaker 1: No."
    )
    assert "card" in title
    assert "Speaker" not in title


def test_a_title_is_no_bare_name_and_does_not_turn_the_meaning():
    title = rb.title(
        "Ada Quill has had the chance to mend the problems facing Tenby and has failed, Tom Reed "
        'has said.\n\n"After eight years of talk, she has lost her chance," the opposition leader '
        "said in his spring message. Mr Reed also warned that the town faces a choice. His party "
        "would back the fishing fleet, he said. Ms Quill said Tenby was doing well."
    )
    assert len(title.split()) > 3
    assert "has had the chance" not in title or "failed" in title


SAID = "The bilge pump stops after a minute."


@pytest.mark.parametrize(
    "text",
    [
        f"{{code:java}}\nThe pump class holds the pump state\n{{code}}\n{SAID}",
        f"2031-05-03 10:32:07,120 ERROR the pump is lost\n\tat pump.Main(Main.java:7)\n{SAID}",
        f"- [x] I have searched the pump tickets for my pump\n\n{SAID}",
        f"On Monday, Ann wrote:\n> Is the pump of the old boat a good pump?\n\n{SAID}",
        f"{SAID}\n-- \nPump and Pump Repair, the pump people",
        f"[10:32] ann: hi\n[10:33] tom: {SAID}\n[10:34] ann: ok",
        f"<ann> hi\n<tom> {SAID}\n<ann> ok",
        f"Browser: Pump 2\n\nSteps to reproduce:\nStart the pump.\n\nActual results:\n{SAID}\n\n"
        "Expected results:\nThe pump runs and the pump is quiet.",
        "The {{bilge}} pump stops after a {color:red}minute{color}.",
    ],
    ids=["code", "trace", "checklist", "reply", "signature", "times", "chat", "form", "jira"],
)
def test_the_title_is_what_the_person_says(text):
    why = rb.explain_title(text)
    assert why.title == SAID
    assert text[slice(*why.span)].startswith("The")


def test_a_text_that_is_all_asides_still_has_a_title():
    assert rb.title("> The bilge pump stops.") == "> The bilge pump stops."


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("head", "comma"), [("WEBVTT\n\n", "."), ("", ",")])
def test_subtitles_give_what_is_said(head, comma, line_end):
    cues = (
        f"{head}1\n00:00:01{comma}000 --> 00:00:04{comma}000\n"
        "The gauge reports the <i>height</i>\n\n"
        f"2\n00:00:04{comma}000 --> 00:00:07{comma}000\nof the water.\n"
    ).replace("\n", line_end)
    assert (
        rb.plain_text(cues.encode())
        == rb.title(cues)
        == "The gauge reports the height of the water."
    )
