"""The one page that every lesson is shown in."""

from collections.abc import Callable
from html import escape

import streamlit as st

from mlviz.frame.lesson import Lesson
from mlviz.frame.markup import markdown_text
from mlviz.ui.controls import control, on_screen
from mlviz.ui.lecture import lecture_bar, lecturing, start_lecture
from mlviz.ui.path import footer
from mlviz.ui.questions import questions
from mlviz.ui.server import course
from mlviz.ui.stage import stage
from mlviz.ui.takeaway import save, share
from mlviz.ui.visit import Visit, current_visit


def lesson_page(
    lesson: Lesson,
    beside: Callable[[Visit], None] | None = None,
    under: Callable[[Visit], None] | None = None,
) -> None:
    """`beside` and `under` draw a page's own widgets, in the sidebar and under the picture."""
    visit = current_visit(lesson)
    part = ["part"] if "part" in lesson.settings.declared() else []
    controls, folded = [*part, *lesson.controls.sidebar], [*lesson.controls.folded, "seed"]
    if lecturing():
        st.title(lesson.title, anchor=False)
        lecture_bar(visit, lesson.controls.lecture)
        stage(visit, lesson.controls.lecture)
        return
    with st.sidebar:
        if beside:
            beside(visit)
        for name in on_screen(visit, controls):
            control(visit, name)
        with st.expander("More"):
            for name in on_screen(visit, folded):
                control(visit, name)
    with st.container(horizontal=True, key="actions", gap="medium", width="content"):
        actions = {}
        if not st.context.is_embedded:
            st.button("Lecture mode", type="tertiary", on_click=start_lecture)
            actions = {
                share: st.button("Share", type="tertiary"),
                save: st.button("Save", type="tertiary"),
            }
    st.title(lesson.title, anchor=False)
    place = st.container()
    if under:
        # Drawn first, so that it can be used while the picture is still being computed.
        under(visit)
    with place:
        stage(visit, [*controls, *folded])
    _afterword(visit)
    for dialog in filter(actions.get, actions):
        dialog(visit)


def _afterword(visit: Visit) -> None:
    lesson = visit.lesson
    with st.container(horizontal=True, vertical_alignment="center", key="presets"):
        st.html("<b>Try this</b>", width="content")
        for number, preset in enumerate(course().presets(lesson)):
            label = markdown_text(preset.label)
            st.button(label, f"preset-{number}", on_click=visit.try_preset, args=(preset,))
        st.button("Start over", on_click=visit.start_over, type="tertiary")
    if notes := course().notes.get(lesson.slug):
        st.html(f'<p class="instructor"><b>From your instructor</b>\n{escape(notes)}</p>')
    questions(visit)
    with st.expander("Why?"):
        st.markdown(lesson.why)
    if not st.context.is_embedded:
        footer(lesson, answered=len(visit.verdicts) == len(lesson.questions))
