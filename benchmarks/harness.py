"""A real server and a real browser, for the benchmarks, the screenshots and the browser tests."""

import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, BrowserType, Page, sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
MLVIZ = [sys.executable, "-m", "mlviz", "serve", "--no-browser", "--port"]
STREAMLIT = [sys.executable, "-m", "streamlit", "run", "--server.headless=true"]
PICTURE = "svg[data-panel], .js-plotly-plot .main-svg, .thumbnail, .table, .complaint, .glossary"
PICTURE += ", .player, .builder"
SETTLE = Path(__file__).with_name("settle.js").read_text()


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def _sum(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in self.family:
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total

    def own_cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def cpu_seconds(self) -> float:
        """With its workers, even those that have ended."""
        return self._sum(lambda process: sum(process.cpu_times()[:4]))

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def family_megabytes(self) -> float:
        """With its workers. Memory that they share counts once."""
        return self._sum(lambda process: process.memory_full_info().pss) / 1e6

    def await_successor(self, base: str = "") -> None:
        """Until whoever restarts this server has done so."""
        _await(self.url + base, lambda: True)

    def stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            family = self.family
            self.process.terminate()
            for survivor in psutil.wait_procs(family, timeout=3)[1]:
                survivor.kill()


def verdict(held: dict[str, bool]) -> int:
    """A benchmark's exit status, from whether each of its targets held."""
    if missed := [name for name, holds in held.items() if not holds]:
        print(f"Missed: {', '.join(missed)}", file=sys.stderr)
    return int(bool(missed))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serving(
    command: Sequence[str] = MLVIZ, base: str = "", port: int | None = None, **options: Any
) -> Iterator[Server]:
    """Runs `command` with a port number added, until the block ends."""
    port = port or free_port()
    options = {"cwd": ROOT, "stdout": subprocess.DEVNULL} | options
    process = psutil.Popen([*command, str(port)], **options)
    server = Server(port, process)
    try:
        _await(server.url + base, lambda: process.status() != psutil.STATUS_ZOMBIE)
        yield server
    finally:
        server.stop()


def _await(url: str, is_alive: Callable[[], bool]) -> None:
    await_answer(f"{url}/_stcore/health", is_alive)


def await_answer(url: str, is_alive: Callable[[], bool]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 120
    while is_alive() and time.monotonic() < deadline:
        with suppress(OSError):
            direct.open(url, timeout=5).close()
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server at {url} did not start.")


@contextmanager
def class_site(count: int, *flags: str) -> Iterator[tuple[str, list[Server]]]:
    """The address of nginx, and the replicas behind it."""
    start = [sys.executable, "deploy/start.py", f"--replicas={count}", *flags]
    with (
        ports_in_a_row(count) as first,
        serving([*start, f"--first-port={first}", "--port"], base="/ml") as site,
    ):
        ours = [child for child in site.process.children() if "serve" in child.cmdline()]
        replicas = [Server(int(child.cmdline()[-1]), child) for child in ours]
        for replica in replicas:
            _await(f"{replica.url}/ml", replica.process.is_running)
        yield f"{site.url}/ml", replicas


@contextmanager
def ports_in_a_row(count: int) -> Iterator[int]:
    """The first of them. They look free while a replica starts, so the one before is held."""
    for first in range(21001, 30000, 70):
        try:
            claim = socket.create_server(("127.0.0.1", first - 1))
        except OSError:
            continue
        with claim:
            if all(map(_is_free, range(first, first + count))):
                yield first
                return
    raise RuntimeError(f"There are no {count} free ports in a row.")


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def launch(browsers: BrowserType, *flags: str) -> Browser:
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if path is None:
        raise FileNotFoundError("Chromium is not on PATH. On Debian: apt-get install chromium")
    return browsers.launch(executable_path=path, args=flags)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, *flags)


def settle(page: Page) -> None:
    """Waits until the page shows a picture and nothing is under way."""
    page.wait_for_function(SETTLE, arg=PICTURE, timeout=300_000)
