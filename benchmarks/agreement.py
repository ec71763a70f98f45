"""Runs generated version 3 configurations here and in Norconex Importer, and lists differences.

It needs Java and Maven. docs/norconex.md says which differences are meant.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import rubricate as rb
from pipelines import FIELDS, Generator

NORCONEX = Path(__file__).parent / "norconex"
DOCUMENTS_EACH = 4
Outcome = dict[str, Any]


def make_job(seed: int, folder: Path) -> dict[str, Any]:
    generator, path, parses = Generator(seed), folder / f"{seed}.xml", seed % 4 == 0
    path.write_text(generator.configuration(parses=parses), encoding="utf-8")
    documents = [generator.document() for _ in range(DOCUMENTS_EACH)]
    return {"path": str(path), "parses": parses, "documents": documents}


def theirs(jobs: list[dict[str, Any]], folder: Path) -> list[list[Outcome]]:
    classpath, given, found = (folder / name for name in ("classpath", "in.json", "out.json"))
    resolve = ["mvn", "-q", "-B", "dependency:build-classpath", f"-Dmdep.outputFile={classpath}"]
    subprocess.run(resolve, cwd=NORCONEX, check=True, capture_output=True)
    given.write_text(json.dumps(jobs), encoding="utf-8")
    java = ["java", "-cp", classpath.read_text(), NORCONEX / "Pipelines.java", given, found]
    subprocess.run(java, check=True, stdout=subprocess.DEVNULL)
    return json.loads(found.read_bytes())


def ours(job: dict[str, Any], document: dict[str, Any]) -> Outcome:
    declared = {"document.contentType": [document["type"]], "document.contentEncoding": ["UTF-8"]}
    metadata = document["metadata"] | declared
    try:
        steps = rb.Pipeline.from_file(job["path"]).handlers
        pipeline = rb.Pipeline([s for s in steps if job["parses"] or not isinstance(s, rb.Parse)])
        result = pipeline(rb.Document(document["content"], document["reference"], metadata))
    except rb.RubricateError as error:
        return {"error": str(error)}
    if result.rejected:
        return {"rejected": True}
    return {"metadata": result.metadata, "content": result.content}


def comparable(outcome: Outcome, *, parses: bool) -> Outcome:
    if "metadata" not in outcome:
        return outcome
    fields = {name: values for name in FIELDS if (values := outcome["metadata"].get(name))}
    return fields if parses else fields | {"content": outcome["content"]}


def verdict(our: Outcome, their: Outcome) -> str:
    if our == their:
        return "equal"
    if our.keys() == their.keys() and all(
        sorted(our[name]) == sorted(their[name]) if name in FIELDS else our[name] == their[name]
        for name in our
    ):
        return "equal but for the order of values"
    return "different"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pipelines", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    seeds, counts = range(args.first_seed, args.first_seed + args.pipelines), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        jobs = [make_job(seed, Path(folder)) for seed in seeds]
        for job, outcomes in zip(jobs, theirs(jobs, Path(folder)), strict=True):
            for document, outcome in zip(job["documents"], outcomes, strict=True):
                our = comparable(ours(job, document), parses=job["parses"])
                their = comparable(outcome, parses=job["parses"])
                counts[found := verdict(our, their)] += 1
                if found == "different":
                    config = Path(job["path"]).read_text(encoding="utf-8")
                    print(config, document, f"ours: {our}", f"theirs: {their}\n", sep="\n")
    for name, count in counts.most_common():
        print(f"{count:6} {name}")


if __name__ == "__main__":
    main()
