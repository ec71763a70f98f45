"""Title documents, extract the text between markers, and save copies.

>>> rb.title("Notice to mariners\\n\\nHarbour dues rise in May.", detect_heading=True)
'Notice to mariners'
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import lazy_loader
import pandas as pd

from . import frames  # noqa: F401 (makes pandas' and polars' columns known)

# The public names are listed in _public.pyi, and each one's module loads on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, f"{__path__[0]}/_public.pyi")


def _accessor(name: str) -> Any:
    return lambda data: getattr(import_module(f"{__name__}.accessors"), name)(data)


def _register_with_dask(_: object) -> None:
    extensions = import_module("dask.dataframe.extensions")
    extensions.register_dataframe_accessor("rb")(_accessor("DaskAccessor"))


pd.api.extensions.register_series_accessor("rb")(_accessor("SeriesAccessor"))
pd.api.extensions.register_dataframe_accessor("rb")(_accessor("FrameAccessor"))
if find_spec("wrapt"):  # It comes with the `dask` extra.
    import wrapt

    # Dask takes a second to import, so its accessor waits until the user does that.
    wrapt.register_post_import_hook(_register_with_dask, "dask.dataframe")
