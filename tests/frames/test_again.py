"""Running a notebook cell again."""

import random
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import rubricate as rb
from pandas.testing import assert_frame_equal
from rubricate.frames import recent

TITLE = rb.TitleGenerator(to_field="title")
SHORT = rb.TitleGenerator(to_field="title", title_max_length=4)


def cells(column):
    return [item if isinstance(item, str | list) else None for item in column]


def through_parquet(frame):
    frame.to_parquet("frame.parquet")
    return pd.read_parquet("frame.parquet")


def into_another_process(frame):
    recent._kept.clear()
    return through_parquet(frame)


def boats(count):
    return {"content": [f"Boat n{number} sank." for number in range(count)]}


@pytest.mark.parametrize("keep", [lambda frame: frame, through_parquet])
def test_any_pipeline_twice_gives_the_same_frame(keep):
    rng = random.Random(1)

    def step(depth=0):
        field = rng.choice(["a", "b", "mine"])
        test = rng.choice([rb.BlankCondition("a"), rb.TextCondition("kind", "x")])
        choices = [
            lambda: rb.TitleGenerator(to_field=field),
            lambda: rb.TitleGenerator(to_field=field, on_set="optional"),
            lambda: rb.TextBetween("[", "]", to_field=field, first=rng.random() < 0.5),
            lambda: rb.TextBetween("[", "]", to_field="a", restrict_to=test),
            lambda: rb.Parse(),
            lambda: rb.If(rb.TextCondition("kind", "x"), step(1), step(1)),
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
        twice = keep(once).rb.enrich(pipeline)
        assert list(twice) == list(once)
        for name in once:
            assert cells(twice[name]) == cells(once[name]), (pipeline, name)
        assert_frame_equal(once.rb.enrich(pipeline), once)


def test_a_changed_option_gives_the_new_value_alone():
    once = pd.DataFrame({"content": ["Dues [rise] in May."]}).rb.enrich(TITLE)
    assert once.rb.enrich(SHORT).title.tolist() == ["Dues[...]"]
    lists = once.rb.enrich(rb.TextBetween("[", "]", to_field="title"))
    assert lists.title.tolist() == [["rise"]]
    assert cells(lists.rb.enrich(rb.TextBetween("(", ")", to_field="title", first=True)).title) == [
        None
    ]


def test_the_users_values_stay_also_in_rows_that_moved_or_were_edited():
    frame = pd.DataFrame({"content": ["Dues rise.", "Tides turn.", "Boats pay."]})
    once = frame.assign(title=["Mine", None, "Old"]).rb.enrich(TITLE)
    once.at[2, "title"] = ["Edited", "by hand"]
    again = once[::-1].reset_index(drop=True).rb.enrich(SHORT)
    expected = [["Edited", "by hand", "Boat[...]"], ["Tide[...]"], ["Mine", "Dues[...]"]]
    assert again.title.tolist() == expected


def test_a_call_leaves_the_rows_that_it_does_not_work_on():
    frame = pd.DataFrame({"content": ["[Dues] rise.", "Tides turn."]})
    once = frame.rb.enrich(rb.TextBetween("[", "]", to_field="title", first=True))
    fill = rb.If(rb.BlankCondition("title"), TITLE)
    assert once.rb.enrich(fill).rb.enrich(fill).title.tolist() == ["Dues", "Tides turn."]


def test_append_appends_when_it_is_asked_for():
    append = rb.TitleGenerator(to_field="title", on_set="append")
    twice = pd.DataFrame({"content": ["Dues."]}).rb.enrich(append).rb.enrich(append)
    assert twice.title.tolist() == [["Dues.", "Dues."]]


def test_writing_back_does_not_search_earlier_values():
    back = rb.TextBetween("[", "]", field_matcher="note", inclusive=True)
    twice = pd.DataFrame({"note": ["a [b]"]}).rb.enrich(back).rb.enrich(back)
    assert twice.note.tolist() == [["a [b]", "[b]"]]


def test_the_users_text_and_path_stay_as_they_were():
    frame = pd.DataFrame({"reference": ["a"], "content": "<p>Dues</p>", "text": "x", "path": "y"})
    for _ in range(2):
        frame = frame.rb.enrich(rb.Parse()).rb.save("raw")
    assert (frame.text[0], frame.path[0], frame.text_parsed[0]) == ("x", "y", "Dues")
    assert Path(frame.path_saved[0]).read_text() == "<p>Dues</p>"


@pytest.mark.parametrize("keep", [lambda frame: frame, into_another_process])
@pytest.mark.parametrize("size", [3, 2000])
def test_a_column_that_the_user_has_filled_anew_is_the_users(size, keep):
    names = [f"n{number}" for number in range(size)]
    frame = pd.DataFrame({"reference": names, "content": names}).rb.enrich([rb.Parse(), TITLE])
    frame, mine = keep(frame), [f"mine {name}" for name in names]
    again = frame.assign(title=mine, text=mine).rb.enrich([rb.Parse(), TITLE])
    assert again.title.tolist() == [list(pair) for pair in zip(mine, names, strict=True)]
    assert again.text.tolist() == mine
    assert frame[1::2].rb.enrich(TITLE).title.tolist() == names[1::2]


@pytest.mark.parametrize("size", [2, 20_000])
def test_an_edited_cell_is_kept(size):
    once = pd.DataFrame(boats(size)).rb.enrich(TITLE)
    once.loc[0, "title"] = "Edited"
    titles = once.rb.enrich(TITLE).title.tolist()
    assert titles[0] == ["Edited", "Boat n0 sank."]
    assert titles[1:] == [[content] for content in once.content[1:]]


def test_a_call_on_most_rows_changes_nothing_for_the_whole_frame():
    frame = into_another_process(pd.DataFrame(boats(5000)).rb.enrich(TITLE))
    frame.iloc[:-1].rb.enrich(TITLE)
    assert frame.rb.enrich(TITLE).title.tolist() == frame.content.tolist()


def test_what_a_call_wrote_into_another_frame_does_not_claim_the_users_values():
    language = rb.TextBetween("[", "]", to_field="language", first=True)
    pd.DataFrame({"content": ["[en]", "[de]"]}).rb.enrich(language)
    mine = pd.DataFrame({"content": ["None.", "[fr]"], "language": ["en", "de"]})
    assert mine.rb.enrich(language).language.tolist() == [["en"], ["de", "fr"]]


@pytest.mark.parametrize("is_forgotten", [False, True])
def test_a_small_polars_frame_keeps_its_column_after_a_large_one(is_forgotten):
    large = rb.enrich(pl.DataFrame(boats(20_000)), TITLE)
    assert rb.enrich(large, TITLE).equals(large)
    if is_forgotten:
        recent._kept.clear()
    mine = pl.DataFrame({"content": ["Dues."], "title": ["Mine"]})
    assert rb.enrich(mine, TITLE)["title"].to_list() == [["Mine", "Dues."]]


def test_the_process_forgets_its_oldest_columns(monkeypatch):
    monkeypatch.setattr(recent, "MAX_BYTES", 6000)
    for count in (300, 310, 320):
        pd.DataFrame(boats(count)).rb.enrich(TITLE)
    assert [len(hashes) for hashes in recent._kept.values()] == [310, 320]


def test_a_changed_option_counts_also_behind_a_condition_on_its_own_field():
    first, second = (rb.If(rb.BlankCondition("title"), step) for step in (TITLE, SHORT))
    frame = pd.DataFrame({"content": ["Dues rise."]})
    assert frame.rb.enrich(first).rb.enrich(second).title.tolist() == ["Dues[...]"]


def test_a_restricted_parse_leaves_the_other_texts():
    frame = pd.DataFrame({"content": ["<p>A", "<p>B"], "k": ["a", "b"]})
    for kind in "ab":
        frame = frame.rb.enrich(rb.Parse(restrict_to={"k": kind}))
    assert frame.text.tolist() == ["A", "B"]


def test_a_mended_cell_clears_its_errors():
    frame = pd.DataFrame({"content": ["Dues."]}).rb.enrich(rb.Function(int, "x"), on_error="record")
    assert frame.rb.enrich(rb.Function(len, "x"))["rubricate.error"].isna().all()


@pytest.mark.parametrize(
    "steps",
    [
        [rb.Constant("z", "fixed"), rb.Rename("k", "z")],
        [rb.Copy("k", "y"), rb.Copy("y", "z"), rb.Delete("k", "y")],
        [
            TITLE,
            rb.TextBetween("[", "]", field_matcher="k", to_field="z"),
            rb.KeepOnly("z", "title"),
        ],
    ],
)
def test_what_was_made_from_a_deleted_column_stays(steps):
    once = pd.DataFrame({"content": ["Dues."], "k": ["[mine]"]}).rb.enrich(steps)
    assert "mine" in str(once.z[0])
    assert_frame_equal(once.rb.enrich(steps).rb.enrich(steps), once)
