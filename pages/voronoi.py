from mlviz.lessons.voronoi import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["metric", "stretch", "scale", "spare", "data", "n", "x", "y"],
    folded=["noise", "classes", "seed"],
    lecture=["metric", "stretch", "scale"],
)
