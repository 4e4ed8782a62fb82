import os
import subprocess
import sys

import pytest

from tests.paths import ROOT


def without_programs(tmp_path, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    env = os.environ | {"PATH": str(tmp_path)}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=300)


@pytest.mark.slow
def test_a_missing_browser_is_skipped_and_named_unless_all_are_asked_for(tmp_path):
    tests = "tests/browser/test_firefox.py", "tests/lessons/svm/test_page.py"
    skipping = without_programs(tmp_path, *tests)
    assert skipping.returncode == 0
    assert "1 skipped, since Chromium is not on PATH (on Debian" in skipping.stdout
    assert "1 skipped, since Firefox is not on PATH" in skipping.stdout
    strict = without_programs(tmp_path, "--all", *tests)
    assert strict.returncode != 0
    assert "Chromium is not on PATH" in strict.stderr
