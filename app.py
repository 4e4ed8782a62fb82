"""Page config and navigation. Start it with `mlviz serve` or `streamlit run app.py`."""

import streamlit as st

from mlviz.ui import server, site


def main() -> None:
    st.set_page_config(page_icon=site.ICON, layout="wide", initial_sidebar_state=250)
    site.navigation().run()


# Given a function, Streamlit does not mistake pages/ for its older kind of multipage app.
app = st.App(
    main,
    lifespan=server.lifespan,
    routes=server.routes(),
    middleware=server.middleware(),
    on_script_error=site.apologize,
)
