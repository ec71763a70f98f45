"""Tables read in pieces and from cursors, by the core or line by line, whole or damaged."""

import csv
import gzip
import io
import json
import pickle
import random
import zlib
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import rubricate as rb
from helpers import write
from rubricate.sources.kinds import open_source
from rubricate.sources.listing import list_files
from rubricate.sources.locations import Location
from rubricate.sources.options import SourceOptions
from rubricate.sources.pieces import File, Pending
from rubricate.sources.tables import delimited, jsonl, lines, parquet, text

ERROR = "rubricate.error"
ROWS = [{"reference": f"r{n}", "content": f'Köln, "{n}"\n' + "tide " * (n % 7)} for n in range(60)]


@pytest.fixture
def small_batches(monkeypatch):
    for module in (text, lines, delimited):
        monkeypatch.setattr(module, "BATCH_BYTES", 1500)
    monkeypatch.setattr(text, "CHUNK_BYTES", 128)
    monkeypatch.setattr(text, "INFLATED_BYTES", 32)
    monkeypatch.setattr(parquet, "PIECE_BYTES", 500)
    monkeypatch.setattr(parquet, "MAX_STEP_ROWS", 4)


def opened(path, known_schema=None, **options):
    return open_source(list_files(path, SourceOptions()), SourceOptions(**options), known_schema)


def batches(source, start=0):
    pieces = source.pieces([Pending(file, start) for file in source.files])
    return [rows for piece in pieces for rows in pickle.loads(pickle.dumps(piece)).read()]


def outcome(found):
    """Each row and its failure. As text, since NaN is not NaN, and -0.0 is 0.0."""
    return [
        (repr(values), rows.failures.get(row))
        for rows in found
        for row, values in enumerate(rows.table.to_pylist())
    ]


def as_jsonl(rows=ROWS, end="\n"):
    return "".join(json.dumps(row, ensure_ascii=False) + end for row in rows)


def as_csv(separator=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([ROWS[0], *(row.values() for row in ROWS)])
    return buffer.getvalue()


def as_parquet():
    sink = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pylist(ROWS), sink, row_group_size=10)
    return sink.getvalue().to_pybytes()


FILES = {
    "a.jsonl": as_jsonl().encode(),
    "crlf.jsonl": as_jsonl(end="\r\n\r\n").encode("utf-8-sig"),
    "cr.jsonl": as_jsonl(end="\r").encode("cp1252"),
    "a.jsonl.gz": gzip.compress(as_jsonl().encode()),
    "a.csv": ("Our pages\n\n" + as_csv()).encode("cp1252"),
    "a.tsv": as_csv("\t").encode("utf-16"),
    "a.csv.zst": pa.compress(as_csv().encode(), "zstd", asbytes=True),
    "a.parquet": as_parquet(),
}


@pytest.mark.parametrize("name", FILES)
def test_each_cursor_gives_just_the_rows_after_it(name, small_batches):
    source = opened(write(name, FILES[name]))
    whole = batches(source)
    assert outcome(whole) == [(repr(row), None) for row in ROWS]
    spans = [span for rows in whole for span in rows.spans]
    assert len(spans) > 3
    assert [span.start for span in spans] == [0, *(span.end for span in spans[:-1])]
    assert [span.rows for span in spans] == [len(rows.table) for rows in whole]
    assert [span for span in spans if span.is_last] == spans[-1:]
    again = opened(name, source.schema)
    for number, span in enumerate(spans, 1):
        rest = batches(again, span.end)
        assert outcome(rest) == outcome(whole[number:])
        assert rest[-1].spans[-1].is_last


def test_a_cursor_within_a_row_group():
    found = batches(opened(write("a.parquet", FILES["a.parquet"])), 13)
    assert outcome(found) == [(repr(row), None) for row in ROWS[13:]]


@pytest.mark.parametrize("name", FILES)
def test_a_table_at_a_url(name):
    source = open_source([remote(name)], SourceOptions())
    assert outcome(batches(source)) == [(repr(row), None) for row in ROWS]


def remote(name):
    with pytest.importorskip("fsspec").open(f"memory://tables/{name}", "wb") as file:
        file.write(FILES[name])
    return File(Location.of("memory://tables"), name, name, len(FILES[name]), 1)


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_a_piece_holds_no_rows(name, small_batches):
    source = opened(write(name, FILES[name]))
    pieces = list(source.pieces([Pending(source.files[0])]))
    assert len(pieces) > 3
    assert not any(b"tide" in pickle.dumps(piece) for piece in pieces)


