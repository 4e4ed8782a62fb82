from mlviz.lessons.testbeds import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(LESSON, controls=["data", "learners"], folded=["seed"], lecture=["data"])
