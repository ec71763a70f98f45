import json
import pickle
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import fsspec
import pandas as pd
import pytest
import rubricate as rb
from archive_builders import tarred, warc, zipped
from helpers import saved, write
from rubricate.sources.listing import list_files
from rubricate.sources.locations import Location
from rubricate.sources.options import SourceOptions
from rubricate.sources.pieces import File
from s3_server import SECRET, serving

PAGE = b"<title>Dues</title><p>Harbour dues rise in May.</p>"
TITLE = rb.Pipeline([rb.TitleGenerator(to_field="title")])
ROWS = [{"reference": "a", "content": "Dues rise."}]
FILES = {
    "docs/a b.html": PAGE,
    "docs/b.zip": zipped([("b.html", PAGE)]),
    "docs/deep/c.tgz": tarred([("c.html", PAGE)], "gz"),
    "docs/deep/d.warc.gz": warc([("d", PAGE)]),
    "docs/empty.zip": zipped([]),
    "docs/.hidden": b"x",
    "docs2/e.html": PAGE,
    "csv/t.csv": b"reference,content\na,Dues rise.\n",
    "jsonl/t.jsonl": json.dumps(ROWS[0]).encode(),
    "parquet/t.parquet": pd.DataFrame(ROWS).to_parquet(),
    "parquet/_SUCCESS": b"",
}
REFERENCES = ["a b.html", "b.zip/b.html", "deep/c.tgz/c.html", "https://example.org/d"]


@pytest.fixture(scope="module")
def s3():
    """The options for a bucket `pages` on a server on this machine."""
    with serving("pages") as options:
        store = fsspec.filesystem("s3", **options)
        store.pipe({f"pages/{name}": data for name, data in FILES.items()})
        store.call_s3("put_object", Bucket="pages", Key="docs/deep/")  # A console's folder.
        yield options


@pytest.fixture(params=["memory", "file", "s3", "pyarrow"])
def store(request, tmp_path):
    """A URL with a gap for a path, and its options."""
    if request.param == "memory":
        url = f"memory://{tmp_path.name}/"
        fsspec.filesystem("memory").pipe({url + name: data for name, data in FILES.items()})
        return url + "{}", None
    if request.param == "file":
        for name, data in FILES.items():
            write(f"s/{name}", data)
        return f"file://{tmp_path.as_posix()}/s/{{}}", None
    options = request.getfixturevalue("s3")
    if request.param == "s3":
        return "s3://pages/{}", options
    query = f"region=eu-west-1&scheme=http&endpoint_override={options['endpoint_url'][7:]}"
    return f"s3://dummy:not%2Fa%2Breal-secret@pages/{{}}?{query}", None


def test_a_url_is_read_as_a_path_is(store):
    url, options = store

    def read(*paths, **more):
        urls = [url.format(path) for path in paths]
        return rb.read_documents(urls, storage_options=options, **more)

    assert read("docs").reference.tolist() == read("docs/").reference.tolist() == REFERENCES
    assert read("docs").content.tolist() == [PAGE] * 4
    assert read("docs/b.zip").reference.tolist() == ["b.zip/b.html"]
    assert read("docs/*.html").reference.tolist() == ["a b.html"]
    assert read("docs", glob="deep/*.tgz").reference.tolist() == ["deep/c.tgz/c.html"]
    assert read("docs/*.html", "docs2").reference.tolist() == ["docs/a b.html", "docs2/e.html"]
    for table in ("csv", "jsonl", "parquet"):
        assert read(table).to_dict("records") == ROWS
    with pytest.raises(rb.RubricateError, match="nowhere does not exist") as caught:
        read("nowhere")
    assert "real-secret" not in str(caught.value)


def test_a_run_keeps_no_credentials(store):
    url, options = store
    report = TITLE.run(url.format("docs"), to="out", storage_options=options)
    frame = pd.read_parquet("out")
    assert (frame.reference.tolist(), frame.title.tolist()) == (REFERENCES, ["Dues"] * 4)
    assert "real-secret" not in f"{report!r} {saved('out')}"
    assert TITLE.run(url.format("docs"), to="out", storage_options=options).already_done


def test_workers_read_a_store_themselves(s3, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(File, "open", None)  # In this process only.
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 1}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        TITLE.run("s3://pages/docs", to="out", storage_options=s3, client=client)
    assert pd.read_parquet("out").reference.tolist() == REFERENCES


def test_a_change_within_a_second_is_noticed(s3):
    versions = set()
    for data in (b"one", b"two"):
        fsspec.filesystem("s3", **s3).pipe("pages/changing/a", data)
        versions.add(
            list_files("s3://pages/changing", SourceOptions(storage_options=s3))[0].modified
        )
    assert len(versions) == 2


