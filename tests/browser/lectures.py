import json
from pathlib import Path

SCREEN_FAULTS = Path(__file__).with_name("screen_faults.js").read_text(encoding="utf-8")
SCREEN_FAULTS = SCREEN_FAULTS.replace("export ", "")
# Streamlit follows the history, which spares loading the app again.
MOVE = "url => (history.pushState({}, '', url), dispatchEvent(new Event('popstate')))"


def keep_draft(page, *lectures):
    tables = [
        {"id": f"draft-{number}", "title": f"Draft {number}", "step": steps}
        for number, steps in enumerate(lectures, 1)
    ]
    draft = {"version": 1, "text": "", "title": "Drafts", "lectures": tables, "current": 0}
    page.evaluate("draft => localStorage.setItem('mlviz draft', draft)", json.dumps(draft))


def play_draft(visitor, steps):
    keep_draft(visitor.forget().page, steps)
    visitor.used = False
    return visitor.open("lecture?draft=1")


def key(visitor, *keys):
    for each in keys:
        visitor.page.keyboard.press(each)
    return visitor.settle()


def screen_faults(page):
    return page.evaluate(f"() => {{ {SCREEN_FAULTS}; return screenFaults(); }}")
