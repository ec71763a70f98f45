import os
import threading
import time
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
import pytest
import rubricate as rb
from distributed import Client, LocalCluster
from helpers import PROSE, pdf, python, saved, write
from pandas.testing import assert_frame_equal
from rubricate.base.progress import Progress
from test_run import PIPELINE, big_table


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as connected:
        yield connected


def test_enrich_is_lazy_with_the_right_meta(client):
    frame = pd.DataFrame(
        {"reference": list("abcd"), "content": [PROSE, None, "", "The end is near."]}
    )
    lazy = dd.from_pandas(frame, npartitions=3).rb.enrich([rb.SaveDocument("raw"), PIPELINE])
    assert not Path("raw").exists()
    result = lazy.compute()
    assert result.dtypes.equals(lazy.dtypes)
    assert_frame_equal(result.iloc[:, 2:], frame.rb.enrich(PIPELINE).iloc[:, 2:])
    assert sorted(saved("raw")) == ["a", "c", "d"]


@pytest.mark.parametrize("imports", ["rubricate, dask.dataframe", "dask.dataframe, rubricate"])
def test_the_accessor_is_there_in_either_order(imports):
    code = f"import {imports}; print(hasattr(dask.dataframe.DataFrame, 'rb'))"
    assert python(code).communicate()[0] == "True\n"


@pytest.mark.filterwarnings("ignore:Sending large graph")
def test_a_killed_worker_changes_nothing(client):
    big_table()
    pipeline = rb.Pipeline([rb.SaveDocument("raw", path_to_field="path"), PIPELINE])
    victim = next(iter(client.run(os.getpid).values()))
    first = Path("spread/part-000000.parquet").absolute()

    def kill():
        while not first.exists():
            time.sleep(0.002)
        os.kill(victim, 9)

    killer = threading.Thread(target=kill, daemon=True)
    killer.start()
    assert pipeline.run("in.jsonl", "spread", client=client).documents == 600
    assert not killer.is_alive()
    copies = saved("raw")
    pipeline.run("in.jsonl", "local")
    assert_frame_equal(pd.read_parquet("spread"), pd.read_parquet("local"))
    assert copies == saved("raw")


@pytest.mark.parametrize("to", ["out", "out.parquet"])
def test_workers_update_an_output(client, to):
    for name in "abc":
        write(f"in/{name}.csv", f"reference,content\n{name},Dues rise.\n")
    PIPELINE.run("in", to, client=client)
    write("in/b.csv", "reference,content,year\nb,Dues fall.,2031\n")
    Path("in/c.csv").unlink()
    report = PIPELINE.run("in", to, client=client, prune=True)
    assert (report.changed, report.unchanged, report.gone) == (1, 1, 1)
    found = pd.read_parquet(to)[["reference", "title", "year"]].fillna("")
    assert found.to_numpy().tolist() == [["a", "Dues rise.", ""], ["b", "Dues fall.", "2031"]]


def test_workers_report_each_batch(client, monkeypatch):
    big_table(300)
    notes = []
    monkeypatch.setattr(Progress, "__call__", lambda _, share, note: notes.append((share, note)))
    rb.Pipeline().run("in.jsonl", "out", client=client, keep_content=False)
    assert len(notes) > 1
    assert 0 < notes[0][0] < 1


def test_a_list_field_survives_parquet():
    frame = dd.from_pandas(pd.DataFrame({"content": ["<b>Dues</b>", "None", None]}), 3)
    enriched = frame.rb.enrich(rb.TextBetween("<b>", "</b>", to_field="b"))
    enriched[["b"]].to_parquet("out", compute_kwargs={"scheduler": "sync"})
    assert [b if b is None else list(b) for b in pd.read_parquet("out").b] == [["Dues"], [], None]


def test_a_worker_reads_files_in_processes_of_its_own(client):
    for name in "ab":
        write(f"in/{name}.pdf", pdf([f"Dues of {name}."]))
    assert rb.Parse().run("in", "out", client=client).failed == 0
    assert pd.read_parquet("out").text.tolist() == ["Dues of a.", "Dues of b."]


def test_a_function_runs_on_workers(client):
    def shout(text):
        return text.upper() if text != "b" else 1 / 0

    frame = pd.DataFrame({"reference": list("abc"), "content": list("abc")})
    frame.to_csv("in.csv", index=False)
    handler = rb.Function(shout, to_field="x")
    lazy = dd.from_pandas(frame, npartitions=2).rb.enrich(handler, on_error="record")
    assert handler.run("in.csv", "out", client=client).failed == 1
    for result in (lazy.compute(), pd.read_parquet("out")):
        assert result.x.fillna("").tolist() == ["A", "", "C"]


def test_a_client_need_not_be_dasks_default_and_tries_failed_rows_again():
    def length(text):
        return len(text) if Path(text).exists() else 1 / 0

    for name in "ab":
        write(f"in/{name}.csv", f"content\n{Path(name).absolute()}\n")
    step = rb.Function(length, "n")
    where = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, processes=False, **where) as cluster:
        own = Client(cluster, set_as_default=False)  # `with` would make it the current one.
        try:
            write("b", "")
            assert step.run("in", "out", client=own).failed == 1
            write("a", "")
            assert step.run("in", "out", client=own, retry_failed=True).failed == 0
        finally:
            own.close()
    assert pd.read_parquet("out").n.tolist() == [len(str(Path("a").absolute()))] * 2


def test_bytes_and_lists_from_pandas_are_not_made_strings():
    frame = pd.DataFrame({"content": [pdf(["Dues rise."]), b"Caf\xe9 opens."]})
    frame["tags"] = [["a", "b"], []]
    steps = [rb.TitleGenerator(to_field="title"), rb.Copy("tags", "copied")]
    lazy = dd.from_pandas(frame, npartitions=2).assign(number=1).rb.enrich(steps).compute()
    assert lazy.title.tolist() == ["Dues rise.", "Café opens."]
    assert lazy.copied.tolist() == [["a", "b"], []]


def test_a_pdf_that_was_made_a_string_is_still_read():
    frame = pd.DataFrame({"content": [pdf(["Dues rise."])]})
    lazy = dd.from_map(lambda _: frame, [0]).rb.enrich(rb.TitleGenerator(to_field="title"))
    assert lazy.compute().title.tolist() == ["Dues rise."]
