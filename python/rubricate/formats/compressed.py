"""A gzipped file of any kind."""

import gzip
import io
import zlib

from ..base.errors import RubricateError

MAX_UNPACKED_BYTES = 512 << 20


def unpacked(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            inside = file.read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise RubricateError(f"the gzip file is damaged ({error}); get a new copy") from None
    if len(inside) > MAX_UNPACKED_BYTES:
        raise RubricateError(f"the file unpacks to over {MAX_UNPACKED_BYTES >> 20} MB; split it")
    return inside
