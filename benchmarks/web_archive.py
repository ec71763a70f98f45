"""From a gzipped WARC file to Parquet with main text and title, beside FastWARC and resiliparse.

The pages have 2 GB before they are packed. Each contender gets a process of its own.
"""

import gzip
import itertools
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from common import ARTICLES, Inputs

PAGE_BYTES = 2e9
PEER_BATCH_ROWS = 1000
RSS_UNIT = 1 if sys.platform == "darwin" else 1024
Contender = Callable[[Path, Path], int]


def record(url: str, page: bytes) -> bytes:
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + page
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return gzip.compress(head.encode() + block + b"\r\n\r\n", compresslevel=6)


def write_warc(folder: Path, path: Path, size: float) -> int:
    """Repeats the pages until they have `size` bytes, and gives their number."""
    records = [
        (record(f"https://example.org/{page.name}", page.read_bytes()), page.stat().st_size)
        for page in sorted(folder.rglob("*.html"))
    ]
    count = 0
    with path.open("wb") as file:
        for packed, page_size in itertools.cycle(records):
            if size <= 0:
                break
            file.write(packed)
            count, size = count + 1, size - page_size
    return count


def by_rubricate(warc: Path, out: Path) -> int:
    report = ARTICLES.run(warc, to=out, keep_content=False, progress=False)
    return report.documents - report.failed


def by_resiliparse(warc: Path, out: Path) -> int:
    from fastwarc.warc import ArchiveIterator, WarcRecordType
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.encoding import detect_encoding
    from resiliparse.parse.html import HTMLTree

    schema = pa.schema(dict.fromkeys(["reference", "text", "title"], pa.string()))
    rows = []
    with warc.open("rb") as file, pq.ParquetWriter(out, schema) as writer:
        for response in ArchiveIterator(file, WarcRecordType.response):
            page = response.reader.read()
            tree = HTMLTree.parse_from_bytes(page, response.http_charset or detect_encoding(page))
            url = response.headers["WARC-Target-URI"]
            text = extract_plain_text(tree, main_content=True)
            rows.append({"reference": url, "text": text, "title": tree.title})
            if len(rows) == PEER_BATCH_ROWS:
                writer.write_table(pa.Table.from_pylist(rows, schema))
                rows.clear()
        writer.write_table(pa.Table.from_pylist(rows, schema))
    return int(pq.read_metadata(out).num_rows)


def measure(contender: Contender, warc: Path, out: Path, count: int) -> float:
    """Prints a line and gives the seconds."""
    began, cpu_began = time.perf_counter(), time.process_time()
    if (done := contender(warc, out)) != count:
        raise SystemExit(f"{contender.__name__} gave {done} of {count} pages")
    taken, cpu = time.perf_counter() - began, time.process_time() - cpu_began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * RSS_UNIT
    print(f"  {contender.__name__:16}{taken:7.1f} s{cpu:7.1f} s of CPU{peak / 1e6:7.0f} MB")
    return taken


def main(inputs: Inputs) -> None:
    warc = inputs.scratch / "pages.warc.gz"
    count = write_warc(inputs.folder("pages"), warc, PAGE_BYTES)
    print(f"{count:,} pages, packed to {warc.stat().st_size / 1e6:.0f} MB", flush=True)
    times = []
    for contender in (by_rubricate, by_resiliparse):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            out = inputs.scratch / contender.__name__
            times.append(process.submit(measure, contender, warc, out, count).result())
    ours, peer = times
    print(f"  {peer / ours:.2f}x the peer")
