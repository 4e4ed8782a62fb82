"""The page around a tour or a challenge, and the ways into them. assets/guide.js draws the card."""

import streamlit as st

from mlviz.frame.lesson import Lesson
from mlviz.frame.markup import words_html
from mlviz.ui.browser import browser_part, stylesheet
from mlviz.ui.served_course import course
from mlviz.ui.visit import Visit

STYLE = stylesheet("guide.css")


def offer_tour(visit: Visit) -> None:
    label = f"Take the tour · {len(visit.lesson.tour)} steps"
    st.button(label, key="tour", type="primary", on_click=visit.jump, args=({"tour": 1},))


def offer_challenges(visit: Visit) -> None:
    for challenge in visit.lesson.challenges:
        with st.container(
            border=True,
            horizontal=True,
            vertical_alignment="center",
            key=f"challenge-{challenge.id}",
        ):
            prompt = words_html(challenge.prompt, set())
            st.html(f'<p class="challenge"><b>Challenge.</b> {prompt}</p>')
            link = {"challenge": challenge.id}
            st.button("Take it on", key=f"take-{challenge.id}", on_click=visit.jump, args=(link,))


def card(lesson: Lesson) -> None:
    st.html(STYLE)
    browser_part("guide", key="guide", data={"slug": lesson.slug, "onward": _onward(lesson)})


def _onward(lesson: Lesson) -> list[dict[str, str]]:
    """The tours that may come next: on the short path, and in the course."""
    found: dict[str, str] = {}
    for words, lessons in ("Next on the path", course().first_path), ("Next", course().lessons):
        for after in lessons[lessons.index(lesson) + 1 :][:1] if lesson in lessons else ():
            found.setdefault(after.slug, f"{words}: {after.name}")
    return [{"slug": slug, "label": label} for slug, label in found.items()]
