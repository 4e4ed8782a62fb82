from mlviz.lessons.darts import LESSON
from mlviz.ui.frame import lesson_page

LEARNERS = ["learner", "sweep", "learner1", "learner2"]

lesson_page(
    LESSON,
    controls=[*LEARNERS, "data", "n", "k", "degree", "depth", "gamma", "trees", "noise"],
    folded=["seed"],
    lecture=["part", *LEARNERS],
)
