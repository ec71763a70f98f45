"""Quotes, headings, odd bytes and odd values in CSV, TSV and JSON Lines."""

import csv
import json
import random
from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb
from helpers import write

TWO_WAYS = 'reference\tcontent\na\t"We sail at noon.\nb\tTides turn.\nc\tThe pipe is 12"\n'


def contents(name, data, **options):
    return rb.read_documents(write(name, data), **options).content.tolist()


def test_a_tsv_that_reads_two_ways_asks_for_its_quoting():
    with pytest.raises(rb.RubricateError, match=r"We sail at noon.*set quoting"):
        contents("t.tsv", TWO_WAYS)
    assert len(contents("t.tsv", TWO_WAYS, quoting="none")) == 3
    assert len(contents("t.tsv", TWO_WAYS, quoting="double")) == 1


@pytest.mark.parametrize("telling", ['A 3" nail', '"Go," she said.'])
def test_another_row_shows_that_a_tsv_has_no_quoting(telling):
    assert contents("t.tsv", f'{TWO_WAYS}d\t"Ahoy"\ne\t{telling}\n') == [
        '"We sail at noon.',
        "Tides turn.",
        'The pipe is 12"',
        '"Ahoy"',
        telling,
    ]


@pytest.mark.parametrize("quoted", [True, False])
def test_random_tsv_files_are_read_as_written(quoted):
    pieces = ['"', "a", "b ", ",", *(["\t", "\n"] if quoted else [])]
    chance = random.Random(1)
    for _ in range(40):
        texts = ["".join(chance.choices(pieces, k=4)) + chance.choice('z"') for _ in range(30)]
        rows = [("reference", "content"), *enumerate(texts)]
        with Path("t.tsv").open("w", newline="") as file:
            if quoted:
                csv.writer(file, delimiter="\t").writerows(rows)
            else:
                file.writelines(f"{name}\t{text}\n" for name, text in rows)
        assert rb.read_documents("t.tsv").content.tolist() == texts


