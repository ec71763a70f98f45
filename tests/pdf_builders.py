"""Small PDFs in which every piece of text has a stated place and size."""

import math
import zlib
from typing import NamedTuple

# Two codes that WinAnsi leaves free stand for a ligature and a letter beyond 16 bits.
CODES = {"\ufb01": "\x81", "\U0001d465": "\x8d"}
CMAP = (
    b"/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /X def "
    b"1 begincodespacerange <00> <FF> endcodespacerange "
    b"3 beginbfchar <AD> <00AD> <81> <FB01> <8D> <D835DC65> endbfchar endcmap end end"
)


class Text(NamedTuple):
    x: float
    y: float
    size: float
    text: str
    angle: float = 0
    is_bold: bool = False

    def drawn(self):
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        codes = b"".join(
            CODES[letter].encode("latin-1") if letter in CODES else letter.encode("cp1252")
            for letter in self.text
        )
        font = "Bold" if self.is_bold else "Plain"
        matrix = f"{cos:f} {sin:f} {-sin:f} {cos:f} {self.x} {self.y}"
        return f"BT /{font} {self.size} Tf {matrix} Tm <{codes.hex()}> Tj ET\n".encode()


def lines(*texts, x=72, y=760, size=11, pitch=1.25, is_bold=False):
    return [
        Text(x, y - size * pitch * row, size, text, is_bold=is_bold)
        for row, text in enumerate(texts)
    ]


def row_by_row(*columns, width=250):
    placed = [lines(*column, x=30 + width * place, size=9) for place, column in enumerate(columns)]
    return [cell for row in zip(*placed, strict=True) for cell in row]


def stream(data, entries=b""):
    return b"<<%s/Length %d>>stream\n%s\nendstream" % (entries, len(data), data)


def pdf(*pages, info="", catalog=""):
    """Each page is a list of `Text`, drawn in that order."""
    font = b"<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding/ToUnicode 3 0 R>>"
    kids = " ".join(f"{8 + 2 * place} 0 R" for place in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>".encode(),
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
        stream(CMAP),
        font % b"Helvetica",
        font % b"Helvetica-Bold",
        f"<<{info}>>".encode(),
    ]
    for page in pages:
        objects.append(stream(b"".join(text.drawn() for text in page)))
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R"
            b"/Resources<</Font<</Plain 4 0 R/Bold 5 0 R>>>>>>" % len(objects)
        )
    return _file(objects, b"/Info 6 0 R")


def _file(objects, trailer=b""):
    body, table = b"%PDF-1.7\n", b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    trailer = b"trailer<</Size %d/Root 1 0 R%s>>\nstartxref\n%d" % (size, trailer, len(body))
    return b"%sxref\n0 %d\n%s%s\n%%%%EOF" % (body, size, table, trailer)


def pdf_file(content, page=b"", catalog=b"", more=(), font=None):
    """One page with the font /F. The page is object 3, and `more` are objects 6, 7 and so on."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R%s>>" % catalog,
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R"
        b"/Resources<</Font<</F 5 0 R>>>>%s>>" % page,
        stream(content),
        font or b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        *more,
    ]
    return _file(objects)


def shown(x, y, size, text):
    codes = text.encode("cp1252").hex().encode()
    return b"q BT /F %g Tf %g %g Td <%s> Tj ET Q\n" % (size, x, y, codes)


def pdf_in_any_script(*pieces, width=500):
    """Each piece is (x, y, size, glyphs), drawn from left to right. A glyph is `width` wide."""
    glyphs = sorted({glyph for *_, text in pieces for glyph in text})
    code = {glyph: 33 + n for n, glyph in enumerate(glyphs)}
    pairs = "".join(f"<{code[g]:02X}> <{g.encode('utf-16-be').hex()}>\n" for g in glyphs)
    cmap = (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /X def "
        f"1 begincodespacerange <00> <FF> endcodespacerange {len(glyphs)} beginbfchar\n{pairs}"
        "endbfchar endcmap CMapName currentdict /CMap defineresource pop end end"
    )
    font = (
        b"<</Type/Font/Subtype/Type1/BaseFont/Plain/FirstChar 33/LastChar %d/Widths[%s]"
        b"/ToUnicode 6 0 R>>" % (32 + len(glyphs), b" ".join([b"%d" % width] * len(glyphs)))
    )
    content = b"".join(
        b"BT /F %g Tf %g %g Td <%s> Tj ET\n"
        % (size, x, y, bytes(map(code.get, text)).hex().encode())
        for x, y, size, text in pieces
    )
    return pdf_file(content, font=font, more=[stream(cmap.encode())])


def _appearance(text):
    entries = b"/Type/XObject/Subtype/Form/BBox[0 0 300 16]/Resources<</Font<</F 5 0 R>>>>"
    return stream(shown(2, 4, 11, text), entries)


def pdf_with_annotations(content, *notes):
    """Each note is (x, y, the entries of its dictionary, the text that a viewer shows)."""
    more, every, fields = [], [], []
    for x, y, entries, text in notes:
        number = 6 + len(more)
        more.append(
            b"<</Type/Annot/F 4/P 3 0 R/Rect[%d %d %d %d]/DA(/F 11 Tf 0 g)/AP<</N %d 0 R>>%s>>"
            % (x, y - 4, x + 300, y + 12, number + 1, entries)
        )
        more.append(_appearance(text))
        every.append(b"%d 0 R" % number)
        fields += every[-1:] if b"/Widget" in entries else []
    form = b"/AcroForm<</Fields[%s]/DR<</Font<</F 5 0 R>>>>>>" % b" ".join(fields)
    return pdf_file(content, b"/Annots[%s]" % b" ".join(every), form if fields else b"", more)


def form_field(x, y, name, value):
    entries = b"/Subtype/Widget/FT/Tx/T(%s)/V(%s)" % (name.encode(), value.encode("cp1252"))
    return x, y, entries, value


def typed_note(x, y, text):
    return x, y, b"/Subtype/FreeText/Contents(%s)" % text.encode("cp1252"), text


def pdf_portfolio(cover, files):
    more, names = [], b""
    for name, data in sorted(files.items()):
        number, name = 6 + len(more), name.encode()
        more.append(b"<</Type/Filespec/F(%s)/UF(%s)/EF<</F %d 0 R>>>>" % (name, name, number + 1))
        more.append(stream(zlib.compress(data), b"/Type/EmbeddedFile/Filter/FlateDecode"))
        names += b"(%s) %d 0 R " % (name, number)
    catalog = (
        b"/Collection<</Type/Collection/View/D>>/Names<</EmbeddedFiles<</Names[%s]>>>>" % names
    )
    return pdf_file(cover, catalog=catalog, more=more)
