"""Mounts the parts of a page that run in the browser. Their code is in assets/."""

import hashlib
import re
from pathlib import Path
from typing import Any

import streamlit as st

ASSETS = Path(__file__).parent / "assets"
# The selectors that reach into Streamlit's own markup, by name.
HOOKS = dict(re.findall(r"@custom-selector :--(\S+) (.+);", (ASSETS / "streamlit.css").read_text()))
# It changes with any script, so a browser may keep them for good, and never mixes two releases.
EDITION = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(ASSETS.glob("*.js")))
).hexdigest()[:12]
# Streamlit sends a component's code again with every update, so this only fetches the real code.
LOADER = """const code = await import(new URL("assets/%s/%s.js", document.baseURI));
export default code.default;"""


def stylesheet(*names: str) -> str:
    """The named files as a <style>, with hooks spelled out: browsers lack custom selectors."""
    css = "".join((ASSETS / name).read_text() for name in names)
    return "<style>" + re.sub(r":--([\w-]+)", lambda hook: HOOKS[hook[1]], css) + "</style>"


def browser_part(module: str, **arguments: Any) -> Any:
    code = LOADER % (EDITION, module)
    return st.components.v2.component(module, js=code, isolate_styles=False)(**arguments)


def stop_if_abandoned() -> None:
    """Streamlit stops a run that the browser has moved on from at its next call, such as this."""
    st.session_state.get("page")
