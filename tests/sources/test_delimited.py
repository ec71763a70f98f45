"""The core's reader of CSV, against Python's."""

import csv
import random
from pathlib import Path

import pytest
import rubricate as rb
from rubricate.sources.tables import delimited, dialect, text
from rubricate.sources.tables.dialect import Dialect, Row, rows

PIECES = ["a", "é", " ", ",", ",", "§", '"', '"', '""', '","', "\n", "\n", "\r\n", "\r"]


def slow_rows(lines, how):
    """After a stray quote, each line that was read in vain, but for the last, is a row alone."""
    at = alone_until = 0
    while at < len(lines):
        reader = csv.reader(
            lines[at : at + 1] if at < alone_until else lines[at:],
            delimiter=how.separator,
            skipinitialspace=how.spaced,
            strict=True,
        )
        try:
            yield next(reader) or [""], lines[at : at + reader.line_num], False
            at += reader.line_num
        except csv.Error:
            yield how.split(lines[at]), lines[at : at + 1], True
            at, alone_until = at + 1, max(alone_until, at + reader.line_num - 1)


def soup(rng):
    written = "".join(rng.choices(PIECES, k=rng.randrange(60))).encode()
    return [line.decode() for line in written.splitlines(keepends=True)]


def test_rows_agree_with_pythons_reader(monkeypatch):
    rng = random.Random(27)
    for _ in range(5000):
        monkeypatch.setattr(dialect, "FIRST_LINES", rng.choice([1, 3, 100]))
        lines, how = soup(rng), Dialect(rng.choice(",§"), spaced=rng.random() < 0.3)
        assert list(rows(iter(lines), how)) == list(slow_rows(lines, how)), lines


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_file_gives_those_rows_wherever_its_blocks_and_batches_end(monkeypatch, encoding):
    rng, how = random.Random(28), Dialect(",")
    for _ in range(60):
        monkeypatch.setattr(text, "CHUNK_BYTES", rng.choice([6, 20, 1000]))
        monkeypatch.setattr(delimited, "BATCH_BYTES", rng.choice([1, 1000, 100_000]))
        lines = ["x,y\n", *soup(rng)]
        Path("a.csv").write_bytes("".join(["content,rest\n", *lines]).encode(encoding))
        options = {"separator": ",", "encoding": encoding, "on_error": "record"}
        frame = rb.read_documents("a.csv", **options).fillna("")
        expected, number = [], 2
        for cells, own, is_stray in slow_rows(lines, how):
            has_surplus = any(cells[2:])
            rest = ",".join(cells[1:] if has_surplus else cells[1:2])
            if "".join(cells).strip():
                place = f"a.csv, line {number}" if is_stray or has_surplus else ""
                expected.append((cells[0], rest, place))
            number += len(own)
        places = frame["rubricate.error"].str.replace(" has .*", "", regex=True)
        assert list(zip(frame.content, frame.rest, places, strict=True)) == expected, lines


def test_lines_that_each_leave_a_quote_open_are_not_read_again_and_again():
    found = rows(iter(['1","a\n'] * 200_000 + ["2,b\n"]), Dialect(","))
    assert [row.has_stray_quote for row in found] == [True] * 200_000 + [False]


def test_a_stray_quote_spoils_just_its_own_line():
    def slowly(lines):
        while lines:
            reader = csv.reader(lines, strict=True)
            try:
                row = Row(next(reader) or [""], lines[: reader.line_num])
            except csv.Error:
                row = Row(Dialect(",").split(lines[0]), lines[:1], has_stray_quote=True)
            yield row
            lines = lines[len(row.lines) :]

    chance = random.Random(0)
    for _ in range(2000):
        lines = ["".join(chance.choices('a,"', k=chance.randrange(6))) + "\n" for _ in range(6)]
        assert list(rows(iter(lines), Dialect(","))) == list(slowly(lines))