@pytest.mark.parametrize("heading", ["Order\nid", "Size, cm", "a;b;c;d", "One\r\n\r\ntwo, three"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", ["", 'Our "pages"\n\n'])
def test_a_quoted_heading_may_hold_anything(heading, separator, title):
    for row in ({heading: "1", "content": "  indented"}, {"content": "  indented", heading: "1"}):
        header = separator.join(row).replace(heading, f'"{heading}"')
        path = write("a.csv", f"{title}{header}\n{separator.join(row.values())}\n")
        assert rb.read_documents(path).to_dict("records") == [row]


def test_spaces_after_separators_need_not_precede_quotes():
    assert contents("a.csv", 'n, content,"Size, cm"\n1, Dues rise., 2\n') == ["Dues rise."]


def test_quotes_that_would_leave_a_tsv_row_short_are_text():
    assert contents("t.tsv", 'content\tsize\n"Pipe\t3\nNail\t2"\n') == ['"Pipe', "Nail"]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "data",
    [
        'reference\tcontent\tnote\na\t"We sail.\nb\tmid\nc\tThe pipe is 12"\n',
        'reference\tcontent\tnote\na\t"We sail.\nb\nc\tThe pipe is 12"\tlong\n',
        'reference\tcontent\tnote\na\tDues\t"We sail.\nb\tmid\nc\tThe pipe is 12"\n',
        'content\tnote\n"We sail.\nmid\nThe pipe is 12"\n',
    ],
)
def test_tsv_rows_without_their_empty_last_cells_do_not_merge(data, end):
    data = data.replace("\n", end)
    with pytest.raises(rb.RubricateError, match=r"We sail.*set quoting"):
        contents("t.tsv", data.encode())
    told = write("t.tsv", f'{data}d\tA 3" nail{end}'.encode())
    assert len(rb.read_documents(told, on_error="record")) == 4


@pytest.mark.parametrize("rest", ["", "\t", "\tlong"])
@pytest.mark.parametrize("text", ["We sail.\nTides turn.", "Tides:\n\thigh\n\tlow\nand\nso\non"])
def test_a_quoted_tsv_cell_of_several_lines_stays_whole(text, rest):
    assert contents("t.tsv", f'reference\tcontent\tnote\na\t"{text}"{rest}\n') == [text]


def test_the_separator_and_the_quoting_can_be_named():
    data = "n^content\n1^'a^b, \"c\"'\n"
    assert contents("a.csv", data, separator="^", quoting="single") == ['a^b, "c"']
    assert contents("a.csv", "content\na,b\n", separator=r"\t") == ["a,b"]
    with pytest.raises(rb.RubricateError, match=r"separator: .*one character"):
        contents("a.csv", data, separator="^^")
    with pytest.raises(rb.RubricateError, match="quoting: it is for CSV"):
        contents("a.jsonl", '{"content": "a"}', quoting="none")


def test_another_quoting_is_another_job():
    rb.Pipeline().run(write("t.tsv", TWO_WAYS), "out", quoting="none")
    with pytest.raises(rb.RubricateError, match="other options"):
        rb.Pipeline().run("t.tsv", "out", quoting="double")


LINES = [("a.jsonl", b"", b'{"content":"%s"}\n'), ("a.csv", b"content\n", b"%s\n")]


@pytest.mark.parametrize(("name", "head", "line"), LINES)
def test_a_stray_byte_in_utf8_is_one_character(name, head, line):
    data = head + line % "Grüße aus Köln".encode() * 1000 + line % b"it\x92s"
    assert contents(name, data)[-2:] == ["Grüße aus Köln", "it\ufffds"]


@pytest.mark.parametrize(("name", "head", "line"), LINES)
def test_a_row_in_another_encoding_fails_and_keeps_its_bytes(name, head, line):
    data = head + line % "Köln".encode() + line % "Grüße".encode("cp1252")
    frame = rb.read_documents(write(name, data), encoding="utf-8", on_error="record")
    assert r"Gr\xfc\xdfe" in frame.content[1]
    assert "another encoding" in frame["rubricate.error"][1]


def test_a_gb18030_table_is_read_as_detected():
    text = "港口费用将在五月上涨。船只按长度付费。€"
    assert contents("a.csv", f"content\n{text}\n".encode("gb18030")) == [text]


def test_half_an_emoji_keeps_its_row():
    line = r'{"content": "\ud83d\ude00 \\ud83d", "bio": "\ude00 cut \uD83D\n"}'
    assert rb.read_documents(write("a.jsonl", line)).to_dict("records") == [
        {"content": "😀 \\ud83d", "bio": "\ufffd cut \ufffd\n"}
    ]


def test_strings_in_a_mixed_column_gain_no_quotes():
    values = [1, "b.txt", "2", ["x"], None]
    write("t.jsonl", "\n".join(json.dumps({"content": "a", "k": value}) for value in values))
    assert rb.read_documents("t.jsonl").k.tolist() == values
    for to in ("out", "out.parquet"):
        rb.Pipeline().run("t.jsonl", to)
        assert pd.read_parquet(to).k.dropna().tolist() == ["1", "b.txt", "2", '["x"]']
        assert rb.read_documents(to).k[1] == "b.txt"


def test_a_mixed_reference_names_its_copy():
    write("t.jsonl", '{"content":"a","reference":1}\n{"content":"b","reference":"b.txt"}\n')
    paths = rb.read_documents("t.jsonl").rb.save("raw").path
    assert [Path(path).name for path in paths] == ["1", "b.txt"]


@pytest.mark.parametrize("note", ["README.txt", "docs/Readme", "LICENSE", "_temporary/0/a.csv"])
@pytest.mark.parametrize("source_format", [None, "csv"])
def test_a_note_among_tables_is_passed_over(note, source_format):
    write("s/a.csv", "reference,content\nx,Dues rise.\n")
    write(f"s/{note}", "About")
    assert rb.read_documents("s", source_format=source_format).reference.tolist() == ["x"]


def test_tables_beside_another_file_could_be_either():
    write("s/a.csv", "reference,content\nx,Dues rise.\n")
    write("s/export.py", "pass")
    with pytest.raises(rb.RubricateError, match=r"export\.py.*glob=.*source_format='files'"):
        rb.read_documents("s")
    assert len(rb.read_documents("s", source_format="files")) == 2
    write("s/a.csv", "boat,dues\nx,5\n")
    assert rb.read_documents("s").reference.tolist() == ["a.csv", "export.py"]
