"""Runs draft.test.js, the tests of `static/draft.js`, in the Node that Playwright's wheel carries."""

import re
import subprocess
from importlib.resources import files
from pathlib import Path

TESTS = Path(__file__).with_name("draft.test.js")


def test_the_rules_of_drafts():
    node = files("playwright") / "driver" / "node"
    run = subprocess.run([node, "--test-reporter=tap", TESTS], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"# pass {len(re.findall(r'^test[(]', TESTS.read_text(), re.MULTILINE))}\n" in run.stdout
