"""A few of the kills in benchmarks/updates.py."""

import os

import pytest
from helpers import ROOT, python


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks the runs that it kills")
def test_kills_at_random_moments_of_first_runs_and_updates():
    child = python("import updates; updates.report_kills(25)", cwd=ROOT / "benchmarks")
    assert "no document lost, doubled or corrupt" in child.communicate()[0]
