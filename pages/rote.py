from mlviz.lessons.rote import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(LESSON, controls=["n"], folded=["seed"], lecture=["part", "n"])
