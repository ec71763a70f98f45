"""Bytes become the same text as one value, in a column and in a table."""

import random
from pathlib import Path

import pyarrow as pa
import pytest
import rubricate as rb
from rubricate import _native
from rubricate.data.decoding import decode

TEXT = "Café “prices” rise by £5 – naïve?"
GERMAN = "Größere Fähren fahren täglich über die Förde."
POLISH = "Opłaty portowe wzrosną w maju. Łodzie płacą opłaty według długości."
TURKISH = "Liman ücretleri mayıs ayında artacak. Gemiler uzunluğa göre öder."
RUSSIAN = "Портовые сборы вырастут в мае. Суда платят по длине."
CHINESE = "港口费用将在五月上涨。船只按长度付费。€"
JAPANESE = "港の料金は五月に上がります。船は長さに応じて支払います。"
KOREAN = "항구 요금은 오월에 오릅니다. 배는 길이에 따라 요금을 냅니다."
LEGACY = [
    ("cp1252", GERMAN),
    ("cp1250", POLISH),
    ("iso8859-2", POLISH),
    ("cp1254", TURKISH),
    ("cp1251", RUSSIAN),
    ("koi8-r", RUSSIAN),
    ("gb18030", CHINESE),
    ("shift_jis", JAPANESE),
    ("euc-jp", JAPANESE),
    ("euc-kr", KOREAN),
]
WIDE = [("utf-16-le", "The dues rise."), ("utf-16-be", RUSSIAN), ("utf-32", GERMAN)]


def parsed(content, reference=None, **metadata):
    return rb.Parse()(rb.Document(content, reference, metadata))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [TEXT, "Café", "£5 only"])
def test_encodings(text, encoding):
    assert rb.title([text.encode(encoding)]) == [text]
    assert parsed(f"<p>{text}</p>".encode(encoding)).content == text


@pytest.mark.parametrize(
    ("text", "charset"), [("Łódź", "iso-8859-2"), ("日本語", "shift_jis"), ("Дом", "koi8-r")]
)
def test_declared_and_given_charsets(text, charset):
    assert parsed(f'<meta charset="{charset}"><p>{text}'.encode(charset)).content == text
    header = {"document.contentType": f"text/plain; charset={charset}"}
    assert parsed(text.encode(charset), **header).content == text
    handler = rb.TitleGenerator(to_field="t", source_charset=charset)
    assert handler(rb.Document(text.encode(charset))).metadata == {"t": [text]}


def test_a_wrong_charset_is_an_error():
    with pytest.raises(rb.RubricateError, match=r"a\.txt.*not utf-8"):
        rb.TitleGenerator(source_charset="utf-8")(rb.Document(TEXT.encode("cp1252"), "a.txt"))


@pytest.mark.parametrize(("charset", "text"), [*LEGACY, *WIDE, ("iso-2022-jp", JAPANESE)])
def test_undeclared_text_is_read_alike_everywhere(charset, text):
    data = f"<p>{text}</p>".encode(charset)
    assert rb.plain_text(data) == text
    assert rb.between([data], "<p>", "</p>") == [[text]]
    Path("a.csv").write_bytes(f"content\n{text}\n".encode(charset))
    assert rb.read_documents("a.csv").content.tolist() == [text]


def test_valid_utf8_is_utf8_whatever_is_declared():
    page = '<meta charset="iso-8859-1"><p>Größe</p>'.encode()
    assert rb.plain_text(page) == "Größe"
    assert [rb.between(page, "<p>", "</p>")] == rb.between([page], "<p>", "</p>") == [["Größe"]]
    assert decode("Größe".encode(), content_type="text/plain; charset=koi8-r") == "Größe"


@pytest.mark.parametrize("text", [GERMAN, RUSSIAN, CHINESE])
def test_a_stray_byte_in_utf8_is_one_replacement(text):
    data = f"<p>{text}".encode() + b"\xa9</p>"
    assert rb.plain_text(data) == f"{text}\ufffd"
    assert rb.between([data], "<p>", "</p>") == [[f"{text}\ufffd"]]


