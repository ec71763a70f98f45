"""Print rubricate's figures beside its peers', each with its method."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from common import Inputs

GROUPS = [
    *("throughput", "rows", "interfaces", "pages", "pdfs", "structure", "editing", "dom"),
    *("quality", "tables", "scale", "updates", "web_archive"),
]
FOLDERS = {
    "data": "with sentences/ and titles/",
    "manual": "of a manual's HTML pages",
    "pages": "of web pages",
    "pdfs": "of PDFs",
    "office": "of office files",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=GROUPS)
    for name, what in FOLDERS.items():
        parser.add_argument(f"--{name}", type=Path, help=f"a folder {what}")
    folders = vars(parser.parse_args())
    os.environ["POLARS_MAX_THREADS"] = "1"
    for name in folders.pop("groups"):
        group = importlib.import_module(name)
        print(group.__doc__)
        with tempfile.TemporaryDirectory() as scratch:
            group.main(Inputs(folders, Path(scratch)))


if __name__ == "__main__":
    main()
