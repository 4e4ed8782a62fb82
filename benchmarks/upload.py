"""From uploading a 1,000-row table in Chromium to its first accuracy, and to all."""

import json
import time

import pandas as pd
from sklearn.datasets import make_classification

from benchmarks.harness import chromium, serving, settle


def main() -> None:
    X, y = make_classification(1000, 20, random_state=0)
    table = pd.DataFrame(X.round(3)).add_prefix("x").assign(label=pd.Series(y).map("c{}".format))
    with serving() as server, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/your-data")
        settle(page)
        started = time.perf_counter()
        content = table.to_csv(index=False).encode()
        page.set_input_files(
            "input[type=file]", {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
        )
        page.wait_for_selector(".setup:has-text('mine.csv')")
        page.wait_for_selector(".js-plotly-plot:has-text('c1')")
        first = time.perf_counter() - started
        settle(page)
        report = {
            "first_seconds": round(first, 2),
            "all_seconds": round(time.perf_counter() - started, 2),
        }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
