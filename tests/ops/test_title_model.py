"""Learning from a collection."""

import json
import pickle
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from click.testing import CliRunner
from helpers import ROOT, write
from rubricate.cli import main

ENGINES = ["outboard", "winch", "pump", "radio", "heater", "plotter", "anchor light", "windlass"]
TICKETS = [
    "Thank you for writing to the Quayside help desk about your Quayside product.\n\n"
    f"The {engine} on berth {berth} stops after a minute."
    for engine in ENGINES
    for berth in range(30)
]
STORED = ROOT / "tests/stored/title-model-format-1.json"


@pytest.fixture
def model():
    return rb.TitleModel.learn(TICKETS[:200])


def test_lines_that_recur_are_learnt_without_titles(model):
    model.save("tickets.model")
    for each in (model, rb.TitleModel.load("tickets.model"), pickle.loads(pickle.dumps(model))):
        assert all("windlass" in title for title in rb.title(TICKETS[-10:], model=each))
    assert "quayside" not in Path("tickets.model").read_text().lower()


def test_a_headline_that_recurs_is_passed_over():
    pages = [f"<h1>Quayside help desk</h1><p>Berth {n} has no power.</p>" for n in range(9)]
    model = rb.TitleModel.learn(pages)
    assert rb.title(pages[2]) == "Quayside help desk"
    assert rb.title(pages[2], model=model) == "Berth 2 has no power."
    assert rb.explain_title(pages[2], model=model).title == "Berth 2 has no power."


def test_files_are_read_by_their_names_as_they_are_for_a_title():
    line = "Thank you for writing to the Quayside help desk about your Quayside product."
    texts = [f"<a><b>{line}</b><c>Berth {n} has no power.</c></a>" for n in range(9)]
    paths = [Path(write(f"{n}.xml", text)) for n, text in enumerate(texts)]
    assert rb.title(paths[3], model=rb.TitleModel.learn(paths)) == "Berth 3 has no power."


def test_copies_of_one_document_make_no_line_recur():
    assert "0 recurring" in repr(rb.TitleModel.learn(["Berth 2 has no power."] * 50))


def reports(numbers):
    return [
        f"The north quay {n} reopened after the storm. The pump {n} needs a new seal. "
        f"Boats can use the north quay {n} again."
        for n in numbers
    ]


def learnt_from_titles():
    titles = [f"Pump {n} needs a new seal" if n % 9 else None for n in range(200)]
    return rb.TitleModel.learn(pd.Series(reports(range(200))), pd.Series(titles))


@pytest.mark.parametrize("make", [learnt_from_titles, lambda: rb.TitleModel.load(STORED)])
def test_titles_teach_what_matters(make):
    [text] = reports([900])
    assert "quay" in rb.title(text)
    assert "seal" in rb.title(text, model=make())


def test_the_same_collection_gives_the_same_model():
    assert learnt_from_titles() == learnt_from_titles()


def test_it_works_in_files_runs_and_the_command_line(model):
    pipeline = rb.Pipeline([rb.TitleGenerator(to_field="title", model=model)])
    with pytest.raises(rb.RubricateError, match=r"model\.save"):
        pipeline.to_string()
    model.save("tickets.model")
    for format in ("yaml", "json", "xml"):
        assert rb.Pipeline.from_string(pipeline.to_string(format)) == pipeline
    pipeline.run(write("a.txt", TICKETS[-1]), "out")
    printed = CliRunner().invoke(main, ["title", "--model", "tickets.model", "a.txt"]).output
    assert "windlass" in printed
    assert pd.read_parquet("out").title.tolist() == [printed.strip()]
    rb.TitleModel.learn(TICKETS[:2]).save("tickets.model")
    with pytest.raises(rb.RubricateError, match="model"):
        rb.TitleGenerator(to_field="title", model="tickets.model").run("a.txt", "out")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("{", "no title model"),
        (json.dumps({"rubricate_title_model": 2}), "newer"),
        (None, "be read"),
    ],
)
def test_a_bad_file_is_named(data, cause):
    with pytest.raises(rb.RubricateError, match=f"a.model.*{cause}"):
        rb.TitleModel.load("a.model" if data is None else write("a.model", data))


@pytest.mark.parametrize(("texts", "titles"), [("Fog.", None), ([], None), (["Fog."], ["a", "b"])])
def test_a_wrong_collection_is_refused(texts, titles):
    with pytest.raises(rb.RubricateError, match="give"):
        rb.TitleModel.learn(texts, titles)
