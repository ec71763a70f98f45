"""Title documents, extract the text between markers, and save copies.

>>> rb.title("Notice to mariners\\n\\nHarbour dues rise in May.", detect_heading=True)
'Notice to mariners'
"""

from importlib import import_module
from typing import Any

import lazy_loader
import wrapt

# The public names are listed in _public.pyi, and each one's module loads on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, f"{__path__[0]}/_public.pyi")


def _accessor(name: str) -> Any:
    return lambda data: getattr(import_module(f"{__name__}.accessors"), name)(data)


def _register_with_pandas(pandas: Any) -> None:
    pandas.api.extensions.register_series_accessor("rb")(_accessor("SeriesAccessor"))
    pandas.api.extensions.register_dataframe_accessor("rb")(_accessor("FrameAccessor"))


def _register_with_dask(_: object) -> None:
    extensions = import_module("dask.dataframe.extensions")
    extensions.register_dataframe_accessor("rb")(_accessor("DaskAccessor"))


# Both are slow to import, so each gets its accessor when the user imports it, or has done so.
wrapt.register_post_import_hook(_register_with_pandas, "pandas")
wrapt.register_post_import_hook(_register_with_dask, "dask.dataframe")
# `frames` makes pandas' and polars' columns known. It needs pyarrow, which a worker does without.
wrapt.register_post_import_hook(
    lambda _: import_module(f"{__name__}.frames"), f"{__name__}.data.convert"
)
