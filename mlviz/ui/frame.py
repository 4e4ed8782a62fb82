"""The one page that every lesson is shown in."""

from html import escape
from typing import Any

import streamlit as st

from mlviz.frame.lesson import Lesson
from mlviz.frame.sources import takes_tables
from mlviz.ui.arrival import current_visit
from mlviz.ui.browser import browser_part
from mlviz.ui.controls import Offer
from mlviz.ui.extras import Extras
from mlviz.ui.guide import card, offer_challenges, offer_tour
from mlviz.ui.keeper import keeper, own_table, waiting_for_table
from mlviz.ui.lecture import lecturing, play, start_lecture
from mlviz.ui.path import footer
from mlviz.ui.questions import questions
from mlviz.ui.served_course import course
from mlviz.ui.stage import stage
from mlviz.ui.takeaway import save, share
from mlviz.ui.visit import Visit


def lesson_page(lesson: Lesson, extras: Extras | None = None) -> None:
    with own_table().in_use():
        visit = current_visit(lesson)
        if lecturing() and not visit.place:
            play(visit)
        elif is_ready(visit, extras):
            _page(visit, extras)


def is_ready(visit: Visit, extras: Extras | None) -> bool:
    """Sees to the visitor's table, and says so if the view has to wait for it."""
    if extras:
        extras.first(visit)
    if takes_tables(visit.lesson.settings):
        keeper(visit.own, wanted=bool(extras), waiting=visit.parked is not None)
    if visit.parked is not None:
        waiting_for_table(visit)
        return False
    return True


def _page(visit: Visit, extras: Extras | None) -> None:
    lesson, presets = visit.lesson, course().presets(visit.lesson)
    watch(visit, extras)
    if visit.place:
        st.title(lesson.title, anchor=False)
        card(lesson)
        # As in free play, the stage comes third. Streamlit then keeps it, and its history.
        stage(visit)
        with _actions():
            _offer_adding()
        return
    visit.offer = Offer.of(lesson, presets)
    with st.sidebar:
        _offer_adding()
        if extras:
            extras.beside(visit)
        browser_part("slot", key="controls", data="sidebar")
    with _actions():
        actions = {}
        if not st.context.is_embedded:
            st.button("Lecture mode", type="tertiary", on_click=start_lecture)
            actions = {
                share: st.button("Share", type="tertiary"),
                save: st.button("Save", type="tertiary"),
            }
    with st.container(horizontal=True, key="heading"):
        st.title(lesson.title, anchor=False)
        offer_tour(visit)
    if extras:
        extras.over(visit)
    stage(visit)
    if extras:
        extras.under(visit)
    _afterword(visit)
    for dialog in filter(actions.get, actions):
        dialog(visit)


def _actions() -> Any:
    return st.container(horizontal=True, key="actions", gap="medium", width="content")


def _offer_adding() -> None:
    if not st.context.is_embedded:
        browser_part("adder", key="adder", width="content")


def watch(visit: Visit, extras: Extras | None) -> None:
    """Has the whole page drawn again when what it shows outside the stage is out of date.

    Call it before drawing any of that: the socket may change the visit at any moment.
    """

    def surroundings() -> Any:
        table = extras and (visit.settings.link().get("data"), visit.complaints)
        return visit.place is None, len(visit.guesses), table, visit.too_long

    drawn = surroundings()
    visit.page_outdated = lambda: surroundings() != drawn


def _afterword(visit: Visit) -> None:
    lesson = visit.lesson
    browser_part("slot", key="presets", data="presets")
    if notes := course().notes.get(lesson.slug):
        st.html(f'<p class="instructor"><b>From your instructor</b>\n{escape(notes)}</p>')
    questions(visit)
    offer_challenges(visit)
    with st.expander("Why?"):
        st.markdown(lesson.why)
    if not st.context.is_embedded:
        footer(lesson, answered=len(visit.verdicts) == len(lesson.questions))
