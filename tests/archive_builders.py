import gzip
import io
import tarfile
import zipfile

HTML = b"Content-Type: text/html"


def record(kind, url, block, fields=""):
    media = "text/plain" if kind == "conversion" else f"application/http; msgtype={kind}"
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n{fields}"
        f"Content-Type: {media}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def response(url, body, headers=HTML, status=200, fields=""):
    return record(
        "response", url, b"HTTP/1.1 %d X\r\n%s\r\n\r\n%s" % (status, headers, body), fields
    )


def warc(members, pack=gzip.compress):
    """A request and a response for each (name, body), packed one by one."""
    records = []
    for name, body in members:
        url = f"https://example.org/{name}"
        records += [record("request", url, b"GET / HTTP/1.1\r\n\r\n"), response(url, body)]
    return b"".join(map(pack, records))


class Pipe(io.BytesIO):
    """zipfile writes the sizes after each member if it cannot go back."""

    def seek(self, *_):
        raise OSError


def zipped(members, method=zipfile.ZIP_DEFLATED, file_type=io.BytesIO):
    with zipfile.ZipFile(file := file_type(), "w", method) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return file.getvalue()


def tarred(members, compression=""):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, data in members:
            header = tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return file.getvalue()
