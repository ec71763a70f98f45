"""What both training scripts need: the data sets and the program that prints features."""

import argparse
import gzip
import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "rust/core/weights"


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of .jsonl.gz sets")
    parser.add_argument("--validate", action="store_true", help="cross-validate; write nothing")
    return parser.parse_args()


def read_set(folder: Path, name: str) -> bytes:
    return gzip.decompress((folder / f"{name}.jsonl.gz").read_bytes())


def features(rows: bytes, *command: str | Path) -> bytes:
    run = ["cargo", "run", "--quiet", "--profile=training", "--package", "rubricate-features", "--"]
    return subprocess.check_output([*run, *command], input=rows, cwd=ROOT)


def write_weights(path: Path, model: str, numbers: bytes) -> None:
    """Writes `numbers` after the header that ties them to today's features of `model`."""
    path.write_bytes(features(b"", "header", model) + numbers)


def json_lines(data: bytes) -> list[Any]:
    return [json.loads(line) for line in data.splitlines()]
