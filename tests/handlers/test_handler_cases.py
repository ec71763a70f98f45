"""Cases whose values come from Norconex Importer, or say `why` ours differ."""

import base64
import json
import re
import sys

import pytest
import rubricate as rb
from helpers import read_cases, saved, write

CASES = read_cases("handlers") + read_cases("more-handlers")
CONTENT_TYPE = "document.contentType"


def assert_like(got, expected, folder):
    wanted = json.dumps(expected, sort_keys=True).replace("$DIR", folder.as_posix())
    pattern = re.sub(r"\\\$HASH\d", "[0-9a-z]{10}", re.escape(wanted))
    assert re.fullmatch(pattern, json.dumps(got, sort_keys=True))


def document(content_base64=None, **parts):
    if content_base64:
        parts["content"] = base64.b64decode(content_base64)
    return rb.Document(**parts)


def outcome(result, expected, case):
    if result.rejected:
        return "rejected"
    names = set(case.get("fields", result.metadata))
    if CONTENT_TYPE not in expected:  # A parser may add it.
        names.discard(CONTENT_TYPE)
    return {name: values for name, values in result.metadata.items() if name in names}


@pytest.mark.filterwarnings("ignore:max_path_length")
@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case, tmp_path):
    if sys.platform == "win32" and case["name"].startswith("save/"):
        pytest.skip("the expected paths are POSIX ones")
    folder = tmp_path / "out"
    text = case.get("config_xml") or case.get("config_yaml") or json.dumps(case["config"])
    text = re.sub(r'"\$DIR\+(\d+)"', lambda m: str(len(str(folder)) + int(m[1])), text)
    path = write("config", text.replace("$DIR", folder.as_posix()))
    for name, content in case.get("beside", {}).items():
        write(name, content)

    def run():
        pipeline = rb.Pipeline.from_file(path)
        return pipeline, [pipeline(document(**doc)) for doc in case["docs"]]

    if error := case.get("error"):
        with pytest.raises(rb.RubricateError, match=None if error is True else re.escape(error)):
            run()
        assert list(saved(tmp_path)) == ["config"]
        return
    pipeline, results = run()
    outcomes = [outcome(*pair, case) for pair in zip(results, case["expect"], strict=True)]
    assert_like(outcomes, case["expect"], folder)
    if "expect_content" in case:
        assert [result.content for result in results] == case["expect_content"]
    files = sorted([data.decode(), name] for name, data in saved(folder).items())
    assert_like(files, sorted([data, name] for name, data in case.get("files", {}).items()), folder)
    for format in ("yaml", "json", "xml"):
        assert rb.Pipeline.from_string(pipeline.to_string(format)) == pipeline
