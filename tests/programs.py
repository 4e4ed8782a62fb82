"""Skips the tests whose programs are missing, and says so. With --all, that is an error."""

import shutil
from collections import Counter

import pytest

from benchmarks.harness import CHROMIUMS

# The names that each goes by, and how to get it.
PROGRAMS = {
    "Chromium": (CHROMIUMS, "on Debian, apt-get install chromium"),
    "Firefox": (("firefox-esr", "firefox"), "on Debian, apt-get install firefox-esr"),
    "geckodriver": (("geckodriver",), "conda-forge has it"),
    "nginx": (("nginx", "/usr/sbin/nginx"), "on Debian, apt-get install nginx"),
}
MISSING = "is not on PATH"


def path_of(program):
    return next(filter(None, map(shutil.which, PROGRAMS[program][0])), None)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="skip no test for a missing program")


def pytest_configure(config):
    if config.getoption("all") and (missing := [each for each in PROGRAMS if not path_of(each)]):
        raise pytest.UsageError(f"{missing[0]} {MISSING}: {PROGRAMS[missing[0]][1]}.")


def pytest_collection_modifyitems(items):
    missing = [each for each in PROGRAMS if not path_of(each)]
    for item in items:
        needs = {each for mark in item.iter_markers("needs") for each in mark.args}
        needs |= {"Chromium"} if "browser" in item.fixturenames else set()
        if lacking := [
            f"{each} {MISSING} ({PROGRAMS[each][1]})" for each in missing if each in needs
        ]:
            item.add_marker(pytest.mark.skip(reason=", and ".join(lacking)))


def pytest_terminal_summary(terminalreporter):
    reasons = (report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    counts = Counter(reason.removeprefix("Skipped: ") for reason in reasons if MISSING in reason)
    if counts:
        terminalreporter.section("Not everything was tested", yellow=True)
    for reason, count in counts.items():
        terminalreporter.line(f"{count} skipped, since {reason}.")
