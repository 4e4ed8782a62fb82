from mlviz.lessons.learning_curves import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["rule_count", "rule_length", "noise", "data", "learners", "runs"],
    folded=["seed", "resample"],
    lecture=["part", "rule_count", "noise", "data"],
)
