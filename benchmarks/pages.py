"""From a page's bytes to its main text and title, beside the peers, on one thread."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

from common import Inputs, Job, enriching, megabytes, race


def by_resiliparse(module: Any, page: str) -> object:
    tree = importlib.import_module("resiliparse.parse.html").HTMLTree.parse(page)
    return tree.title, module.extract_plain_text(tree, main_content=True)


PEERS: dict[str, Callable[[Any, str], object]] = {
    "turbohtml": lambda module, page: module.parse(page).article(),
    "resiliparse.extract.html2text": by_resiliparse,
    "rs_trafilatura": lambda module, page: module.extract(page),
    "trafilatura": lambda module, page: module.bare_extraction(page, with_metadata=True),
}


def on_each(read: Callable[[str], object], contents: list[bytes]) -> None:
    for content in contents:
        read(content.decode(errors="replace"))


def peers(contents: list[bytes]) -> dict[str, Job]:
    jobs: dict[str, Job] = {}
    for name, read in PEERS.items():
        try:
            module = importlib.import_module(name)
        except ImportError as error:
            print(f"{name} does not run here: {error}")
        else:
            jobs[name.partition(".")[0]] = partial(on_each, partial(read, module), contents)
    return jobs


def main(inputs: Inputs) -> None:
    contents = inputs.files("pages", "html")
    size, one = megabytes(contents), enriching(contents)
    race("main text and title", size, {"rubricate": one}, peers(contents), rounds=3)
    race("on threads", size, {"two": enriching(contents, threads=2)}, {"one": one})
