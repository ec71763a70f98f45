import json
import subprocess
import sys
import textwrap
from pathlib import Path

import rubricate as rb

ROOT = Path(__file__).parent.parent
PROSE = "We met on Monday. The harbour dues rise in May. Boats pay harbour dues by length."


def read_cases(name):
    lines = (ROOT / "tests/cases" / f"{name}.jsonl").read_bytes().splitlines()
    return [json.loads(line) for line in lines]


def assert_reads_back_and_shows(handler):
    pipeline = rb.Pipeline([handler])
    for format in ("yaml", "json", "xml"):
        assert rb.Pipeline.from_string(pipeline.to_string(format)) == pipeline, format
    assert type(handler).__name__ in handler._repr_html_()


def write(path, data):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def saved(folder):
    """Each saved file's content, by its path below `folder`."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    named = {path.relative_to(folder).as_posix(): path for path in files}
    return {n: path.read_bytes() for n, path in named.items() if not n.startswith(".rubricate/")}


def python(code, **options):
    command = [sys.executable, "-c", textwrap.dedent(code)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def pdf(lines, title="", encrypted=False):
    text = " ".join(f"({line}) Tj 0 -20 Td" for line in lines)
    stream = f"BT /F1 12 Tf 72 720 Td {text} ET"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R "
        "/Resources << /Font << /F1 5 0 R >> >> >>",
        f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        f"<< /Title ({title}) >>",
        f"<< /Filter /Standard /V 1 /R 2 /O <{'11' * 32}> /U <{'22' * 32}> /P -4 >>",
    ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    lock = "/Encrypt 7 0 R /ID [<01> <01>]" if encrypted else ""
    trailer = f"trailer\n<< /Size 8 /Root 1 0 R /Info 6 0 R {lock} >>\nstartxref\n{len(body)}"
    return f"{body}xref\n0 8\n{table}{trailer}\n%%EOF".encode()
