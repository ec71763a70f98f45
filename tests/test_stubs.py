import runpy
import subprocess
import sys

import pytest
from helpers import ROOT


def test_the_stubs_are_current():
    script = runpy.run_path(str(ROOT / "scripts/stubs.py"))
    stored = (script["PACKAGE"] / "__init__.pyi").read_text(encoding="utf-8")
    meaning = script["meaning"]
    assert meaning(stored) == meaning(script["stub"]()), "run scripts/stubs.py"


def test_a_type_checker_takes_right_calls_and_catches_wrong_ones():
    pytest.importorskip("mypy")
    command = [sys.executable, "-m", "mypy", "tests/typed_calls.py"]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr
