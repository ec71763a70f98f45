"""In a table, a step without `on_set` replaces its column, as `assign` does."""

import io
import random
import re
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import rubricate as rb
from helpers import write
from pandas.testing import assert_frame_equal

TITLE = rb.TitleGenerator(to_field="title")
SHORT = rb.TitleGenerator(to_field="title", title_max_length=4)
TEXTS = ["Dues rise in May.", "Tides turn at noon."]


def cells(column):
    return [item if isinstance(item, str | list) else None for item in column]


def through_parquet(frame):
    frame.to_parquet("frame.parquet")
    return pd.read_parquet("frame.parquet")


@pytest.mark.parametrize("keep", [lambda frame: frame, through_parquet])
def test_a_pipeline_that_reads_none_of_its_targets_gives_the_same_frame_twice(keep):
    rng = random.Random(1)

    def step(depth=0):
        field, test = rng.choice(["a", "b", "mine"]), rb.TextCondition("kind", rng.choice("xy"))
        choices = [
            lambda: rb.TitleGenerator(to_field=field),
            lambda: rb.TextBetween("[", "]", to_field=field, first=rng.random() < 0.5),
            lambda: rb.TextBetween("[", "]", to_field=field, restrict_to=test),
            lambda: rb.Parse(),
            lambda: rb.If(test, step(1), step(1)),
        ]
        return rng.choice(choices[: len(choices) - depth])()

    for _ in range(60):
        pipeline = rb.Pipeline([step() for _ in range(3)])
        frame = pd.DataFrame(
            {
                "content": rng.choices(["", "[x] [y]", "<title>T</title><p>[z] w</p>"], k=5),
                "kind": rng.choices("xy", k=5),
                "mine": ["Mine", None, "Mine", "Other", None],
            }
        )
        once = frame.rb.enrich(pipeline)
        assert_frame_equal(keep(once).rb.enrich(pipeline), once, obj=repr(pipeline))


@pytest.mark.parametrize(
    "then",
    [
        lambda frame: frame.merge(pd.DataFrame({"id": [1, 2], "team": ["a", "b"]})),
        lambda frame: frame.join(pd.DataFrame({"team": ["a", "b"]})),
        lambda frame: pd.concat([frame[:1], pd.DataFrame({"id": [2], "content": TEXTS[1:]})]),
        lambda frame: pd.read_csv(io.StringIO(frame.to_csv(index=False))),
        lambda frame: frame.assign(title=frame.title.str.rstrip(".")),
        lambda frame: frame.assign(title=[object(), {"a": 1}]),
        pl.from_pandas,
    ],
    ids=["merge", "join", "concat", "csv", "edited", "objects", "polars"],
)
def test_enriching_again_gives_each_title_once(then):
    steps = [rb.Parse(), TITLE]
    once = pd.DataFrame({"id": [1, 2], "content": TEXTS}).rb.enrich(steps)
    assert once.attrs == {}
    again = rb.enrich(then(once), steps)
    assert again["title"].to_list() == TEXTS
    assert list(again.columns) == list(then(once).columns)


def test_a_run_over_an_output_gives_each_title_once():
    write("site/a.txt", TEXTS[0])
    pipeline = rb.Pipeline([rb.Parse(), TITLE])
    pipeline.run("site", to="first")
    pipeline.run("first", to="second")
    assert_frame_equal(pd.read_parquet("second"), pd.read_parquet("first"))


def test_the_column_is_replaced_in_the_copy_alone():
    frame = pd.DataFrame({"content": TEXTS, "title": ["Mine", None], "text": "Own"})
    enriched = frame.rb.enrich([rb.Parse(), TITLE])
    assert enriched.title.tolist() == enriched.text.tolist() == TEXTS
    assert (frame.title[0], frame.text[0]) == ("Mine", "Own")


def test_a_content_column_called_text_stays():
    enriched = pd.DataFrame({"text": ["<p>Dues"]}).rb.enrich(rb.Parse(), content="text")
    assert (enriched.text[0], enriched.text_parsed[0]) == ("<p>Dues", "Dues")


def test_the_users_columns_come_first_then_the_text_then_the_parsers():
    steps = [rb.Parse(), TITLE, rb.Constant("site", "a")]
    enriched = pd.DataFrame({"content": TEXTS}).rb.enrich(steps, on_error="record")
    assert list(enriched)[:5] == ["content", "title", "site", "text", "document.contentType"]
    assert list(enriched)[-1] == "rubricate.error"


def test_the_parser_fills_its_metadata_only_where_that_is_empty():
    frame = pd.DataFrame({"content": "<title>Dues</title><p>Rise", "dc:title": ["Mine", None]})
    for parse in (rb.Parse(), rb.Parse(norconex_fields=True)):
        once = frame.assign(**{"rubricate.no_text": "empty"}).rb.enrich(parse)
        assert once["dc:title"].tolist() == ["Mine", "Dues"]
        assert once["rubricate.no_text"].isna().all()
        assert cells(once.rb.enrich(parse)["dc:title"]) == ["Mine", "Dues"]


