from mlviz.lessons.concepts import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["hidden", "conditions", "join", "n"],
    folded=["seed"],
    lecture=["part", "hidden", "join"],
)
