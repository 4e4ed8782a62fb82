import subprocess
from pathlib import Path

import playwright

# Playwright's wheel carries Node, so this needs neither an install nor a browser.
NODE = Path(playwright.__file__).parent / "driver/node"


def test_the_wire_retries_and_fails_over():
    command = [NODE, "--test", Path(__file__).with_name("wire.test.mjs")]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