def test_a_resume_parses_only_the_rest_and_numbers_its_lines(small_batches, monkeypatch):
    source = opened(write("a.jsonl", as_jsonl() + "\n{broken\n"))
    cursor = batches(source)[-1].spans[0].start
    parsed, real = [], jsonl._loaded
    monkeypatch.setattr(jsonl, "plain_table", lambda *_: None)
    monkeypatch.setattr(jsonl, "_loaded", lambda line: parsed.append(line) or real(line))
    rest = outcome(batches(opened("a.jsonl", source.schema), cursor))
    assert len(parsed) == len(rest) < 10
    assert "a.jsonl, line 62 is no valid JSON" in rest[-1][1]


def test_a_resume_keeps_the_quoting_that_the_start_showed(small_batches, monkeypatch):
    source = opened(write("a.tsv", 'n\tcontent\n0\tA 3" nail\n' + '1\t"Ahoy"\n' * 200))
    cursor = batches(source)[0].spans[0].end
    monkeypatch.delattr(delimited, "uses_quotes")
    rest = batches(opened("a.tsv", source.schema), cursor)
    assert {value for rows in rest for value in rows.table["content"].to_pylist()} == {'"Ahoy"'}


VALUES = {
    "content": ['"a"', '"é\\n\\u00e9\\ud83d\\ude00"', '""', '"2031-01-02"', '"\\u0000}"', "null"],
    "n": ["1", "-0", "-7", "null"],
    "x": ["1.5", "2", "1e-7", "0.1234567890123456789012", "5e-324", "1E2", "null"],
    "tags": ["[]", '["a",null]', "null"],
    "deep": ['{"k":[1,2]}', '{"b":true,"k":null}', '{"k":[null]}', "{}"],
    "none": ["null", "[null,null]"],
}
ODD_VALUES = [
    *(str(sign * number) for sign in (1, -1) for number in (2**53, 2**53 + 1, 2**63, 2**70)),
    *["-0", "-0.0", "1.0", "1e400", "NaN", "-NaN", "Inf", "Infinity", "01", "1.", "+1", "true"],
    *['"1"', '"\\ud83d"', '"\\ude00"', '"\t"', '"\\x"', '"\udcff"', '"\udced\udca0\udc80"'],
    *[f'{{"k":[{2**53 + 1}]}}', '{"k":[0.5]}', '{"k":1,"k":2}', '{"new":1}', "[[]]", "[1,]"],
    *['"\\ud83d\\u0041"', '"\\u+123"', '"\\/\\b\\f\\r\\t"', "-", "1e", "1e+2", "nul", "[ 1 , 2 ]"],
    f'"{jsonl.BASE64}AAE="',
]
ODD_LINES = [
    *["", " ", "null", "[]", "{}", "{}{}", "{} null {}", "{}}", "{}]}", "{}\0}", "\ufeff{}", "{"],
    *['{"n":1,"n":2}', '{"n":null,"n":2}', '{"Content":"a"}', '{"deep":\n{}}', '{"n":1,}'],
    *["{}{}\n{}}\n{}", '{"n":\r1}', '{"\\u006e":3}', '{"deep":{}\n,"n":1}', "{}\x0c", "{},{}"],
    *['{"\\u0000":1}', ' { "n" : 1 }\t', '{"n" 1}', '{"content":"a'],
]


def random_lines(chance):
    keys = ["content", *chance.sample(list(VALUES)[1:], 3)]
    rows = [
        {key: chance.choice(VALUES[key]) for key in keys if chance.random() < 0.9}
        for _ in range(40)
    ]
    for row in chance.sample(rows, chance.randrange(3)):
        row[chance.choice(keys)] = chance.choice(ODD_VALUES)
    found = ["{" + ",".join(f'"{key}":{value}' for key, value in row.items()) + "}" for row in rows]
    for _ in range(chance.randrange(3)):
        found.insert(chance.randrange(42), chance.choice(ODD_LINES))
    return chance.choice(["\n", "\r\n", "\r"]).join(found).encode(errors="surrogateescape")


def test_the_core_gives_what_reading_line_by_line_gives(small_batches, monkeypatch):
    chance, real, tables = random.Random(1), jsonl.plain_table, []

    def noted(*arguments):
        tables.append(real(*arguments))
        return tables[-1]

    for _ in range(60):
        data = random_lines(chance)
        encoding = chance.choice(["utf-8", "utf-8", "cp1252"])
        results = []
        for way in (noted, lambda *_: None):
            monkeypatch.setattr(jsonl, "plain_table", way)
            source = opened(write("a.jsonl", data), encoding=encoding)
            results.append((source.schema.to_string(), outcome(batches(source))))
        assert results[0] == results[1], data
    assert sum(table is not None for table in tables) > len(tables) / 2