@pytest.mark.parametrize("method", ["info", "open"])
def test_a_stores_error_is_told_without_credentials(method, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(f"the key {SECRET} is refused")

    memory = fsspec.filesystem("memory")
    memory.pipe("/refused/a", b"x")
    monkeypatch.setattr(type(memory), method, refuse)
    with pytest.raises(rb.RubricateError, match=r"the key \*\*\* is refused"):
        rb.read_documents("memory://refused", storage_options={"secret": SECRET})


@pytest.mark.parametrize(
    "url",
    [
        "memory://me:hush@host/a",
        "memory://me:hu/sh@host/a",
        "memory://hush@host/a",
        "memory://host/a?token=hush",
    ],
)
def test_a_place_prints_without_credentials(url):
    place = pickle.loads(pickle.dumps(Location.of(url)))
    assert (str(place), place.name) == ("memory://host/a", "a")
    assert repr(place / "b") == "Location('memory://host/a/b')"


def test_storage_options_are_never_spelt_out():
    with pytest.raises(rb.RubricateError, match="got <str>, but it should be a dict"):
        rb.read_documents("memory://a", storage_options=json.dumps({"secret": SECRET}))
    options = {"auth": ("ada", SECRET)}
    assert SECRET not in repr(SourceOptions(storage_options=options))
    assert Location.of("memory://a", options).redacted(f"{SECRET} is wrong") == "*** is wrong"


def test_files_on_a_web_server():
    write("me@home.html", PAGE)
    write("c.tgz", FILES["docs/deep/c.tgz"])
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        paths = ["me@home.html?id=1", "me@home.html?id=2", "c.tgz?token=hush"]
        frame = rb.read_documents([f"http://127.0.0.1:{server.server_port}/{p}" for p in paths])
        server.shutdown()
    assert frame.reference.tolist() == ["me@home.html", "me@home~2.html", "c.tgz/c.html"]
    assert frame.content.tolist() == [PAGE] * 3


def test_a_chain_of_urls():
    fsspec.filesystem("memory").pipe("/chained/b.zip", FILES["docs/b.zip"])
    cached = rb.read_documents("simplecache::memory://chained/b.zip")
    assert cached.reference.tolist() == ["b.zip/b.html"]
    for url in ("zip://*.html::memory://chained/b.zip", "zip://::memory://chained/b.zip"):
        assert rb.read_documents(url).reference.tolist() == ["b.html"]


def test_an_unknown_protocol():
    with pytest.raises(rb.RubricateError, match="harbour://a cannot be opened"):
        rb.read_documents("harbour://me:hush@a")


def test_a_url_is_never_a_local_folder(tmp_path):
    url = f"memory://{tmp_path.name}"
    fsspec.filesystem("memory").pipe(f"{url}/pages/a.html", PAGE)
    TITLE.run(f"{url}/pages/", to=f"{url}/enriched/")
    assert pd.read_parquet(f"{url}/enriched/").title.tolist() == ["Dues"]
    assert list(tmp_path.iterdir()) == []


def test_a_chained_url_may_end_in_a_local_file():
    write("a.zip", zipped([("news/a.txt", "Dues rise.")]))
    assert rb.read_documents("zip://news::a.zip").content.tolist() == [b"Dues rise."]


def test_a_change_of_the_same_size_is_noticed_behind_a_chained_url():
    for text in ("Dues rise.", "Dues fall."):
        write("a.zip", zipped([("news/a.txt", text)]))
        rb.Pipeline([rb.TitleGenerator(to_field="title")]).run("zip://news::a.zip", to="out")
    assert pd.read_parquet("out").title.tolist() == ["Dues fall."]


@pytest.mark.parametrize("glob", [None, "*.txt"])
def test_an_empty_object_with_a_folders_name_does_not_hide_the_folder(s3, glob):
    fsspec.filesystem("s3", **s3).pipe({"pages/marked": b"", "pages/marked/a.txt": b"Fog."})
    found = rb.read_documents("s3://pages/marked/", glob=glob, storage_options=s3)
    assert found.reference.tolist() == ["a.txt"]


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send_head(self):
        return self.send_error(403) if "private" in self.path else super().send_head()

    def send_header(self, name, value):
        if name != "Content-Length" or "streamed" not in self.path:
            super().send_header(name, value)


@pytest.fixture
def server(tmp_path):
    """Python's own, which serves no ranges."""
    handler = partial(Handler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as own:
        own.handle_error = lambda *_: None
        threading.Thread(target=own.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{own.server_port}"
        own.shutdown()


def test_an_archive_is_read_from_a_server_that_states_no_length(server):
    write("streamed.warc", warc([("a", PAGE)]))
    assert rb.read_documents(f"{server}/streamed.warc").reference.tolist() == [
        "https://example.org/a"
    ]


def test_a_large_archive_is_read_from_a_server_that_has_no_ranges(server):
    write("a.warc", warc([("a", b"x" * (1 << 20))] * 7, bytes))
    assert len(rb.read_documents(f"{server}/a.warc")) == 7


def test_a_refusal_is_not_called_a_missing_file(server):
    with pytest.raises(rb.RubricateError, match="403"):
        rb.read_documents(f"{server}/private.html")


def test_the_options_of_one_end_do_not_break_the_other(server, s3):
    write("a.html", PAGE)
    options = s3 | {"headers": {"Accept": "text/html"}}
    del options["client_kwargs"]
    run = rb.Pipeline([rb.Parse()]).run
    assert run(f"{server}/a.html", to="s3://pages/from-web", storage_options=options).documents == 1
