from mlviz.lessons.manifolds import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(LESSON, controls=[], folded=["seed"], lecture=["part"])