@pytest.mark.parametrize(
    "word", ["café", "CAFÉ", "città", "Köln", "złoty", "it’s", "£5", "π", "日", "ok👍"]
)
@pytest.mark.parametrize("stray", [b"\xff", b"\x92s", b"\xe2\x80 end"])
def test_one_good_character_outweighs_one_stray_byte(word, stray):
    data = f"The board met. Le {word}. ".encode() + stray
    assert rb.plain_text(data) == data.decode(errors="replace")
    Path("a.csv").write_bytes(b"content\n" + b"Dues\n" * 2000 + word.encode() + b"\nit" + stray)
    assert rb.read_documents("a.csv").content[2000] == word


def test_a_stray_byte_may_touch_the_only_good_character():
    assert decode("Le café".encode() + b"\xff") == "Le café\ufffd"


UTF8_BY_CHANCE = [
    ("cp866", RUSSIAN),
    *(("cp1252", text) for text in ["„Spaß“", "”PÅ”", "“AMANHÃ”", "“CAFÉ”", "«\xa0café\xa0»"]),
    *(("iso8859-2", text) for text in ["Nový plášť", "PÓŁ dnia są"]),
    ("cp1251", "see Він here"),
]


@pytest.mark.parametrize(("charset", "text"), [*LEGACY, *UTF8_BY_CHANCE])
def test_no_stretch_of_legacy_text_passes_for_broken_utf8(charset, text):
    for start in range(len(text)):
        for end in range(start + 4, len(text) + 1):
            data = text[start:end].encode(charset)
            assert _native.charset_of(data) != "UTF-8" or "\ufffd" not in decode(data)


def test_a_column_takes_as_it_is_just_what_decode_leaves_as_it_is():
    rng = random.Random(1)
    pieces = [
        b"dues " * 9,
        "é".encode(),
        b"\xe9",
        b"\0",
        b"\1",
        b"\x1b$B",
        b"\xef\xbb\xbf",
        b"%PDF-",
    ]
    rows = [b"".join(rng.choices(pieces, k=rng.randrange(5))) for _ in range(400)]
    plain = pa.array(_native.plain_utf8(pa.chunked_array([rows], pa.large_binary())))
    for row, is_plain in zip(rows, plain.to_pylist(), strict=True):
        text = decode(row)
        assert is_plain == (text is not None and text.encode() == row)


@pytest.mark.parametrize(
    "sample",
    [
        "Grüße aus Köln\n".encode() * 100 + b"it\x92s\n",
        (CHINESE * 3).encode()[:-1],
        b"Dues rise.\n" * 1000 + "é".encode()[:1],
        b"",
    ],
    ids=["stray byte", "cut", "cut in its first accent", "empty"],
)
def test_a_table_stays_utf8(sample):
    assert _native.charset_of(sample) == "UTF-8"


def test_a_cell_does_not_declare_the_encoding_of_its_table():
    table = f"content\n<meta charset=koi8-r>{GERMAN}\n"
    assert _native.charset_of(table.encode("cp1252")) == "windows-1252"


@pytest.mark.parametrize(
    ("text", "codec", "label"),
    [
        ("it’s ½", "cp1252", "ISO-8859-1"),
        ("①番", "cp932", '"Shift_JIS"'),
        ("Дом", "cp866", "ibm866"),
        (GERMAN, "cp1252", "utf-8"),
        (GERMAN, "cp1252", "hex"),
        (GERMAN, "utf-16", "iso-8859-1"),
    ],
)
def test_a_content_type_counts_unless_the_bytes_refute_it(text, codec, label):
    assert decode(text.encode(codec), content_type=f"text/plain; charset={label}") == text


def test_a_tag_at_the_edge_of_the_sniffed_bytes_is_read():
    page = "<html>é".encode().ljust(8187) + b"<meta charset=utf-8><p>Dues rise.</p>"
    assert rb.plain_text(page).endswith("Dues rise.")


@pytest.mark.parametrize("content_type", [None, "text/plain; charset=iso-8859-1"])
def test_binary_data_has_no_text(content_type):
    rng = random.Random(2)
    for data in [bytes(100), b"%PDF-1.4\n", *(rng.randbytes(400) for _ in range(50))]:
        assert decode(data, content_type=content_type) is None


