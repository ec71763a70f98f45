"""Small PDFs in which every piece of text has a stated place and size."""

import math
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


def stream(content):
    return b"<</Length %d>>stream\n%s\nendstream" % (len(content), content)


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
    body, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    trailer = b"trailer<</Size %d/Root 1 0 R/Info 6 0 R>>\nstartxref\n%d" % (size, len(body))
    return b"%sxref\n0 %d\n%s%s\n%%%%EOF" % (body, size, table, trailer)
