"""The same run again takes in what is new or changed in a source."""

import contextlib
import decimal
import json
import random
from functools import partial
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import rubricate as rb
from archive_builders import zipped
from helpers import saved, write
from rubricate.base.progress import Progress
from rubricate.corpus.output.records import Entries, Entry, Record
from rubricate.corpus.plan import Holdings
from rubricate.corpus.runners import writing
from rubricate.sources.pieces import File, Span
from stops import stopped_at_each_step

TITLE = rb.TitleGenerator(to_field="title")
OUTPUTS = [("out", None), ("out", "jsonl"), ("out.parquet", None), ("out.jsonl", None)]
each_output = pytest.mark.parametrize(("to", "format"), OUTPUTS)


def rows(to):
    """As a reader finds them, whether or not the run has ended."""
    found = []
    for path in [Path(to)] if Path(to).is_file() else sorted(Path(to).glob("part-*")):
        if path.suffix == ".parquet":
            found += pq.read_table(path).to_pylist()
        else:
            found += map(json.loads, path.read_bytes().splitlines())
    return found


def titles(to="out"):
    found = rows(to)
    by_reference = {row["reference"]: row["title"] for row in found}
    assert len(by_reference) == len(found)
    return by_reference


def counts(report):
    return report.new, report.changed, report.unchanged, report.gone


def table(path, *records):
    write(path, "".join(json.dumps(record) + "\n" for record in records))


@each_output
def test_only_new_and_changed_files_are_done(to, format):
    def note(text):
        with Path("log").open("a") as log:
            log.write(text)

    run = partial(rb.Pipeline([rb.Function(note, "x"), TITLE]).run, "in", to, format=format)
    for name, text in {"b": "Dues rise.", "c": "Boats pay.", "d": "Ships sail."}.items():
        write(f"in/{name}", text)
    assert counts(run()) == (3, 0, 0, 0)
    write("log", "")
    write("in/a", "Tides turn.")
    write("in/b", "Dues fall again.")
    Path("in/d").unlink()
    report = run()
    assert Path("log").read_text() == "Tides turn.Dues fall again."
    assert (counts(report), report.documents) == ((1, 1, 1, 1), 4)
    for shown in (repr(report), report._repr_html_()):
        assert "1 new, 1 changed, 1 unchanged, 1 gone (rows kept)" in shown
    present = {"a": "Tides turn.", "b": "Dues fall again.", "c": "Boats pay."}
    assert titles(to) == present | {"d": "Ships sail."}
    before = saved(".")
    assert (run().already_done, saved(".")) == (True, before)
    assert (counts(run(prune=True)), titles(to)) == ((0, 0, 3, 1), present)
    assert counts(run()) == (0, 0, 3, 0)


@each_output
def test_a_stop_at_any_step_of_an_update_loses_and_doubles_nothing(to, format):
    run = partial(TITLE.run, "in", to, format=format)
    for names in ("ab", "cd", "e"):
        for name in names:
            table(f"in/{name}.jsonl", {"reference": name, "content": "Old."})
        run()
    for name in "aef":
        table(f"in/{name}.jsonl", {"reference": name, "content": "Newer.", "year": 2031})
    Path("in/c.jsonl").unlink()
    for _ in stopped_at_each_step(partial(run, prune=True)):
        assert titles(to).items() >= {"b": "Old.", "d": "Old."}.items()
        assert run(prune=True).documents == 5
        assert titles(to) == dict.fromkeys("bd", "Old.") | dict.fromkeys("aef", "Newer.")
        assert len({tuple(row) for row in rows(to)}) == 1
        assert run().already_done


@each_output
def test_a_stop_at_any_step_of_an_overwrite_mixes_nothing(to, format):
    for name in "ab":
        write(f"in/{name}", "Dues rise.")
        rb.TitleGenerator(to_field="old").run("in", to, format=format)
    run = partial(TITLE.run, "in", to, format=format)
    for _ in stopped_at_each_step(partial(run, overwrite=True)):
        with contextlib.suppress(rb.RubricateError):
            run()
        assert len({tuple(row) for row in rows(to)}) == 1
        assert run(overwrite=True).documents == 2


def test_an_update_that_raises_leaves_the_earlier_rows():
    write("in/a", "Dues rise.")
    pipeline = rb.Pipeline([rb.Parse(), TITLE])
    pipeline.run("in", "out")
    write("in/a", b"%PDF-broken")
    with pytest.raises(rb.RubricateError):
        pipeline.run("in", "out", on_error="raise")
    assert pl.read_parquet("out")["title"].to_list() == ["Dues rise."]


def test_files_that_were_unreadable_for_a_moment_are_tried_again(monkeypatch):
    for name in "abc":
        write(f"in/{name}", "Dues rise.")
    real = File.open

    def opened(file, **options):
        if file.name == "b":
            raise OSError("the share is gone")
        return real(file, **options)

    with monkeypatch.context() as patch:
        patch.setattr(File, "open", opened)
        reports = [TITLE.run("in", "out") for _ in range(2)]
    assert [(report.documents, report.failed) for report in reports] == [(3, 1)] * 2
    report = TITLE.run("in", "out")
    assert (report.failed, counts(report)) == (0, (0, 1, 2, 0))
    assert titles() == dict.fromkeys("abc", "Dues rise.")


