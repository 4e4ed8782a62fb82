"""Mounts the parts of a page that run in the browser. Their code is in assets/."""

from typing import Any

import streamlit as st

# Streamlit sends a component's code again with every update, so this only fetches the real code.
LOADER = """const code = await import(new URL("assets/%s.js", document.baseURI));
export default code.default;"""


def browser_part(module: str, **arguments: Any) -> Any:
    return st.components.v2.component(module, js=LOADER % module, isolate_styles=False)(**arguments)
