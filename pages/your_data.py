from mlviz.catalog import find
from mlviz.ui.frame import lesson_page
from mlviz.ui.table_editor import editor, loader

lesson_page(find("your-data"), beside=loader, under=editor)
