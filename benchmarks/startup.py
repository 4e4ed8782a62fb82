"""`mlviz --help` and `import mlviz` against importing scikit-learn's SVM, each in a new process.

Run with `python -m benchmarks.startup`. It prints one line of JSON; a missed budget exits with 1.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

COMMANDS = {
    "help": [str(Path(sys.executable).with_name("mlviz")), "--help"],
    "import": [sys.executable, "-c", "import mlviz"],
    "sklearn": [sys.executable, "-c", "import sklearn.svm"],
}
REPEATS = 5
MAX_RATIO = 1 / 3


def seconds(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main() -> int:
    # The commands take turns, so that a busy moment slows all alike.
    rounds = [
        {name: seconds(command) for name, command in COMMANDS.items()} for _ in range(REPEATS)
    ]
    medians = {name: median(times[name] for times in rounds) for name in COMMANDS}
    ratio = medians["help"] / medians["sklearn"]
    report = {f"{name}_seconds": round(value, 3) for name, value in medians.items()}
    print(json.dumps(report | {"ratio": round(ratio, 3)}))
    return int(ratio >= MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
