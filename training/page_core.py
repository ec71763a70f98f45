"""The core's view of pages, from a program that keeps them in memory."""

import json
import subprocess
from functools import cache
from typing import Any

import numpy as np
from common import ROOT


@cache
def program() -> subprocess.Popen[bytes]:
    run = ["cargo", "run", "--quiet", "--profile=training", "--bin=page_features"]
    return subprocess.Popen(run, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT)


def ask(*question: Any) -> Any:
    core = program()
    core.stdin.write(json.dumps(question).encode() + b"\n")
    core.stdin.flush()
    return json.loads(core.stdout.readline())


@cache
def names() -> list[str]:
    return ask("names")


def table(hexadecimal: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(hexadecimal), np.int8).reshape(-1, len(names()))
