"""Confidence, a fallback of the user's own, and the review."""

from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb

CLEAR = "<title>Dues rise in May | Quay News</title><h1>Dues rise in May</h1><p>Boats pay more."
VAGUE = "Yes. It is as you said. We will see about that."


def titles(texts, **options):
    step = rb.TitleGenerator(to_field="title", source_to_field="source", **options)
    return pd.DataFrame({"content": texts}).rb.enrich(step)


def test_confidence_is_a_number_on_one_scale():
    clear, vague = titles([CLEAR, VAGUE], confidence_to_field="sure").sure
    assert 0 <= vague < 0.5 < clear <= 1


def test_below_the_least_confidence_there_is_no_title():
    assert titles([CLEAR, VAGUE], min_confidence=0.5).title.isna().tolist() == [False, True]


def test_only_the_doubtful_texts_go_to_the_fallback():
    asked = []

    def model(texts):
        asked.extend(texts)
        return ["A short reply"] * len(texts)

    frame = titles([CLEAR, VAGUE], min_confidence=0.5, fallback=model)
    assert asked == [VAGUE]
    assert frame.title.tolist() == ["Dues rise in May", "A short reply"]
    assert frame.source[1] == "fallback"


@pytest.mark.parametrize("strategy", ["auto", "sentence", "phrase", "frequency"])
def test_the_explanation_a_document_and_a_table_agree(strategy):
    texts = [CLEAR, VAGUE, "The harbour dues rise in May. Boats pay harbour dues by length."]
    step = rb.TitleGenerator(confidence_to_field="sure", strategy=strategy)
    alone = [float(step(rb.Document(text)).metadata["sure"][0]) for text in texts]
    frame = titles(texts, confidence_to_field="sure", strategy=strategy)
    assert frame.sure.tolist() == alone == [rb.explain_title(t, strategy).confidence for t in texts]
    assert frame.title.tolist() == rb.title(texts, strategy)


def test_a_column_of_confidences_is_one_of_numbers_even_if_it_is_empty():
    assert titles(["", "..."], confidence_to_field="sure").sure.dtype == float


def test_a_fallback_that_raises_fails_only_its_rows():
    def model(texts):
        return [{VAGUE: "A reply", "Yes.": None}[text] for text in texts]

    frame = pd.DataFrame({"content": [VAGUE, "No.", "Yes.", CLEAR]})
    found = frame.rb.enrich(rb.TitleGenerator(to_field="title", fallback=model), on_error="record")
    assert found.title.fillna("").tolist() == ["A reply", "", "", "Dues rise in May"]
    assert found["rubricate.error"].notna().tolist() == [False, True, False, False]


def test_a_run_knows_a_fallback_by_its_code_or_its_version():
    Path("a.txt").write_text(VAGUE)
    for out, version in [("one", None), ("two", "1")]:
        rb.TitleGenerator(fallback=lambda texts: texts, version=version).run("a.txt", out)
    assert rb.TitleGenerator(fallback=sorted, version="1").run("a.txt", "two").already_done
    with pytest.raises(rb.RubricateError, match="version="):
        rb.TitleGenerator(fallback=lambda texts: texts[:]).run("a.txt", "one")


def test_a_review_puts_the_doubtful_first_and_points_out_shared_titles():
    frame = titles([CLEAR, "Yes <b>.", CLEAR, None, CLEAR, VAGUE]).set_axis(list("abcdef"))
    frame.loc["f", "title"] = "Mended by hand"
    review = frame.rb.review(2)
    assert review.to_frame().index.tolist() == list("dbacef")
    assert review.to_frame().shared.tolist() == [0, 1, 3, 3, 3, 1]
    assert "3 rows share: Dues rise in May" in repr(review)
    assert "Yes <bdi>&lt;b&gt;</bdi>." in review._repr_html_()
