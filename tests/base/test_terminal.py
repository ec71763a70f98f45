import unicodedata

from rubricate.base.terminal import printable


def test_no_control_character_is_left_but_tabs_and_line_ends():
    shown = printable("".join(map(chr, range(0x300))))
    assert {letter for letter in shown if unicodedata.category(letter) == "Cc"} == {"\t", "\n"}


def test_words_and_lines_are_kept():
    assert printable("Größe\t標題\r\nC:\\new") == "Größe\t標題\nC:\\new"
