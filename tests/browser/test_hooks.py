"""Streamlit may rename its markup in any release, and a selector that misses fails in silence."""

import re
from contextlib import suppress

from playwright.sync_api import TimeoutError as NeverHappened

from mlviz.ui.asset_files import ASSETS, HOOKS
from tests.paths import ROOT

UNPROMISED = r"data-test|data-stale|data-baseweb|dataset\.test|\.st[A-Z]|st-emotion|\.rc-"
# Some matches last only while the page is busy, so every change to it is watched.
WATCH = """selectors => {
  window.unseen = selectors;
  const look = () => { unseen = unseen.filter(each => !document.querySelector(each)); };
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document, changes);
  look();
}"""


def spelled_out(selector):
    return re.sub(r":--([\w-]+)", lambda hook: HOOKS[hook[1]], selector)


def hooked_selectors():
    """Each hook, and each selector that counts on where a hook lies in the page."""
    css = "".join(path.read_text() for path in ASSETS.glob("*.css"))
    css = re.sub(r"/\*.*?\*/|@custom-selector[^;]*;", "", css, flags=re.S)
    lists = re.findall(r"([^{};]+)\{", css)
    used = {each.strip() for text in lists for each in re.split(r",(?![^(]*\))", text)}
    placed = {each for each in used if ":--" in re.sub(r"^:--(app|chart) ", "", each)}
    return {spelled_out(each): each for each in [*placed, *(f":--{name}" for name in HOOKS)]}


def test_every_hook_matches_something(visitor):
    selectors = hooked_selectors()
    unseen = list(selectors)
    for path in (
        "voronoi?mode=lecture",
        "voronoi?embed=true",
        "voronoi?tour=1",
        "your-data?tour=1",
        "",
    ):
        page = visitor.open(path).page
        page.evaluate(WATCH, unseen)
        unseen = page.evaluate("unseen")
    page.get_by_placeholder("Search lessons").press_sequentially("bias")
    page.wait_for_selector(".st-key-found a")
    unseen = page.evaluate("unseen")
    page = visitor.open("frontiers?part=dimensions").page
    page.evaluate(WATCH, unseen)
    page.get_by_text("Overlaid").click()
    unseen = visitor.settle().page.evaluate("unseen")
    visitor.open("your-data").page.evaluate(WATCH, unseen)
    visitor.upload(b"x,y\n1,1\n2,2\n3,3\n4,1\n5,2\n6,3\n").press("Yes")
    unseen = page.evaluate("unseen")
    page = visitor.forget().open("learning-curves").page
    page.evaluate(WATCH, unseen)
    # Long work fades the old charts, and saving it brings out Streamlit's own status.
    page.get_by_role("combobox", name="Runs").select_option(label="100, live")
    page.wait_for_selector(".stage.stale")
    page.get_by_role("button", name="Save").click()
    with suppress(NeverHappened):
        page.wait_for_function("!unseen.length", timeout=60_000)
    unseen = page.evaluate("unseen")
    visitor.forget()
    assert not unseen, "\n".join(f"Nothing matches {selectors[each]}: {each}" for each in unseen)


def test_no_other_source_file_reaches_into_streamlits_markup():
    classes = set(re.findall(r"\.([\w-]+)", " ".join(HOOKS.values())))
    hook = re.compile("|".join([UNPROMISED, *classes]))
    files = [ROOT / "app.py", *(ROOT / "pages").rglob("*"), *(ROOT / "mlviz").rglob("*")]
    sources = [path for path in files if path.suffix in (".py", ".js", ".css")]
    assert [path for path in sources if hook.search(path.read_text())] == [ASSETS / "streamlit.css"]
