from mlviz.lessons.grow_a_tree import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["data", "sample", "n", "flipped"],
    folded=["seed"],
    lecture=["data", "sample"],
)
