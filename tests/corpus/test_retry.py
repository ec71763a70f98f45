"""`retry_failed` does the failed rows again, and only those."""

import json
import random
import zipfile
from functools import partial
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import write
from stops import stopped_at_each_step

DOWN, CALLS = set(), []


def look_up(text):
    CALLS.append(text)
    if text in DOWN:
        raise ConnectionError("no answer")
    return int(text)


STEP = rb.Function(look_up, "n")


@pytest.fixture(autouse=True)
def _service():
    DOWN.clear()
    CALLS.clear()


def as_files(groups):
    for text in (text for group in groups for text in group):
        write(f"in/{text:0>3}.txt", text)


def as_tables(groups):
    for number, group in enumerate(groups):
        write(f"in/{number}.csv", "\n".join(["content", *group]))


def as_archives(groups):
    for number, group in enumerate(groups):
        with zipfile.ZipFile(write(f"in/{number}.zip", ""), "w") as archive:
            for text in group:
                archive.writestr(f"{text}.txt", text)


def numbers(to):
    if to.endswith("jsonl"):
        return [json.loads(line)["n"] for line in Path(to).read_bytes().splitlines()]
    return pd.read_parquet(to).n.tolist()


@pytest.mark.parametrize("make", [as_files, as_tables, as_archives])
@pytest.mark.parametrize("to", ["out", "out.parquet", "out.jsonl"])
@pytest.mark.parametrize("share", [0.3, 1])
def test_only_failed_rows_are_done_again_and_keep_their_places(make, to, share):
    rng, texts = random.Random(1), list(map(str, range(30)))
    make([texts[:10], texts[10:11], texts[11:]])
    DOWN.update(text for text in texts if rng.random() < share)
    assert STEP.run("in", to, keep_content=False).failed == len(DOWN)
    assert STEP.run("in", to, keep_content=False).already_done
    for mended in (sorted(DOWN)[::2], texts):
        failed = sorted(DOWN, key=int)
        DOWN.difference_update(mended)
        CALLS.clear()
        report = STEP.run("in", to, keep_content=False, retry_failed=True)
        assert (CALLS, report.failed, report.documents) == (failed, len(DOWN), 30)
    assert numbers(to) == list(range(30))
    assert STEP.run("in", to, keep_content=False, retry_failed=True).already_done


def test_rows_far_into_a_table_of_several_parts():
    texts = [f"{number}{' ' * 900_000}" for number in range(25)]
    as_tables([texts])
    DOWN.update(texts[3::7])
    STEP.run("in", "out", keep_content=False)
    DOWN.clear()
    CALLS.clear()
    assert STEP.run("in", "out", keep_content=False, retry_failed=True).parts_written > 1
    assert (list(map(int, CALLS)), numbers("out")) == ([3, 10, 17, 24], list(range(25)))


def test_rejected_rows_stay_out_and_are_counted_once():
    as_tables([list("1234"), list("56")])
    pipeline = rb.Pipeline([STEP, rb.Reject({"n": [1, 3, 5]})])
    DOWN.update("345")
    assert pipeline.run("in", "out").rejected == 1
    DOWN.clear()
    report = pipeline.run("in", "out", retry_failed=True)
    assert (report.rejected, report.failed, numbers("out")) == (3, 0, [2, 4, 6])


def test_a_row_that_fails_in_this_run_or_whose_file_is_gone_is_not_tried_again():
    as_files(["12"])
    DOWN.update("13")
    STEP.run("in", "out")
    Path("in/001.txt").unlink()
    as_files(["3"])
    assert STEP.run("in", "out", retry_failed=True).failed == 2
    assert list("123") == CALLS


@pytest.mark.parametrize("to", ["out", "out.jsonl"])
def test_a_stop_at_any_step_loses_and_doubles_nothing(to):
    as_tables(["12", "34"])
    DOWN.update("1234")
    STEP.run("in", to)
    DOWN.clear()
    run = partial(STEP.run, "in", to, retry_failed=True)
    for _ in stopped_at_each_step(run):
        assert (run().failed, numbers(to)) == (0, [1, 2, 3, 4])
