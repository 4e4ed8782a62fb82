"""The one page that every lesson is shown in."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

import streamlit as st

from mlviz.frame.lesson import Lesson
from mlviz.frame.markup import markdown_text
from mlviz.frame.sources import takes_tables
from mlviz.ui.controls import control, on_screen
from mlviz.ui.keeper import forget_button, keeper, own_table
from mlviz.ui.lecture import lecture_bar, lecturing, start_lecture
from mlviz.ui.path import footer
from mlviz.ui.questions import questions
from mlviz.ui.server import course
from mlviz.ui.stage import stage
from mlviz.ui.takeaway import save, share
from mlviz.ui.visit import Visit, current_visit


@dataclass(frozen=True)
class Extras:
    """A page's own widgets, which work on the visitor's table, by their places."""

    # It runs before anything is drawn.
    first: Callable[[Visit], None]
    beside: Callable[[Visit], None]
    over: Callable[[Visit], None]
    under: Callable[[Visit], None]


def lesson_page(lesson: Lesson, extras: Extras | None = None) -> None:
    with own_table().in_use():
        visit = current_visit(lesson)
        if extras:
            extras.first(visit)
        if takes_tables(lesson.settings):
            keeper(visit.own, wanted=bool(extras), waiting=visit.parked is not None)
        if visit.parked is None:
            _page(visit, extras)
        else:
            _waiting(visit)


def _waiting(visit: Visit) -> None:
    """Until the browser has sent the table, or has said that it has none."""
    st.title(visit.lesson.title, anchor=False)
    st.html('<p class="setup">This view is of your own table, which your browser has to send.</p>')
    with st.container(horizontal=True, key="waiting"):
        st.button("Go on without it", on_click=visit.open, args=({},))
        if visit.own.told:
            forget_button()


def _page(visit: Visit, extras: Extras | None) -> None:
    lesson = visit.lesson
    part = ["part"] if "part" in lesson.settings.declared() else []
    controls, folded = [*part, *lesson.controls.sidebar], [*lesson.controls.folded, "seed"]
    if lecturing():
        st.title(lesson.title, anchor=False)
        lecture_bar(visit, lesson.controls.lecture)
        stage(visit, lesson.controls.lecture)
        return
    with st.sidebar:
        if extras:
            extras.beside(visit)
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
    if extras:
        extras.over(visit)
    place = st.container()
    if extras:
        # Drawn first, so that it can be used while the picture is still being computed.
        extras.under(visit)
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
