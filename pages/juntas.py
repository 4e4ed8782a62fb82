from mlviz.lessons.juntas import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(LESSON, controls=["n"], folded=["seed"], lecture=["n"])
