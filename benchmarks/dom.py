"""Dom beside Norconex's DOMTagger on a warm JVM: CPU time on one thread, best of five rounds."""

import subprocess
import tempfile
import time
from pathlib import Path

import pandas as pd
import pyarrow as pa
import rubricate as rb
from common import Inputs, megabytes

NORCONEX = Path(__file__).parent / "norconex"
ROUNDS = 5
SELECTORS = {
    "title": "text",
    "h1": "text",
    "meta[name='description']": "attr(content)",
    "meta[property=og:title]": "attr(content)",
    "link[rel=canonical]": "attr(href)",
    "div p a[href*=http]": "text",
    "img": "attr(alt)",
}
Result = tuple[float, list[str]]
"""The seconds, and each page's joined values for each selector."""


def ours(pages: list[bytes]) -> Result:
    frame = pd.DataFrame({"content": pd.array(pages, pd.ArrowDtype(pa.large_binary()))})
    frame["document.contentType"] = "text/html"
    dom = rb.Dom(
        operations=[rb.Selection(one, to_field=one, extract=how) for one, how in SELECTORS.items()]
    )
    rb.set_threads(1)
    times = []
    for _ in range(ROUNDS):
        began = time.process_time()
        found = frame.rb.enrich(dom, progress=False)
        times.append(time.process_time() - began)
    return min(times), [
        "\1".join(cell) for row in found[list(SELECTORS)].to_numpy() for cell in row
    ]


def norconex(pages: list[bytes]) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        classpath, given, found = (Path(folder, name) for name in ("classpath", "in", "out"))
        resolve = ["mvn", "-q", "-B", "dependency:build-classpath"]
        resolve.append(f"-Dmdep.outputFile={classpath}")
        subprocess.run(resolve, cwd=NORCONEX, check=True, capture_output=True)
        given.mkdir()
        for number, page in enumerate(pages):
            (given / f"{number:08}").write_bytes(page)
        java = ["java", "-cp", classpath.read_text(), NORCONEX / "Selectors.java", given, found]
        pairs = [word for pair in SELECTORS.items() for word in pair]
        subprocess.run([*java, *pairs], check=True, capture_output=True)
        taken, *values = found.read_bytes().decode().split("\0")
    return float(taken), values


def main(inputs: Inputs) -> None:
    pages = [page.encode() for page in inputs.pages()]
    size = megabytes(pages)
    (our_time, our_values), (their_time, their_values) = ours(pages), norconex(pages)
    print(f"{len(pages)} pages, {size:.1f} MB, {len(SELECTORS)} selectors")
    print(f"  rubricate {size / our_time:9.1f} MB/s  {their_time / our_time:.2f}x Norconex")
    print(f"  Norconex  {size / their_time:9.1f} MB/s")
    same = [one == other for one, other in zip(our_values, their_values, strict=True)]
    for place, selector in enumerate(SELECTORS):
        print(f"  {selector:28} the same values on {sum(same[place :: len(SELECTORS)])} pages")