def test_keys_past_the_limit_are_kept_together(monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_COLUMNS", 3)
    rows = [{"content": "a", f"k{n}": n} for n in range(4)]
    rows.append({"content": "a", "k0": 9, "z": [None], "reference": "r", jsonl.REST: "own"})
    frame = rb.read_documents(write("a.jsonl", as_jsonl(rows)))
    assert list(frame) == ["content", "k0", "k1", "rubricate.rest", "reference"]
    rest = [None, None, {"k2": 2}, {"k3": 3}, {"z": [None], jsonl.REST: "own"}]
    assert frame[jsonl.REST].tolist() == rest
    rb.Pipeline().run("a.jsonl", "out")
    assert pd.read_parquet("out")[jsonl.REST][2] == '{"k2":2}'


def test_a_table_whose_rows_are_wide_keeps_its_columns(monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_COLUMNS", 3)
    rows = [{"content": "a"} | dict.fromkeys("uvwxyz", 1)] * 2
    assert rb.read_documents(write("a.jsonl", as_jsonl(rows))).to_dict("records") == rows


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_a_cut_off_table_keeps_the_rows_before_the_cut(name):
    rows = [(n, f"Tide {n**9}") for n in range(9000)]
    if name == "a.csv":
        written, head = "n,content\n" + "".join(f"{n},{tide}\n" for n, tide in rows), 1
    else:
        written, head = as_jsonl({"n": n, "content": tide} for n, tide in rows), 0
    cut = gzip.compress(written.encode())[:-5000]
    count = zlib.decompressobj(wbits=31).decompress(cut).count(b"\n") - head
    frame = rb.read_documents(write(f"{name}.gz", cut), on_error="record")
    assert frame.content[:-1].tolist() == [tide for _, tide in rows[:count]]
    assert frame[ERROR].notna().tolist() == [False] * count + [True]
    assert f"{name}.gz cannot be read to its end" in frame[ERROR][count]
    last = batches(opened(f"{name}.gz"))[-1].spans[-1]
    assert (last.is_last, last.is_retried) == (True, False)


@pytest.mark.parametrize("name", ["a.jsonl.gz", "a.csv.zst", "a.parquet"])
def test_a_ruined_file_is_one_failed_row_among_the_others(name):
    write(f"in/1{name}", b"ruined")
    write(f"in/2{name}", FILES[name])
    report = rb.Pipeline().run("in", "out")
    assert (report.documents, report.failures.reference.tolist()) == (61, [f"1{name}"])
    frame = rb.read_documents("in", on_error="record")
    assert frame[ERROR].notna().tolist() == [True] + [False] * 60


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("is_surveyed", [False, True])
def test_a_file_that_cannot_be_opened_is_retried(name, is_surveyed, monkeypatch):
    def refuse(file):
        raise TimeoutError("no answer")

    write(name, FILES[name])
    source = opened(name) if is_surveyed else None
    monkeypatch.setattr(File, "open", refuse)
    [rows] = batches(source or opened(name))
    assert f"{name} cannot be read (TimeoutError: no answer)" in rows.failures[0]
    assert [(span.rows, span.is_last, span.is_retried) for span in rows.spans] == [(1, True, True)]


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv.zst", "a.parquet"])
def test_a_connection_that_breaks_is_no_lasting_damage(name, monkeypatch):
    class Breaking(io.BytesIO):
        def read(self, size=-1):
            raise RuntimeError("connection reset")

    source = open_source([remote(name)], SourceOptions())
    pieces = list(source.pieces([Pending(source.files[0])]))
    monkeypatch.setattr(File, "open", lambda file: Breaking(FILES[name]))
    [rows] = [rows for piece in pieces for rows in piece.read()]
    assert "connection reset" in rows.failures[0]
    assert rows.spans[0].is_retried


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_a_retried_file_brings_its_columns(name, monkeypatch):
    def refuse(file):
        raise PermissionError(13, "Permission denied")

    frame = pd.DataFrame({"reference": ["r"], "content": ["Dues"], "port": ["Köln"]})
    if name == "a.parquet":
        frame = frame.assign(reference=[7], content=[b"Dues"])
    writers = {"a.csv": partial(frame.to_csv, index=False), "a.parquet": frame.to_parquet}
    writers["a.jsonl"] = partial(frame.to_json, orient="records", lines=True)
    writers[name](name)
    with monkeypatch.context() as patch:
        patch.setattr(File, "open", refuse)
        assert rb.TitleGenerator().run(name, "out").failed == 1
    assert rb.TitleGenerator().run(name, "out").failed == 0
    assert pd.read_parquet("out")[list(frame)].to_dict("records") == frame.to_dict("records")
