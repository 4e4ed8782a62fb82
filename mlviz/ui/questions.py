"""Predict, then see: the student commits to a guess, and the experiment decides."""

from html import escape

import streamlit as st

from mlviz.errors import InputError
from mlviz.frame.facts import filled
from mlviz.frame.lesson import Question
from mlviz.frame.markup import markdown_text, words_html
from mlviz.ui import orders
from mlviz.ui.browser import stop_if_abandoned
from mlviz.ui.visit import Visit


def questions(visit: Visit) -> None:
    """Shows the verdicts so far, and the first question that is neither answered nor skipped."""
    for question in visit.lesson.questions:
        if question.id in visit.guesses and visit.guesses[question.id] is None:
            continue
        with st.container(border=True, key=f"question-{question.id}"):
            prompt = words_html(question.prompt, set())
            st.html(f'<p class="question"><b>Predict, then see.</b> {prompt}</p>')
            if question.id in visit.guesses:
                st.html(f'<p class="verdict" role="status">{escape(_verdict(visit, question))}</p>')
                st.button(
                    "Show that picture again",
                    key=f"guess-{question.id}-again",
                    type="tertiary",
                    on_click=visit.jump,
                    args=(question.settings,),
                )
                continue
            with st.container(horizontal=True):
                for place, option in [*enumerate(question.options), (None, None)]:
                    st.button(
                        markdown_text(option or "Skip"),
                        key=f"guess-{question.id}-{place}",
                        type="secondary" if option else "tertiary",
                        on_click=_commit,
                        args=(visit, question, option),
                    )
            return


def _commit(visit: Visit, question: Question, guess: str | None) -> None:
    visit.guesses[question.id] = guess
    if guess is not None:
        visit.jump(question.settings)


def _verdict(visit: Visit, question: Question) -> str:
    if question.id not in visit.verdicts:
        settings = visit.lesson.settings().having(question.settings)
        try:
            facts = visit.results.compute(visit.lesson, settings, orders.facts, stop_if_abandoned)
        except InputError as error:
            return f"The experiment has not run yet. {error}"
        guess, answer = visit.guesses[question.id], question.answer(facts)
        because = filled(question.because, facts) if answer == question.expected else ""
        said = "✓ Right." if guess == answer else f"✗ You said “{guess}”."
        visit.verdicts[question.id] = f"{said} The experiment says “{answer}”. {because}".strip()
        # The page has scrolled up to the picture that it speaks of.
        st.html(
            f'<p class="explained" aria-hidden="true">{escape(visit.verdicts[question.id])}</p>'
        )
    return visit.verdicts[question.id]
