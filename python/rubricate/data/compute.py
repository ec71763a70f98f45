"""`pyarrow.compute`, imported on first use: it is slow to load, and a lone document needs none."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    function = globals()[name] = getattr(import_module("pyarrow.compute"), name)
    return function
