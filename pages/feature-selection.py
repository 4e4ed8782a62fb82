from mlviz.lessons.feature_selection import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["data", "learner", "keep", "budget"],
    folded=["seed"],
    lecture=["data", "learner"],
)
