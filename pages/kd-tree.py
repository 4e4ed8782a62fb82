from mlviz.lessons.kd_tree import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(LESSON, controls=["data", "n"], folded=["seed"], lecture=["part", "data"])
