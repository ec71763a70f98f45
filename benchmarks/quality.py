"""Sentence F1 over the boundaries inside a text, and title ROUGE-1 against the authors' own.
Title speeds are the best of five passes on one thread, so Norconex's JVM is warm."""

import re
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pandas as pd
import rubricate as rb
import sentencex
from common import Inputs, best_times, megabytes, read_sets
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer

NORCONEX = Path(__file__).parent / "norconex"
LEXRANK_STRIDE = 10
Titles = tuple[list[Any], float]


def f1(rows: list[Any], split: Callable[[str, str], list[str]]) -> float:
    """Boundaries are compared as counts of the characters before them that are not space."""
    hits = total = 0
    for row in rows:
        lengths = pd.Series(
            [len("".join(piece.split())) for piece in split(row["text"], row["lang"])]
        )
        found = set(lengths.cumsum()) - {lengths.sum(), 0}
        true = {len("".join(row["text"][:end].split())) for end in row["ends"][:-1]}
        hits += len(found & true)
        total += len(found) + len(true)
    return 200 * hits / total


def sentences(folder: Path) -> None:
    splitters = {
        "rubricate": rb.sentences,
        "no language": lambda text, _: rb.sentences(text),
        "sentencex": lambda text, language: sentencex.segment(language, text),
    }
    scores = {
        name: {who: f1(rows, split) for who, split in splitters.items()}
        for name, rows in read_sets(folder).items()
    }
    show(pd.DataFrame(scores).T, 2)


def timed(title: Callable[[list[str]], list[Any]], texts: list[str], rounds: int = 5) -> Titles:
    taken = best_times({"only": partial(title, texts)}, rounds)["only"]
    return title(texts), megabytes(texts) / taken


def lexrank(texts: list[str]) -> list[str]:
    """With our sentences, as sumy's own need a download."""
    tokenizer = SimpleNamespace(
        to_sentences=rb.sentences, to_words=re.compile(r"[ぁ-鿿]|\w+").findall
    )
    documents = (PlaintextParser.from_string(text, tokenizer).document for text in texts)
    return ["".join(map(str, LexRankSummarizer()(document, 1)))[:150] for document in documents]


def norconex(texts: list[str]) -> Titles:
    with tempfile.TemporaryDirectory() as folder:
        classpath, given, found = (Path(folder, name) for name in ("classpath", "in", "out"))
        resolve = [
            "mvn",
            "-q",
            "-B",
            "dependency:build-classpath",
            f"-Dmdep.outputFile={classpath}",
        ]
        subprocess.run(resolve, cwd=NORCONEX, check=True, capture_output=True)
        given.write_bytes("\0".join(texts).encode())
        java = ["java", "-cp", classpath.read_text(), NORCONEX / "Titles.java", given, found]
        subprocess.run(java, check=True, capture_output=True)
        taken, *titles = found.read_bytes().decode().split("\0")
    return titles, megabytes(texts) / float(taken)


def titles(folder: Path) -> None:
    rows = pd.DataFrame(
        [{"set": name, **row} for name, own in read_sets(folder).items() for row in own]
    )
    contenders = {
        name: partial(timed, partial(rb.title, strategy=name))
        for name in ("sentence", "phrase", "frequency")
    }
    contenders |= {"Norconex": norconex, "LexRank": partial(timed, lexrank, rounds=1)}
    scores, speeds = {}, {}
    for name, title in contenders.items():
        own = rows[:: LEXRANK_STRIDE if name == "LexRank" else 1]
        try:
            generated, speeds[name] = title(own.text.tolist())
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"{name} does not run here: {error}")
            continue
        scores[name] = rb.score_titles(generated, own.title).groupby(own.set).mean()
    show(pd.DataFrame(scores), 1)
    print("MB/s:", ", ".join(f"{name} {speed:.3g}" for name, speed in speeds.items()))
    print(f"LexRank is slow, and ran once, on every {LEXRANK_STRIDE}th document.")


def show(table: pd.DataFrame, digits: int) -> None:
    table.loc["mean"] = table.mean()
    print(f"\n{table.round(digits).to_string()}")


def main(inputs: Inputs) -> None:
    data = inputs.folder("data")
    rb.set_threads(1)
    sentences(data / "sentences")
    titles(data / "titles")
