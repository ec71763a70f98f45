"""Outputs at a URL, on an S3 server that runs on this machine."""

import io
import json
import pickle
import time
from functools import partial
from pathlib import Path

import fsspec
import pandas as pd
import pytest
import rubricate as rb
from click.testing import CliRunner
from distributed import Client
from helpers import python, write
from rubricate.cli import main
from rubricate.corpus.output import locks
from rubricate.corpus.output.parts import PartWriter
from rubricate.corpus.output.stores import Remote
from rubricate.sources.locations import Location
from s3_server import SECRET, arrow_url, serving
from stops import Stopped

TITLE = rb.TitleGenerator(to_field="title")


@pytest.fixture(scope="module")
def s3():
    with serving("outputs") as options:
        yield options


@pytest.fixture
def folder(s3, tmp_path):
    """The URL of an empty folder in a bucket."""
    return f"s3://outputs/{tmp_path.name}"


def objects(url, options):
    store, path = fsspec.url_to_fs(url, skip_instance_cache=True, **options)
    return {name: store.cat_file(name) for name in store.find(path) if not name.endswith("/")}


def titles(url, options):
    frames = [
        pd.read_parquet(io.BytesIO(data))
        if name.endswith("parquet")
        else pd.read_json(io.BytesIO(data), lines=True)
        for name, data in objects(url, options).items()
        if name.endswith(("parquet", "jsonl"))
    ]
    rows = [pair for frame in frames for pair in zip(frame.reference, frame.title, strict=True)]
    assert len(dict(rows)) == len(rows)
    return dict(rows)


def test_a_url_is_never_a_local_folder():
    fsspec.filesystem("memory").pipe("/site/a.html", b"<title>Dues</title>")
    for already_done in (False, True):
        report = TITLE.run("memory://site/", to="memory://site/out/")
        assert (report.output, report.already_done) == ("memory://site/out", already_done)
    assert pd.read_parquet("memory://site/out/").title.tolist() == ["Dues"]
    assert not list(Path().iterdir())
    with pytest.raises(rb.RubricateError, match="holds the source"):
        TITLE.run("memory://site/", to="memory://site", overwrite=True)


@pytest.mark.parametrize(
    ("driver", "name"), [("s3fs", "out"), ("s3fs", "out.jsonl"), ("pyarrow", "out")]
)
def test_an_output_in_a_bucket_is_updated_and_holds_no_credentials(s3, folder, name, driver):
    to, options = f"{folder}/{name}", s3
    if driver == "pyarrow":
        to, options = arrow_url(to, s3), None
    for reference in "ab":
        write(f"in/{reference}", "Dues rise.")
    TITLE.run("in", to, storage_options=options)
    write("in/b", "Dues fall again.")
    report = TITLE.run("in", to, storage_options=options)
    assert (report.changed, report.unchanged, report.output) == (1, 1, f"{folder}/{name}")
    assert titles(f"{folder}/{name}", s3) == {"a": "Dues rise.", "b": "Dues fall again."}
    stored = objects(folder, s3)
    assert not [name for name in stored if name.endswith(".tmp") or "lease-" in name]
    assert b"real-secret" not in b"".join([*stored.values(), pickle.dumps(report)])
    if name == "out":
        assert len(pd.read_parquet(f"{folder}/out", storage_options=s3)) == 2


def test_a_store_that_fails_is_named_without_credentials(s3, folder, monkeypatch):
    write("in/a", "Dues rise.")
    with pytest.raises(rb.RubricateError, match="cannot write s3://mistyped/out"):
        TITLE.run("in", "s3://mistyped/out", storage_options=s3)

    def refuse(*_):
        raise RuntimeError(f"the key {SECRET} is wrong")

    monkeypatch.setattr("s3fs.S3FileSystem.mv", refuse)
    with pytest.raises(rb.RubricateError, match=r"the key \*\*\* is wrong") as raised:
        TITLE.run("in", folder, storage_options=s3)
    assert raised.value.__cause__ is None


def test_a_stop_between_a_copy_and_its_delete_doubles_nothing(s3, folder, monkeypatch):
    run = partial(TITLE.run, "in", folder, storage_options=s3, format="jsonl")
    for reference in "ab":
        write(f"in/{reference}", "Dues rise.")
    run()
    write("in/b", "Dues fall again.")
    copied = set()

    def copy_and_stop(store, path, to):
        """Once for each kind of step, after which the next run gets further."""
        store._filesystem.cp_file(path, to)
        if (kind := (Path(path).suffix, Path(to).suffix)) not in copied:
            copied.add(kind)
            raise Stopped
        store.delete(path)

    monkeypatch.setattr(Remote, "move", copy_and_stop)
    for _ in range(6):
        with pytest.raises(Stopped):
            run()
        assert titles(folder, s3)["a"] == "Dues rise."
    run()
    assert titles(folder, s3) == {"a": "Dues rise.", "b": "Dues fall again."}


