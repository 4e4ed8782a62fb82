"""Mounts the live canvas, and takes its requests. assets/canvas.js is the other half."""

from typing import Any

import streamlit as st

from mlviz.errors import InputError
from mlviz.figures.scene import Scene
from mlviz.figures.scene_json import scene_json
from mlviz.ui.visit import Visit

# Streamlit sends a component's code again with every update, so this only fetches the real code.
LOADER = """export default async (component) =>
  (await import(new URL("assets/%s.js", document.baseURI))).default(component);"""


def browser_part(module: str) -> Any:
    return st.components.v2.component(module, js=LOADER % module, isolate_styles=False)


def canvas(visit: Visit, scene: Scene) -> None:
    key = f"canvas-{visit.lesson.slug}"
    status = {"answers": visit.request, "unlinked": visit.too_long}
    browser_part("canvas")(
        key=key,
        data=scene_json(scene, visit.settings) | status,
        on_request_change=lambda: take(visit, st.session_state[key].get("request")),
    )


def take(visit: Visit, request: Any) -> None:
    """A request only ever sets settings, and they are checked just as a link's are."""
    match request:
        case {"id": str(id), "set": dict(values), "glimpse": dict(glimpse), "moving": bool(moving)}:
            visit.request, earlier = id[:40], visit.complaints
            visit.change(values)
            if not values:
                visit.complaints = earlier
            try:
                visit.settings.having(glimpse)
                visit.glimpse, visit.moving = glimpse, moving
            except InputError as error:
                visit.complaints = [str(error)]
        case _:
            visit.complaints = ["That edit arrived damaged, and was left out. Try it again."]
