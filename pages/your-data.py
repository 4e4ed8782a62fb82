from mlviz.lessons.your_data import LESSON
from mlviz.ui.frame import lesson_page
from mlviz.ui.table_editor import editor, loader

lesson_page(
    LESSON,
    controls=["data", "learners", "shuffle"],
    folded=["repeats", "seed"],
    lecture=["data", "shuffle"],
    beside=loader,
    under=editor,
)
