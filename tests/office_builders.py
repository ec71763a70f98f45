"""Small office files. LibreOffice wrote those in cases/office, from texts made for these tests."""

import gzip
import io
import zipfile

import archive_builders
import docx
from helpers import ROOT

CASES = ROOT / "tests/cases/office"
OOXML = "http://schemas.openxmlformats.org"
RELATIONS = f"{OOXML}/officeDocument/2006/relationships"


def case(name):
    if (packed := CASES / f"{name}.gz").exists():
        return gzip.decompress(packed.read_bytes())
    return (CASES / name).read_bytes()


def changed(data, *swaps, added=()):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", 8) as new:
        for name in old.namelist():
            part = old.read(name)
            for before, after in swaps:
                part = part.replace(before.encode(), after.encode())
            new.writestr(name, part)
        for name, part in added:
            new.writestr(name, part)
    return out.getvalue()


def word(*paragraphs, title=""):
    document = docx.Document()
    document.core_properties.title = title
    document.save(file := io.BytesIO())
    return changed(file.getvalue(), ("<w:body>", "<w:body>" + "".join(paragraphs)))


def run(text, points=None):
    size = f'<w:rPr><w:sz w:val="{2 * points}"/></w:rPr>' if points else ""
    return f'<w:r>{size}<w:t xml:space="preserve">{text}</w:t></w:r>'


def para(text, style="Normal", points=None):
    runs = text if text.startswith("<") else run(text, points)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def zipped(parts):
    return archive_builders.zipped(parts.items())


def relations(*triples):
    inside = "".join(
        f'<Relationship Id="{name}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for name, kind, target in triples
    )
    return f"<Relationships>{inside}</Relationships>"


def word_with_part(body, kind, name, data):
    """The body refers to the part as `r:id="part"`."""
    return zipped(
        {
            "word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": relations(("part", kind, name)),
            f"word/{name}": data,
        }
    )


def shape(text, x, y, placeholder=None, width=300, height=40):
    role = f'<p:ph type="{placeholder}"/>' if placeholder else ""
    lines = "".join(f"<a:p><a:r><a:t>{line}</a:t></a:r></a:p>" for line in text.split("\n"))
    return (
        f"<p:sp><p:nvSpPr><p:nvPr>{role}</p:nvPr></p:nvSpPr>"
        f'<p:spPr><a:xfrm><a:off x="{x}" y="{y}"/>'
        f'<a:ext cx="{width}" cy="{height}"/></a:xfrm></p:spPr><p:txBody>{lines}</p:txBody></p:sp>'
    )


def slides(*shapes):
    """A slide for each argument. The part of one that is None is missing."""
    ids = "".join(f'<p:sldId id="9" r:id="s{n}"/>' for n in range(len(shapes)))
    parts = {
        "ppt/presentation.xml": f"<p:presentation><p:sldIdLst>{ids}</p:sldIdLst></p:presentation>",
        "ppt/_rels/presentation.xml.rels": relations(
            *((f"s{n}", "slide", f"slides/{n}.xml") for n in range(len(shapes)))
        ),
    }
    for n, own in enumerate(shapes):
        if own is not None:
            tree = f"<p:cSld><p:spTree>{own}</p:spTree></p:cSld>"
            parts[f"ppt/slides/{n}.xml"] = f"<p:sld>{tree}</p:sld>"
    return zipped(parts)


def sheet(cells, code="General"):
    """One row, whose cells may have the number format `code` as `s="0"`."""
    formats = f"<numFmts><numFmt numFmtId=\"200\" formatCode='{code}'/></numFmts>"
    return zipped(
        {
            "xl/workbook.xml": '<book><sheets><sheet name="Fees" r:id="a"/></sheets></book>',
            "xl/_rels/workbook.xml.rels": relations(("a", "worksheet", "1.xml")),
            "xl/styles.xml": f'<styles>{formats}<cellXfs><xf numFmtId="200"/></cellXfs></styles>',
            "xl/1.xml": f"<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>",
        }
    )
