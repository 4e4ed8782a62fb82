from mlviz.catalog import find
from mlviz.ui.extras import FOR_TABLES
from mlviz.ui.frame import lesson_page

lesson_page(find("your-data"), FOR_TABLES)