def test_a_folder_that_cannot_be_read_is_not_pruned_and_its_failure_goes_later():
    def file(reference):
        return File(None, reference, reference, 1, 1)

    def record(reference, is_retried):
        entry = Entry.of(Span(file(reference), 0, 1, 1, True, is_retried))
        return Record(None, Entries.of([entry]), None)

    inner, folder = record("locked/a", False), record("locked", True)
    holdings = Holdings([inner, folder])
    assert not holdings.unwanted([file("locked")._replace(size=0, modified=0)], prune=True)
    unwanted = holdings.unwanted([file("locked/a")], prune=False)
    assert (unwanted.touches(inner), unwanted.touches(folder)) == (False, True)


def test_a_note_beside_tables_is_no_new_file():
    write("in/a.csv", "reference,content\na,Dues rise.\n")
    TITLE.run("in", "out")
    write("in/README.md", "About")
    assert TITLE.run("in", "out").already_done


def test_an_archive_may_join_documents_and_replaces_its_own_members():
    write("in/a.txt", "Dues rise.")
    TITLE.run("in", "out")
    write("in/b.zip", zipped([("x.txt", b"Boats pay."), ("y.txt", b"Tides turn.")]))
    assert TITLE.run("in", "out").documents == 3
    write("in/b.zip", zipped([("x.txt", b"Ships sail.")]))
    TITLE.run("in", "out")
    assert titles() == {"a.txt": "Dues rise.", "b.zip/x.txt": "Ships sail."}


def test_a_source_that_becomes_tables_is_refused():
    write("in/README.md", "About")
    TITLE.run("in", "out")
    write("in/a.csv", "reference,content\na,Dues rise.\n")
    with pytest.raises(rb.RubricateError, match="from documents, and the source is now csv"):
        TITLE.run("in", "out")


def test_the_rows_of_a_deleted_part_are_done_again():
    for name in "ab":
        write(f"in/{name}", "Dues rise.")
        TITLE.run("in", "out")
    Path("out/part-000000.parquet").unlink()
    assert (TITLE.run("in", "out").new, sorted(titles())) == (1, ["a", "b"])


@pytest.mark.parametrize(
    ("earlier", "later", "stored"),
    [
        (1, 1.5, [1.0, 1.5]),
        (None, "a", [None, "a"]),
        (1, "a", ["1", "a"]),
        ("a", [1], ["a", "[1]"]),
        ([], ["a"], [[], ["a"]]),
        ({"a": 1}, {"b": "x"}, [{"a": 1, "b": None}, {"a": None, "b": "x"}]),
    ],
)
def test_all_parts_take_a_wider_type(earlier, later, stored):
    table("in/a.jsonl", {"content": "One.", "x": earlier, "first": 1})
    TITLE.run("in", "out")
    table("in/b.jsonl", {"content": "Two.", "x": later, "second": 2})
    TITLE.run("in", "out")
    assert [row["x"] for row in rows("out")] == stored
    assert len({pq.read_schema(part).remove_metadata() for part in Path("out").glob("part-*")}) == 1
    assert pl.read_parquet("out")["second"].to_list() == [None, 2]
    assert duckdb.read_parquet("out/*.parquet").shape == pd.read_parquet("out").shape == (2, 6)


def test_pandas_reads_a_column_that_became_wider():
    write("in/_SUCCESS", "")
    for name, cells in {"a": pd.array([1], "Int8"), "b": [1000.5]}.items():
        pd.DataFrame({"content": ["One."], "n": cells}).to_parquet(f"in/{name}.parquet")
        TITLE.run("in", "out")
    assert pd.read_parquet("out").n.tolist() == [1, 1000.5]
    pq.write_table(pa.table({"content": ["One."], "n": [[1]]}), "in/c.parquet")
    with pytest.raises(rb.RubricateError, match="'n' was double and is now list"):
        TITLE.run("in", "out")


def test_an_update_takes_lists_of_categories_as_a_first_run_does():
    write("in/_SUCCESS", "")
    for name, kind in {"a": pa.string(), "b": pa.dictionary(pa.int32(), pa.string())}.items():
        tags = pa.array([[name]], pa.list_(kind))
        pq.write_table(pa.table({"content": ["One."], "tags": tags}), f"in/{name}.parquet")
        TITLE.run("in", "out")
    assert [row["tags"] for row in rows("out")] == [["a"], ["b"]]


def test_an_output_is_a_source_like_any_other():
    write("in/a", "Dues rise.")
    TITLE.run("in", "first")
    rb.Pipeline().run("first", "out")
    assert rb.Pipeline().run("first", "out").already_done


