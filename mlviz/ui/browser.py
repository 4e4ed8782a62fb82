"""Mounts the parts of a page that run in the browser. Their code is in assets/."""

from typing import Any

import streamlit as st

from mlviz.ui.asset_files import EDITION, styles

# Streamlit sends a component's code again with every update, so this only fetches the real code.
LOADER = """const code = await import(new URL("assets/%s/%s.js", document.baseURI));
export default code.default;"""


def stylesheet(*names: str) -> str:
    return f"<style>{styles(*names)}</style>"


def browser_part(name: str, module: str = "", **arguments: Any) -> Any:
    code = LOADER % (EDITION, module or name)
    return st.components.v2.component(name, js=code, isolate_styles=False)(**arguments)


def stop_if_abandoned() -> None:
    """Streamlit stops a run that the browser has moved on from at its next call, such as this."""
    st.session_state.get("page")
