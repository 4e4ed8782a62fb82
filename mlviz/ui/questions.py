"""Predict, then see: the student commits to a guess, and the experiment decides."""

from html import escape

import streamlit as st

from mlviz.frame.markup import markdown_text, words_html
from mlviz.ui.visit import Visit


def questions(visit: Visit) -> None:
    """Shows the verdicts so far, and the first question that is neither answered nor skipped."""
    for number, question in enumerate(visit.lesson.questions):
        if number in visit.guesses and visit.guesses[number] is None:
            continue
        with st.container(border=True, key=f"question-{number}"):
            prompt = words_html(question.prompt, set())
            st.html(f'<p class="question"><b>Predict, then see.</b> {prompt}</p>')
            if number in visit.guesses:
                st.html(f'<p class="verdict" role="status">{escape(_verdict(visit, number))}</p>')
                continue
            with st.container(horizontal=True):
                for guess, option in [*enumerate(question.options), (None, "Skip")]:
                    st.button(
                        markdown_text(option),
                        key=f"guess-{number}-{guess}",
                        type="tertiary" if guess is None else "secondary",
                        on_click=_commit,
                        args=(visit, number, guess),
                    )
            return


def _commit(visit: Visit, number: int, guess: int | None) -> None:
    visit.guesses[number] = guess
    if guess is not None:
        visit.open(visit.lesson.questions[number].settings)


def _verdict(visit: Visit, number: int) -> str:
    if number not in visit.verdicts:
        lesson, guess = visit.lesson, visit.guesses[number] or 0
        question = lesson.questions[number]
        settings = lesson.settings().having(question.settings)
        right = question.decide(visit.results.get(lesson, settings).numbers)
        said = "✓ Right." if guess == right else f"✗ You said “{question.options[guess]}”."
        visit.verdicts[number] = f"{said} The experiment says “{question.options[right]}”."
        st.toast(markdown_text(visit.verdicts[number]), duration="long")
    return visit.verdicts[number]