STRAYS = [
    ("gbk", "gb2312", CHINESE[:-1], b"\xb8"),  # Half a character, as where a server cuts a teaser.
    ("cp932", "shift_jis", JAPANESE, b"\x8d"),
    ("cp949", "euc-kr", KOREAN, b"\xb8"),
    ("cp1251", "windows-1251", RUSSIAN, "И".encode()),  # A widget in UTF-8.
    ("cp1252", "windows-1252", GERMAN, "”".encode()),
]


@pytest.mark.parametrize(("codec", "label", "text", "stray"), STRAYS)
@pytest.mark.parametrize("place", [0, 10, 99])
def test_a_bad_byte_anywhere_costs_no_other_text(codec, label, text, stray, place):
    lines = [text.encode(codec)] * 99
    lines.insert(place, b"cut " + stray + b" ...")
    for head in (f"<meta charset={label}>", ""):
        assert rb.plain_text(head.encode() + b"<p>" + b"<p>".join(lines)).count(text) == 99
    Path("a.csv").write_bytes(b"\n".join([b"content", *lines]))
    assert rb.read_documents("a.csv").content.tolist().count(text) == 99


@pytest.mark.parametrize(("charset", "text"), [*LEGACY, ("iso-2022-jp", JAPANESE)])
def test_letters_count_however_late_they_come(charset, text):
    script = f"<script>{'menu.open(1 < 2);' * 4000}</script>"
    assert rb.plain_text(f"<!doctype html>{script}<p>{text}".encode(charset)) == text


@pytest.mark.parametrize(
    ("head", "codec", "text"),
    [
        ('<link rel="preload" href="/a.js">' * 900 + "<meta charset=ibm866>", "cp866", "Дом"),
        (
            '<META HTTP-EQUIV=Content-Type CONTENT="text/html; CHARSET = macintosh">',
            "mac-roman",
            "été",
        ),
        ("<!-- <meta charset=big5> --><meta charset='koi8-r'>", "koi8-r", "Дом"),
        ("<script>'<meta charset=big5>'</SCRIPT><meta charset=koi8-r>", "koi8-r", "Дом"),
        ('<?xml version="1.0" encoding="koi8-r"?><html>', "koi8-r", "Дом"),
        ("<meta charset=utf-16>", "cp1251", RUSSIAN),
        ("<meta charset=utf-8>", "cp1251", RUSSIAN),
    ],
    ids=["late", "http-equiv", "comment", "script", "xml", "not utf-16", "not utf-8"],
)
def test_what_markup_declares(head, codec, text):
    assert rb.plain_text(f"{head}<p>{text}".encode(codec)) == text


def test_declared_utf8_survives_as_many_bad_bytes_as_it_has_good_characters():
    page = "<meta charset=utf-8><p>Порт</p><p>".encode() + "Дом".encode("cp1251")
    assert rb.plain_text(page).startswith("Порт")


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [GERMAN, KOREAN, f"{JAPANESE}\n", "बंदरगाह शुल्क बढ़ेगा", "Up 👍"])
def test_utf16_without_a_mark(codec, text):
    assert decode(text.encode(codec)) == text


@pytest.mark.parametrize("data", [b"Dues rise.\0", b"abc\0def\0ghij\0", bytes(range(100)) * 2])
def test_zeros_alone_make_no_utf16(data):
    assert decode(data) is None


@pytest.mark.parametrize("text", ["Tea,£5\nRum,£7.50", "See §§ 3 and 4", "«Acme®» at 20°", "50µg"])
def test_signs_are_not_taken_for_letters(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("bad", [b"", b"\xff"])
@pytest.mark.parametrize(("charset", "line"), [("iso2022_jp", JAPANESE), ("gbk", CHINESE[:-1])])
def test_a_bad_byte_in_a_short_table_costs_its_row_at_most(charset, line, bad):
    data = ("content\n" + f"{line}\n" * 20).encode(charset)
    place = data.index(b"\n", len(data) // 2) - 6
    Path("t.csv").write_bytes(data[:place] + bad + data[place + 1 :])
    assert rb.read_documents("t.csv", on_error="record").content.tolist().count(line) == 19
