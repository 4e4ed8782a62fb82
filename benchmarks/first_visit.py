"""What Chromium fetches on a first visit, and on a second."""

import json
import sys
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext

from benchmarks.harness import chromium, serving, settle, verdict

MOST_MEGABYTES = {"frontiers": 1.5, "learning-curves": 3}
MOST_MEGABYTES_AGAIN = 0.05


def visit(context: BrowserContext, url: str) -> tuple[list[str], float]:
    """The paths asked for, and the megabytes that came, with websocket messages uncompressed."""
    paths, sizes = [], []
    page = context.new_page()
    network: Any = context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: sizes.append(len(f))))
    page.on("request", lambda asked: paths.append(urlsplit(asked.url)))
    page.goto(url)
    settle(page)
    page.wait_for_timeout(1000)
    page.close()
    return [path.path for path in paths if path.scheme == "http"], round(sum(sizes) / 1e6, 3)


def files_of(url: str) -> list[str]:
    with chromium() as browser:
        paths = visit(browser.new_context(), url)[0]
    # Streamlit tries these under the page's own path first.
    return [path for path in paths if not path.startswith(f"{urlsplit(url).path}/")]


def main() -> int:
    report, held = {}, {}
    with serving() as server, chromium() as browser:
        for slug, most in MOST_MEGABYTES.items():
            context = browser.new_context()
            (paths, first), (_, again) = (visit(context, f"{server.url}/{slug}") for _ in range(2))
            report[slug] = {"requests": len(paths), "first_mb": first, "second_mb": again}
            held[slug] = first <= most and again <= MOST_MEGABYTES_AGAIN
    print(json.dumps(report))
    return verdict(held)


if __name__ == "__main__":
    sys.exit(main())
