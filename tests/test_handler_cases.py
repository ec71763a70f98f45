"""Cases whose values come from Norconex Importer, or say `why` ours differ."""

import json
import re
import sys

import pytest
import rubricate as rb
from helpers import read_cases, saved, write

CASES = read_cases("handlers")


def assert_like(got, expected, folder):
    wanted = json.dumps(expected, sort_keys=True).replace("$DIR", folder.as_posix())
    pattern = re.sub(r"\\\$HASH\d", "[0-9a-z]{10}", re.escape(wanted))
    assert re.fullmatch(pattern, json.dumps(got, sort_keys=True))


@pytest.mark.filterwarnings("ignore:max_path_length")
@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case, tmp_path):
    if sys.platform == "win32" and case["name"].startswith("save/"):
        pytest.skip("the expected paths are POSIX ones")
    folder = tmp_path / "out"
    text = case.get("config_xml") or json.dumps(case["config"])
    text = re.sub(r'"\$DIR\+(\d+)"', lambda m: str(len(str(folder)) + int(m[1])), text)
    path = write("config", text.replace("$DIR", folder.as_posix()))

    def run():
        pipeline = rb.Pipeline.from_file(path)
        return pipeline, [pipeline(rb.Document(**doc)).metadata for doc in case["docs"]]

    if case.get("error"):
        with pytest.raises(rb.RubricateError):
            run()
        assert list(saved(tmp_path)) == ["config"]
        return
    pipeline, results = run()
    for metadata in results:
        metadata.pop("document.contentType", None)
    assert_like(results, case["expect"], folder)
    files = sorted([data.decode(), name] for name, data in saved(folder).items())
    assert_like(files, sorted([data, name] for name, data in case.get("files", {}).items()), folder)
    for format in ("yaml", "json", "xml"):
        assert rb.Pipeline.from_string(pipeline.to_string(format)) == pipeline
