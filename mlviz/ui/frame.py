"""The one page that every lesson is shown in."""

from collections.abc import Sequence

import streamlit as st

from mlviz.lessons.lesson import Lesson
from mlviz.ui.controls import control, on_screen
from mlviz.ui.stage import stage
from mlviz.ui.visit import current_visit


def lesson_page(
    lesson: Lesson, controls: Sequence[str], folded: Sequence[str], lecture: Sequence[str]
) -> None:
    """`controls` are in the sidebar, `folded` under "More", and `lecture` stay in lecture mode."""
    visit = current_visit(lesson)
    with st.sidebar:
        for name in on_screen(visit, controls):
            control(visit, name)
        with st.expander("More"):
            for name in on_screen(visit, folded):
                control(visit, name)
    st.title(lesson.title, anchor=False)
    stage(visit, [*controls, *folded])
    with st.container(horizontal=True, vertical_alignment="center", key="presets"):
        st.html("<b>Try this</b>", width="content")
        for preset in lesson.presets:
            st.button(preset.label, on_click=visit.open, args=(preset.settings,))
        st.button("Start over", on_click=visit.open, args=({},), type="tertiary")
    with st.expander("Why?"):
        st.markdown(lesson.why)
