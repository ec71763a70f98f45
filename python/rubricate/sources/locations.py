"""Where files are: at a local path, or at a URL that fsspec or pyarrow knows."""

import functools
import inspect
import io
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO, cast
from urllib.parse import unquote

from ..base.errors import RubricateError, require
from ..base.options import as_tuple
from ..data.paths import user_path

_URL = re.compile(r"([a-z][a-z0-9+.-]+::)*[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_LOGIN = re.compile(r"(?<=://)(?:[^/:@]*:(?!\d{1,5}/)[^@]*|[^/@]*)@(?:[^/@]*@)*")
"""A password may hold a slash, as the keys of AWS do. A port is no password."""
_QUERY = re.compile(r"\?[\w.-]+=.*", re.DOTALL)
"""A question mark with no `name=` after it is a wildcard."""
_LAST_SLASHES = re.compile(r"(?<![:/])/+\Z")
_AZURE = ("abfs://", "abfss://", "az://")
"""Here what stands before `@` is a container."""
_ARROW_SCHEMES = frozenset(["s3", "gs", "gcs", "abfs", "abfss", "hdfs", "viewfs"])
OBJECT_STORES = frozenset(["s3", "s3a", "gs", "gcs", "abfs", "az"])
_REQUEST_BYTES = 4 << 20
_SECRET_OPTION = re.compile("key|secret|token|pass|credential|auth|cookie|sig|connection", re.I)


@dataclass(frozen=True, repr=False)
class Location:
    """A file or a folder. It can be pickled, and it prints without credentials."""

    path: str
    """As its filesystem takes it. It may hold credentials, so messages use `str(location)`."""
    shown: str
    url: str | None = field(default=None, compare=False)
    """The URL that the filesystem is made from, or None for a local path."""
    storage_options: Mapping[str, Any] = field(default_factory=dict, compare=False)

    @classmethod
    def of(
        cls, given: str | os.PathLike[str], storage_options: Mapping[str, Any] | None = None
    ) -> "Location":
        if not is_url(given):
            return cls.local(user_path(given).absolute())
        url = str(given)
        links, chained, last = url.rpartition("::")
        if chained and "://" in links and "://" not in last and not _is_web(url):
            url = f"{links}::file://{user_path(last).absolute().as_posix()}"
        location = cls(
            "", _LAST_SLASHES.sub("", without_credentials(url)), url, dict(storage_options or {})
        )
        filesystem, path = location._connect()
        if "file" in filesystem.protocol and url.startswith(("file:", "local:")):
            return cls.local(Path(path))
        return replace(location, path=path.rstrip("/"))

    @classmethod
    def local(cls, path: Path) -> "Location":
        return cls(str(path), str(path))

    def __str__(self) -> str:
        return self.shown

    def __repr__(self) -> str:
        return f"Location({self.shown!r})"

    def __truediv__(self, below: str) -> "Location":
        if self.is_local:
            return Location.local(Path(self.path, below))
        return replace(self, path=f"{self.path}/{below}", shown=f"{self.shown}/{below}")

    @property
    def is_local(self) -> bool:
        return self.url is None

    @property
    def is_web(self) -> bool:
        return _is_web(self.url)

    @property
    def name(self) -> str:
        if self.is_local:
            return Path(self.path).name
        return self.names[-1]

    @property
    def names(self) -> list[str]:
        """Those in a URL, from its host on. Of a chain, the first link with a path counts."""
        return self.shown.partition("://")[2].partition("::")[0].split("/")

    @property
    def parent(self) -> "Location":
        if self.is_local:
            return Location.local(Path(self.path).parent)
        path, shown = self.path.rpartition("/")[0], self.shown.rpartition("/")[0]
        return replace(self, path=path, shown=shown)

    @property
    def filesystem(self) -> Any:
        """An fsspec filesystem that keeps no listings. A local location is quicker through `os`."""
        return self._connect()[0]

    @property
    def is_object_store(self) -> bool:
        """Whether its driver has no folders, and lists all keys below a path at once."""
        return not self.is_arrows() and not OBJECT_STORES.isdisjoint(
            as_tuple(self.filesystem.protocol)
        )

    def open(self) -> BinaryIO:
        """For reading, and seekable."""
        if self.is_local:
            return Path(self.path).open("rb")
        filesystem = self.filesystem
        if self.is_arrows():  # Its files make a request for each read, however small.
            return io.BufferedReader(filesystem.fs.open_input_file(self.path), _REQUEST_BYTES)
        stream = cast(BinaryIO, filesystem.open(self.path, "rb"))
        # Behind a chained URL, the filesystem closes the archive when it is collected.
        weakref.finalize(stream, id, filesystem)
        return _seekable(stream, filesystem, self.path) if self.is_web else stream

    def redacted(self, text: str) -> str:
        """A library's message, less the credentials that it may quote."""
        if self.url is None:
            return text
        found = [match[0] for rule in (_LOGIN, _QUERY) for match in rule.finditer(self.url)]
        passwords = [part.partition(":")[2].removesuffix("@") for part in found if part[-1] == "@"]
        secrets = {*found, *passwords, *map(unquote, found + passwords)}
        secrets.update(_secrets(self.storage_options))
        for secret in sorted(filter(None, secrets), key=len, reverse=True):
            text = text.replace(secret, "***")
        return text

    def is_arrows(self) -> bool:
        return self.url is not None and not self.storage_options and _is_for_arrow(self.url)

    def _connect(self) -> tuple[Any, str]:
        fsspec = require("fsspec", "remote", "fsspec")
        url = self.url or self.path
        try:
            if self.is_arrows():
                return _arrow_filesystem(url)
            options = {} if _is_web(url) else {"use_listings_cache": False}
            filesystem, path = fsspec.core.url_to_fs(url, **options | dict(self.storage_options))
        except Exception as error:
            raise RubricateError(
                f"{self} cannot be opened ({self.redacted(str(error))}); "
                "check the URL and storage_options"
            ) from None
        return filesystem, path


def _is_web(url: str | None) -> bool:
    return (url or "").lower().startswith(("http:", "https:"))


def _seekable(stream: Any, filesystem: Any, path: str) -> BinaryIO:
    """From a web server that states no length or serves no ranges, the file is downloaded first."""
    if stream.seekable() and (stream.size or 0) > _REQUEST_BYTES:
        with suppress(ValueError):  # This is how fsspec says that it got no range.
            stream.seek(-1, io.SEEK_END)
            stream.read(1)
            stream.seek(0)
            return cast(BinaryIO, stream)
    stream.close()
    copy = tempfile.SpooledTemporaryFile(_REQUEST_BYTES)  # noqa: SIM115 (the caller closes it)
    with filesystem.open(path, "rb", block_size=0) as download:
        shutil.copyfileobj(download, copy)
    copy.seek(0)
    return cast(BinaryIO, copy)


def options_for(
    url: object, others: Sequence[object], options: Mapping[str, Any] | None
) -> dict[str, Any]:
    """Those of a call's `storage_options` that are not meant for its other URLs.

    An option is for the drivers that name it, and otherwise for a web server, if there is one.
    """
    own = _schemes(url)
    foreign = {scheme for other in others for scheme in _schemes(other)} - own
    if not options or not own or not foreign:
        return dict(options or {})
    named, theirs = _parameters(own) | own, _parameters(foreign) | foreign
    takes_rest = "http" in own or "http" not in foreign
    return {
        name: value
        for name, value in options.items()
        if name in named or (takes_rest and name not in theirs)
    }


def _schemes(url: object) -> set[str]:
    links = str(url).lower().split("::") if is_url(url) else []
    return {link.partition("://")[0].replace("https", "http") for link in links}


def _parameters(schemes: set[str]) -> set[str]:
    fsspec, names = require("fsspec", "remote", "fsspec"), set[str]()
    for scheme in schemes:
        with suppress(ImportError, ValueError):  # Opening the URL will say what is missing.
            names.update(inspect.signature(fsspec.get_filesystem_class(scheme).__init__).parameters)
    return names


def is_url(given: object) -> bool:
    return isinstance(given, str) and _URL.match(given) is not None


def without_credentials(url: str) -> str:
    url = _QUERY.sub("", url)
    if url.startswith(_AZURE) and ":" not in url.partition("://")[2].partition("@")[0]:
        return url
    return _LOGIN.sub("", url)


def _secrets(value: object, is_secret: bool = False) -> Iterator[str]:
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _secrets(inner, is_secret or _SECRET_OPTION.search(str(name)) is not None)
    elif isinstance(value, list | tuple):  # As in `auth=(user, password)`.
        for inner in value:
            yield from _secrets(inner, is_secret)
    elif is_secret and isinstance(value, str):
        yield value


def _is_for_arrow(url: str) -> bool:
    """pyarrow takes settings in the URL, and has drivers of its own for the large stores."""
    import fsspec

    scheme = url.partition("://")[0]
    if scheme not in _ARROW_SCHEMES:
        return False
    if without_credentials(url) != url:
        return True
    try:
        fsspec.get_filesystem_class(scheme)
    except (ImportError, ValueError):
        return True
    return False


@functools.lru_cache(maxsize=16)
def _arrow_filesystem(url: str) -> tuple[Any, str]:
    from fsspec.implementations.arrow import ArrowFSWrapper
    from pyarrow.fs import FileSystem

    filesystem, path = FileSystem.from_uri(url)
    return ArrowFSWrapper(filesystem, skip_instance_cache=True), path
