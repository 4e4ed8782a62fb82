"""A homework's page. The work is kept in the browser, by assets/homework.js, and never here."""

from typing import Any

import streamlit as st

from mlviz.frame.places import Place
from mlviz.teaching import hand_in, typed_numbers
from mlviz.teaching.homework import LONGEST_ID, Homework, Task
from mlviz.ui.arrival import new_visit
from mlviz.ui.browser import browser_part, stylesheet
from mlviz.ui.controls import Offer
from mlviz.ui.extras import FOR_TABLES
from mlviz.ui.frame import is_ready, watch
from mlviz.ui.keeper import own_table
from mlviz.ui.requests import is_flat
from mlviz.ui.stage import stage
from mlviz.ui.visit import Visit

STYLE = stylesheet("guide.css", "homework.css")


def homework_page(homework: Homework) -> None:
    st.html(STYLE)
    card = browser_part(
        "homework", key=f"homework-{homework.id}", data=_json(homework), on_at_change=lambda: None
    )
    tasks = {task.id: task for task in homework.tasks if task.lesson}
    match card.get("at"):
        case {"name": int(name), "student": str(student), "task": str(id), "settings": settings}:
            if id in tasks and len(student) <= LONGEST_ID and is_flat(settings):
                with own_table().in_use():
                    seed = homework.seed_of(student)
                    _task_view(_visit(f"task-{name}", tasks[id], seed, settings))


def _json(homework: Homework) -> dict[str, Any]:
    tasks = [
        {"id": task.id, "kind": task.kind, "prompt": task.prompt, "hint": task.hint}
        | {"points": task.points, "free": list(task.step.free), "hasView": bool(task.lesson)}
        for task in homework.tasks
    ]
    form = {"format": hand_in.FORMAT, "version": hand_in.VERSION, "bytes": hand_in.MAX_BYTES}
    form |= {"id": LONGEST_ID, "answer": hand_in.LONGEST_ANSWER}
    form |= {"number": typed_numbers.LOOKS_LIKE_ONE, "digits": typed_numbers.LONGEST}
    words = {"id": homework.id, "title": homework.title, "text": homework.text}
    return words | {"tasks": tasks, "form": form}


def _visit(name: str, task: Task, seed: int, saved: dict[str, Any]) -> Visit:
    """The browser names each opening of a task anew."""
    visit: Visit | None = st.session_state.get("task visit")
    if not visit or visit.name != name:
        assert task.lesson
        if visit:
            visit.own.borrowers.remove(visit.let_go)
        visit = st.session_state["task visit"] = new_visit(task.lesson)
        visit.name, visit.offer = name, Offer.of(task.lesson, ())
        if task.kind == "written":
            visit.follow(saved or {**task.step.settings, "seed": seed})
        else:
            step, shown = task.step_for(seed), task.lesson.controls
            looks = [name for name in (*shown.sidebar, *shown.folded) if name in step.free]
            visit.task = Place(step, controls=list(dict.fromkeys([*task.step.free, *looks])))
            visit.follow({name: value for name, value in saved.items() if name in step.free})
    visit.catch_up()
    return visit


def _task_view(visit: Visit) -> None:
    extras = FOR_TABLES if visit.lesson.slug == "your-data" and not visit.task else None
    if not is_ready(visit, extras):
        return
    watch(visit, extras)
    st.title(visit.lesson.title, anchor=False)
    if extras:
        with st.container(horizontal=True, vertical_alignment="center", key="loader"):
            extras.beside(visit)
        extras.over(visit)
    stage(visit)
    if extras:
        extras.under(visit)
