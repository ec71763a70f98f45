"""Tells a library's code, which counts by its version, from a user's own."""

import functools
import importlib.metadata
import importlib.util
import sys
import sysconfig
from pathlib import Path

_INSTALL_FOLDERS = {"site-packages", "dist-packages"}


def origin(module: str) -> Path | None:
    """The file of a top-level module, which need not have been imported."""
    if module in sys.modules:
        file = getattr(sys.modules[module], "__file__", None)
        folders = getattr(sys.modules[module], "__path__", ())
    elif module and (spec := importlib.util.find_spec(module)):
        file, folders = spec.origin, spec.submodule_search_locations or ()
    else:
        return None
    place = file or next(iter(folders), None)
    return Path(place) if place else None


def version_of(module: object) -> str | None:
    """The version of the library that has `module`. None if that is a user's own."""
    package = str(module).partition(".")[0]
    if package == "__main__":
        return None
    if package == "rubricate":  # Also when it is run from its source.
        return _installed(package)
    file = origin(package)
    if file and _INSTALL_FOLDERS.intersection(file.parts):
        return _installed(package)
    if package not in sys.stdlib_module_names:
        return None
    # A user's own code.py or types.py hides the standard one.
    if file and file.suffix == ".py" and not file.is_relative_to(sysconfig.get_path("stdlib")):
        return None
    return sysconfig.get_python_version()


@functools.cache
def _installed(package: str) -> str:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:  # As with sklearn, from scikit-learn.
        names = importlib.metadata.packages_distributions().get(package, [])
        return " ".join(importlib.metadata.version(name) for name in sorted(names))