def test_on_set_and_norconex_files_say_what_happens():
    frame = pd.DataFrame({"content": TEXTS, "title": ["Mine", None]})
    optional = rb.TitleGenerator(to_field="title", on_set="optional")
    assert frame.rb.enrich(optional).title.tolist() == ["Mine", TEXTS[1]]
    step = "{class: TitleGeneratorTransformer, toField: title}"
    norconex = rb.Pipeline.from_string(f"handlers: [{step}]")
    rewritten = rb.Pipeline.from_string(norconex.to_string())
    for appending in (rb.TitleGenerator(to_field="title", on_set="append"), norconex, rewritten):
        assert frame.rb.enrich(appending).title.tolist() == [["Mine", TEXTS[0]], [TEXTS[1]]]
    ours = rb.Pipeline.from_string(f"formatVersion: 1\nhandlers: [{step}]")
    assert frame.rb.enrich(ours).title.tolist() == TEXTS


def test_a_run_tells_appending_from_replacing():
    TITLE.run(write("in.csv", "content,title\nDues rise.,Mine\n"), "out")
    with pytest.raises(rb.RubricateError, match="onSet was not set and is now 'append'"):
        rb.TitleGenerator(to_field="title", on_set="append").run("in.csv", "out")


def test_steps_of_one_call_add_to_each_other():
    steps = [rb.TextBetween(*pair, to_field="found") for pair in ("[]", "()")]
    once = pd.DataFrame({"content": ["[a] (b)"]}).rb.enrich(steps)
    assert once.found.tolist() == once.rb.enrich(steps).found.tolist() == [["a", "b"]]


def test_a_changed_step_gives_its_own_values_and_type():
    once = pd.DataFrame({"content": ["Dues [rise] in May."]}).rb.enrich(TITLE)
    assert once.rb.enrich(SHORT).title.tolist() == ["Dues[...]"]
    lists = once.rb.enrich(rb.TextBetween("[", "]", to_field="title"))
    assert lists.title.tolist() == [["rise"]]
    nothing = rb.TextBetween("(", ")", to_field="title", first=True)
    assert cells(lists.rb.enrich(nothing).title) == [None]


def test_a_call_leaves_the_rows_that_it_does_not_work_on():
    frame = pd.DataFrame({"content": ["[Dues] rise.", "Tides turn."]})
    once = frame.rb.enrich(rb.TextBetween("[", "]", to_field="title", first=True))
    fill = rb.If(rb.BlankCondition("title"), TITLE)
    assert once.rb.enrich(fill).rb.enrich(fill).title.tolist() == ["Dues", "Tides turn."]


def test_a_rejected_row_keeps_its_list():
    frame = pd.DataFrame({"content": TEXTS, "k": ["a", "b"], "title": [["x", "y"], ["z"]]})
    titles = frame.rb.enrich([rb.Reject({"k": "a"}), TITLE]).title
    assert titles.tolist() == [["x", "y"], [TEXTS[1]]]


def test_a_restricted_parse_leaves_the_other_texts():
    frame = pd.DataFrame({"content": ["<p>A", "<p>B"], "k": ["a", "b"]})
    for kind in "ab":
        frame = frame.rb.enrich(rb.Parse(restrict_to={"k": kind}))
    assert frame.text.tolist() == ["A", "B"]


def test_a_mended_cell_clears_its_errors():
    frame = pd.DataFrame({"content": ["Dues."]}).rb.enrich(rb.Function(int, "x"), on_error="record")
    assert frame.rb.enrich(rb.Function(len, "x"))["rubricate.error"].isna().all()


@pytest.mark.parametrize(
    "step",
    [
        rb.Copy("k", "z"),
        rb.Copy(re.compile("k+"), "z"),
        rb.TextBetween("[", "]", field_matcher="k", to_field="z"),
        rb.Regex(".+", field="k", to_field="z"),
        rb.Replace("[", "", field="k", to_field="z"),
        rb.TitleGenerator(field_matcher="k", to_field="z"),
        rb.Function(str.upper, "z", from_field="k"),
        rb.Dom("b", field_matcher="k", to_field="z"),
    ],
    ids=repr,
)
def test_a_missing_input_column_is_an_error_and_empties_no_target(step):
    steps = [step, rb.Delete("k")]
    once = pd.DataFrame({"content": ["<p>Dues."], "k": ["<b>[mine]</b>"]}).rb.enrich(steps)
    assert "mine" in str(once.z[0]).lower()
    with pytest.raises(rb.RubricateError, match="there is no column 'k"):
        once.rb.enrich(steps)


def test_saving_again_adds_no_column_and_overwrites_no_path_of_the_users():
    frame = pd.DataFrame({"reference": ["a"], "content": "Dues"})
    assert list(frame.rb.save("raw").rb.save("raw")) == ["reference", "content", "path"]
    own = frame.assign(path="Mine").rb.save("raw").rb.save("raw")
    assert (list(own)[2:], own.path[0]) == (["path", "path_saved"], "Mine")
    assert Path(own.path_saved[0]).read_text() == "Dues"