@pytest.mark.parametrize(
    ("steps", "options", "said"),
    [
        (
            [rb.TitleGenerator(to_field="name")],
            {},
            r"step 1 \(\w+\), toField was 'title' and is now 'name'",
        ),
        ([TITLE, rb.Parse()], {}, r"step 2 \(DefaultParser\) is new"),
        ([rb.Parse()], {}, r"step 1 was \w+ and is now DefaultParser"),
        ([TITLE], {"keep_content": False}, "keep_content was True and is now False"),
        ([TITLE], {"format": "jsonl"}, "format was 'parquet' and is now 'jsonl'"),
    ],
)
def test_a_changed_pipeline_is_refused_with_what_changed(steps, options, said):
    write("in/a", "Dues rise.")
    TITLE.run("in", "out")
    with pytest.raises(rb.RubricateError, match=said):
        rb.Pipeline(steps).run("in", "out", **options)


def test_a_changed_function_is_named():
    write("in/a", "Dues rise.")
    rb.Function(lambda text: text.upper(), "x").run("in", "out")
    with pytest.raises(rb.RubricateError, match=r"step 1 .* function has other code"):
        rb.Function(lambda text: text.lower(), "x").run("in", "out")


@pytest.mark.parametrize("name", ["in.jsonl", "in.csv", "in.parquet"])
def test_a_table_resumes_inside_a_file_and_progress_moves_with_each_batch(name, monkeypatch):
    frame = pd.DataFrame({"reference": list("abcdef"), "content": "x" * (4 << 20)})
    frame.content += frame.reference
    if name.endswith("jsonl"):
        frame.to_json(name, orient="records", lines=True)
    else:
        getattr(frame, f"to_{name[3:]}")(name, index=False)
    shown, real = [], Progress.__call__

    def show(bar, share, note=""):
        shown.append((share, note))
        if len(shown) == 3:
            raise KeyboardInterrupt
        real(bar, share, note)

    monkeypatch.setattr(writing, "PART_BYTES", 1)
    monkeypatch.setattr(Progress, "__call__", show)
    with pytest.raises(KeyboardInterrupt):
        rb.Pipeline().run(name, "out", keep_content=False)
    assert 0 < shown[0][0] < shown[1][0] < shown[2][0] <= 1
    done = len(rows("out"))
    rb.Pipeline().run(name, "out", keep_content=False)
    assert done > 0
    assert shown[-1] == (1, f"{6 - done} documents")
    assert [row["reference"] for row in rows("out")] == list("abcdef")


@each_output
def test_random_changes_give_what_a_dictionary_would(to, format):
    rng, present, kept = random.Random(0), {}, {}
    for turn in range(12):
        for name in rng.sample("abcdef", 2):
            if name in present and len(present) > 1 and rng.random() < 0.4:
                Path(f"in/{name}.csv").unlink()
                del present[name]
            else:
                present[name] = {f"{name}{row}": f"Turn {turn}." for row in range(rng.randrange(4))}
                lines = [f"{reference},{text}\n" for reference, text in present[name].items()]
                write(f"in/{name}.csv", "reference,content\n" + "".join(lines) + "\n" * turn)
        prune = rng.random() < 0.3
        kept = dict(present) if prune else kept | present
        expected = {key: text for file in kept.values() for key, text in file.items()}
        assert TITLE.run("in", to, format=format, prune=prune).documents == len(expected)
        assert titles(to) == expected


def jsonl(name, **row):
    write(name, json.dumps({"content": "Dues rise."} | row))


@pytest.mark.parametrize(
    ("first", "second", "again"),
    [
        (1, 2**60 + 1, 1.0),
        (0.5, 0.5, 2**60 + 1),
        ({"berth": 5}, {"berth": 6}, {}),
        ({}, {}, {"berth": 5}),
        ({"a": {}}, {"a": {}}, {"a": {"berth": 5}}),
    ],
)
@pytest.mark.parametrize("to", ["out", "out.parquet"])
def test_a_changed_value_gives_the_column_of_a_fresh_run(first, second, again, to):
    jsonl("in/a.jsonl", id=first)
    jsonl("in/b.jsonl", id=second)
    rb.Pipeline().run("in", to)
    jsonl("in/a.jsonl", id=again, more="")
    rb.Pipeline().run("in", to)
    rb.Pipeline().run("in", "fresh")
    assert pd.read_parquet(to).id.tolist()[::-1] == pd.read_parquet("fresh").id.tolist()
    jsonl("in/a.jsonl", id=first)
    assert rb.Pipeline().run("in", to, prune=True).documents == 2


def test_integers_and_decimals_take_a_type_that_holds_both():
    fees = [2**63 - 1, decimal.Decimal("1.50")]
    for name, fee in zip("ab", fees, strict=True):
        pd.DataFrame({"content": ["Dues"], "fee": [fee]}).to_parquet(
            write(f"in/{name}.parquet", "")
        )
        rb.Pipeline().run("in", "out")
    assert rb.read_documents("in").fee.tolist() == pd.read_parquet("out").fee.tolist() == fees
