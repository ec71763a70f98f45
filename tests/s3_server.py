"""An S3 server on this machine."""

from contextlib import contextmanager
from urllib.parse import quote

import fsspec
import pytest

SECRET = "not/a+real-secret"


@contextmanager
def serving(bucket):
    """Gives the `storage_options` for a new bucket."""
    moto = pytest.importorskip("moto.server")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        server = moto.ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
        server.start()
        options = {
            "key": "dummy",
            "secret": SECRET,
            "endpoint_url": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
            "client_kwargs": {"region_name": "eu-west-1"},
        }
        try:
            fsspec.filesystem("s3", **options).mkdir(bucket)
            yield options
        finally:
            server.stop()


def arrow_url(url, options):
    """With the options in it, as pyarrow takes them."""
    host = options["endpoint_url"].removeprefix("http://")
    login = f"s3://dummy:{quote(SECRET, safe='')}@"
    return f"{url.replace('s3://', login)}?region=eu-west-1&scheme=http&endpoint_override={host}"
