from mlviz.lessons.prototypes import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["flipped", "data", "n", "clusters", "x", "y"],
    folded=["classes", "seed"],
    lecture=["flipped", "n"],
)