def test_a_killed_run_holds_the_output_only_while_it_lives(s3, folder):
    for reference in "abc":
        write(f"in/{reference}", "Dues rise." + " " * (8 << 20))
    code = f"""
        import time, rubricate as rb
        from rubricate.corpus.output.state import Output
        add = Output.add
        def add_and_wait(*arguments):
            add(*arguments)
            print("added", flush=True)
            time.sleep(60)
        Output.add = add_and_wait
        title = rb.TitleGenerator(to_field="title")
        title.run("in", {folder!r}, keep_content=False, storage_options={s3!r})
    """
    run = partial(TITLE.run, "in", folder, keep_content=False, storage_options=s3)
    with python(code) as child:
        try:
            assert child.stdout.readline() == "added\n"
            with pytest.raises(rb.RubricateError, match="another run is writing"):
                run()
        finally:
            child.kill()
    assert run().parts_skipped == 1
    assert titles(folder, s3) == dict.fromkeys("abc", "Dues rise.")


def test_a_lease_from_another_machine_runs_out(monkeypatch, tmp_path):
    write("in/a", "Dues rise.")
    to = f"memory://{tmp_path.name}"
    fsspec.filesystem("memory").pipe(f"{to}/_rubricate/lease-elsewhere", b"")
    with pytest.raises(rb.RubricateError, match="60 s, if it was killed"):
        TITLE.run("in", to)
    monkeypatch.setattr(locks, "LEASE_SECONDS", 0.05)
    time.sleep(0.1)
    assert TITLE.run("in", to).documents == 1


def test_a_run_that_lost_its_lease_commits_nothing(monkeypatch, tmp_path):
    write("in/a", "Dues rise.")
    to, memory, real = f"memory://{tmp_path.name}", fsspec.filesystem("memory"), PartWriter.finish

    def finish_late(writer):
        while leases := memory.glob(f"{to}/_rubricate/lease-*"):
            memory.rm(leases)
            time.sleep(0.2)
        return real(writer)

    monkeypatch.setattr(locks, "LEASE_SECONDS", 0.2)
    monkeypatch.setattr(PartWriter, "finish", finish_late)
    with pytest.raises(rb.RubricateError, match="another run is writing"):
        TITLE.run("in", to)
    assert not memory.glob(f"{to}/part-*")


def test_workers_write_to_a_bucket(s3, folder):
    write("in/a", "Dues rise.")
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 1}
    with Client(**options) as client:
        TITLE.run("in", folder, storage_options=s3, client=client)
    assert titles(folder, s3) == {"a": "Dues rise."}


def test_the_command_line_takes_storage_options_and_prunes(s3, folder):
    write("p.yaml", "- class: TitleGeneratorTransformer\n  toField: title")
    for reference in "ab":
        write(f"in/{reference}", "Dues rise.")
    command = partial(CliRunner().invoke, main, catch_exceptions=False)
    arguments = ["run", "p.yaml", "in", "--to", folder]
    assert command([*arguments, "--storage-options", json.dumps(s3)]).exit_code == 0
    Path("in/b").unlink()
    pruned = command([*arguments, "--prune"], env={"RUBRICATE_STORAGE_OPTIONS": json.dumps(s3)})
    assert "1 unchanged, 1 gone (rows removed)" in pruned.stderr
    assert titles(folder, s3) == {"a": "Dues rise."}
    wrong = command([*arguments, "--storage-options", f"secret={SECRET}"])
    assert (wrong.exit_code, SECRET in wrong.stderr) == (2, False)


@pytest.mark.parametrize("name", ["out[1]", "out[1].parquet"])
def test_an_outputs_url_is_no_pattern(s3, folder, name):
    report = rb.Pipeline([TITLE]).run(
        write("a.txt", "Fog."), f"{folder}/{name}", storage_options=s3
    )
    assert report.documents == 1


def test_what_s3_cannot_copy_in_one_request_is_uploaded_again(s3, folder, monkeypatch):
    monkeypatch.setattr("rubricate.corpus.output.stores._MAX_S3_COPY", 10)
    rb.Pipeline([TITLE]).run(write("a.txt", "Fog."), arrow_url(folder, s3))
    assert titles(folder, s3) == {"a.txt": "Fog."}


def test_a_file_is_kept_until_its_copy_has_ended(tmp_path, monkeypatch):
    """As on Azure, where the new blob is empty until then."""
    store = Remote(Location.of(f"memory://{tmp_path.name}"))
    memory, old, new = fsspec.filesystem("memory"), f"/{tmp_path.name}/a", f"/{tmp_path.name}/b"
    memory.pipe(old, b"Fog.")
    monkeypatch.setattr(type(memory), "cp_file", lambda own, _, to: own.pipe(to, b""))
    monkeypatch.setattr(time, "sleep", lambda _: memory.pipe(new, memory.cat(old)))
    store.move(old, new)
    assert (memory.exists(old), memory.cat(new)) == (False, b"Fog.")
