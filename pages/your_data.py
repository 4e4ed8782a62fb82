from mlviz.catalog import find
from mlviz.ui.frame import Extras, lesson_page
from mlviz.ui.table_editor import editor, target_bar
from mlviz.ui.table_loader import loader, make_edits

lesson_page(find("your-data"), Extras(make_edits, beside=loader, over=target_bar, under=editor))
