"""`Parse(norconex_fields=True)`."""

import json

import pandas as pd
import pyarrow as pa
import rubricate as rb
from pdf_builders import pdf

PARSE = rb.Parse(norconex_fields=True)
PAGE = """<html><head><title>Ferry times</title><meta name="title" content="Ferries">
<meta name="description" content=" Boats &amp; tides"><meta name="Description" content="Upper">
<meta name="keywords" content="ferry, island"><meta property="og:title" content="Ferries">
<meta http-equiv="refresh" content="9"><meta name="topic" content="sea"><meta name="bare">
<meta name="topic" content="sky"><meta name="topic" content="sea">
<script>write('<meta name="script" content="x">')</script><!-- <meta name="old" content="x"> -->
</head><body><p>The boats leave every hour.</p>"""


def test_a_page_gives_its_title_and_meta_names():
    found = PARSE(rb.Document(PAGE)).metadata
    assert found == rb.Parse()(rb.Document(PAGE)).metadata | {
        "title": ["Ferry times"],
        "description": [" Boats & tides"],
        "Description": ["Upper"],
        "keywords": ["ferry, island"],
        "og:title": ["Ferries"],
        "refresh": ["9"],
        "topic": ["sea", "sky"],
    }


def test_values_follow_those_that_are_there_and_are_not_repeated():
    given = {"title": ["Given"], "dc:title": ["Given"], "topic": ["sky", "land"]}
    found = PARSE(rb.Document(PAGE, metadata=given)).metadata
    assert found["title"] == found["dc:title"] == ["Given", "Ferry times"]
    assert found["topic"] == ["sky", "land", "sea"]


def test_a_pdf_gives_its_information():
    info = "/Title(Yearly report)/Author(Omar)/Subject(Finances)/Keywords(dues, budget)"
    found = PARSE(rb.Document(pdf([], info=info))).metadata
    assert found["title"] == found["dc:title"] == ["Yearly report"]
    assert found["Author"] == found["dc:creator"] == ["Omar"]
    assert (found["Keywords"], found["subject"]) == (["dues, budget"], ["Finances"])
    assert not found.keys() & {"author", "keywords", "description"}


def test_the_pages_own_title_wins_and_its_column_is_of_strings():
    steps = [PARSE, rb.TitleGenerator(to_field="title", on_set="optional", strategy="sentence")]
    frame = pd.DataFrame({"content": [PAGE, "<p>The dues rise in May.</p>"]})
    found = frame.rb.enrich(steps)
    assert found["title"].tolist() == ["Ferry times", "The dues rise in May."]
    assert json.loads(found["rubricate.other_fields"][0])["topic"] == ["sea", "sky"]


def test_the_columns_do_not_depend_on_the_pages():
    names = ["content", "reference", "n", "dc:creator", "document.reference", "rubricate.error"]
    odd = "<html>" + "".join(f'<meta name="{name}" content="x">' for name in names) + "<p>Text"
    tables = [
        pa.table({"reference": ["a", "b"], "content": [page, "Plain."], "n": [1, 2]})
        for page in (PAGE, odd, "Plain.")
    ]
    found = [rb.enrich(table, PARSE) for table in tables]
    assert found[0].schema == found[1].schema == found[2].schema
    assert {"title", "description", "keywords"} < set(found[0].column_names)
    row = found[1].to_pylist()[0]
    assert (row["reference"], row["n"], row["dc:creator"]) == ("a", 1, "x")
    assert not PARSE(rb.Document(odd)).metadata.keys() & {"document.reference", "rubricate.error"}


def test_it_reads_back_from_every_format():
    pipeline = rb.Pipeline([PARSE])
    for format in ("yaml", "json", "xml"):
        assert rb.Pipeline.from_string(pipeline.to_string(format)) == pipeline


def test_a_meta_name_that_a_later_step_sets_keeps_its_column():
    steps = [PARSE, rb.Constant("topic", "land", on_set="replace")]
    assert pd.DataFrame({"content": [PAGE]}).rb.enrich(steps)["topic"].tolist() == ["land"]
