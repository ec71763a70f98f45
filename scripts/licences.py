"""Writes LICENSE-THIRD-PARTY from the sources of the crates that the wheel is built from.

With --check, it only tells whether that file is current.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
TARGET = ROOT / "LICENSE-THIRD-PARTY"
PLATFORMS = [
    *("x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"),
    *("aarch64-apple-darwin", "x86_64-pc-windows-msvc"),
]
NOTICE = re.compile(r"(?i)(licen[cs]e|copying|copyright|notice)([-_.][\w.-]+)?(?<!\.rs)")
NOT_COMPILED = {"tests", "test", "benches", "examples", "docs", "doc"}
RULE = "-" * 100
OPENING = """\
rubricate's compiled module is built from the Rust crates below, unchanged. Where a crate offers a
choice that includes the MIT licence, it is used under that. The source of each crate, those under
the Mozilla Public License 2.0 among them, is in Cargo's registry under its name and version, and in
the repository that is given. The crates' own notices follow the list.
"""


def cargo(*arguments):
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, text=True)


def crates():
    targets = [f"--target={platform}" for platform in PLATFORMS]
    tree = cargo("tree", "-p=rubricate-bindings", "--edges=normal", "--prefix=none", *targets)
    used = set(re.findall(r"(?m)^(\S+) v(\S+)", tree))
    known = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [one for one in known if one["source"] and (one["name"], one["version"]) in used]


def notices(crate):
    folder = Path(crate["manifest_path"]).parent
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if NOTICE.fullmatch(path.name)
        and path.is_file()
        and NOT_COMPILED.isdisjoint(path.relative_to(folder).parts)
    ]
    if "AND" not in crate["license"] and any("MIT" in path.name.upper() for path in paths):
        paths = [path for path in paths if "APACHE" not in path.name.upper()]
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in paths]


def document():
    listed, holders, texts = [], defaultdict(dict), {}
    for crate in crates():
        name, own = f"{crate['name']} {crate['version']}", notices(crate)
        listed.append(f"{name}: {crate['license']}; {crate['repository']}")
        if not own:
            authors = ", ".join(crate["authors"]) or "its authors"
            listed.append(f"    Copyright {authors}. The text of its licence is among those below.")
        for text in own:
            words = tuple(text.split())
            texts.setdefault(words, text)
            holders[words][name] = None
    sections = (
        f"{RULE}\n{', '.join(holders[words])}\n{RULE}\n\n{texts[words]}\n" for words in texts
    )
    return "\n".join([OPENING, *listed, "", *sections])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(document(), encoding="utf-8")
    elif TARGET.read_text(encoding="utf-8") != document():
        sys.exit(f"{TARGET.name} is out of date; run python scripts/licences.py")
