"""The widgets by which a visitor loads a table, and corrects how it was read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape
from typing import Any, get_args

import pandas as pd
import streamlit as st

from mlviz.data.table import ColumnInfo, ColumnType, Dialect, Table
from mlviz.errors import InputError
from mlviz.figures import scene
from mlviz.lessons.markup import complaints_html, table_html
from mlviz.lessons.sources import OWN, dataset
from mlviz.settings import quoted
from mlviz.ui.own_table import own_table, save_button
from mlviz.ui.visit import Visit

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Spaces"}
DECIMALS = {".": "Point (1.5)", ",": "Comma (1,5)"}
HEADER_LINES = {0: "No header"} | {line: f"Line {line}" for line in range(1, 51)}
EXAMPLE = "sky, wind, degrees, swim\nsun, calm, 28, yes\nrain, strong, 15, no"
IS_A = " is a "
SHOWN_COLUMNS, SHOWN_ROWS = 60, 5


def _key(name: str) -> str:
    return f"own-{name}-{own_table().revision}"


def _adopt(visit: Visit, loaded: bool) -> None:
    if loaded:
        visit.take_table(st.session_state["dataset"])
        visit.change({"data": OWN})
    visit.complaints = list(filter(None, [own_table().complaint]))


def _edit(visit: Visit, make: Callable[[], Table]) -> None:
    _adopt(visit, own_table().attempt(make))


def loader(visit: Visit) -> None:
    """For the sidebar."""
    key = _key("upload")

    def upload() -> None:
        if files := {file.name: file.getvalue() for file in st.session_state[key]}:
            _adopt(visit, own_table().read(files, Dialect()))

    st.file_uploader(
        "Upload your own table",
        key=key,
        accept_multiple_files=True,
        on_change=upload,
        help="CSV or other delimited text, Excel, ARFF, Orange, a saved data set, or a C4.5 "
        "names file together with its data. It stays in your session, and is never stored.",
    )
    if st.button("Paste or type one", width="stretch"):
        _paste(visit)
    save_button("Save your data set")


@st.dialog("Paste or type a table", width="medium")
def _paste(visit: Visit) -> None:
    # The text outlives the dialog, so that a typing slip costs nothing.
    with st.form("paste", border=False):
        text = st.text_area(
            "One example a line, with the names first and the class last",
            st.session_state.get("pasted", ""),
            placeholder=EXAMPLE,
            height=300,
        )
        if st.form_submit_button("Use this table", type="primary"):
            st.session_state["pasted"] = text
            _adopt(visit, own_table().read({"pasted table": text.encode()}, Dialect()))
            st.rerun()


def editor(visit: Visit) -> None:
    """For under the picture."""
    own, settings = own_table(), visit.settings
    unfinished = own.table is not own.usable or bool(own.complaint and own.files)
    if settings.link().get("data") != OWN and not unfinished:
        label = "Edit a copy of this set" + (", in place of your table" if own.usable else "")
        st.button(label, on_click=_copy, args=(visit,))
        return
    with st.container(border=True, key="table-editor"):
        table = own.table
        name = next(iter(own.files), table.name if table else "")
        st.html(f"<h2>How {escape(name)} was read</h2>{complaints_html(visit.complaints)}")
        if own.files:
            _dialect(visit, table if table and table.name in own.files else None)
        if table:
            _target(visit, table)
            _column(visit, table)
            st.html(table_html(_summary(table)) + table_html(_preview(table)))


def _copy(visit: Visit) -> None:
    own_table().files = {}
    _edit(visit, lambda: Table.of(dataset(visit.settings)))


def _select(
    label: str, options: Mapping[Any, str], now: Any, apply: Callable[[Any], None], about: str = ""
) -> None:
    key, values = _key(label + about), list(options)
    st.selectbox(
        label,
        range(len(values)),
        values.index(now) if now in values else None,
        format_func=lambda place: options[values[place]],
        key=key,
        on_change=lambda: st.session_state[key] is None or apply(values[st.session_state[key]]),
        width=190,
    )


def _dialect(visit: Visit, table: Table | None) -> None:
    """What was decided. If the file could not be read at all, there is all of it to choose."""
    own = own_table()
    sheets = {name: name for name in table.sheets} if table else {}
    with st.container(horizontal=True):
        for part, label, options in [
            ("sheet", "Sheet", sheets),
            ("encoding", "Encoding", ENCODINGS),
            ("separator", "Separator", SEPARATORS),
            ("decimal", "Decimal mark", DECIMALS),
            ("header_line", "Header", HEADER_LINES),
        ]:

            def reread(value: Any, part: str = part) -> None:
                # Another sheet has a layout of its own.
                chosen = Dialect() if part == "sheet" else own.chosen
                _adopt(visit, own.read(own.files, replace(chosen, **{part: value})))

            now = getattr(table.dialect if table else own.chosen, part)
            if options and (now is not None or table is None):
                _select(label, options, now, reread)  # type: ignore[arg-type]


def _target(visit: Visit, table: Table) -> None:
    columns = {column.name: column for column in table.columns}

    def aim(name: str) -> None:
        def aimed() -> Table:
            try:
                return table.aimed(name)
            except InputError:
                if columns[name].type != "continuous":
                    raise
                # Too many different numbers to be classes: start by halving them.
                return table.aimed(name, table.median(name))

        _edit(visit, aimed)

    with st.container(horizontal=True):
        _select("Target (the class)", {name: name for name in columns}, table.target, aim)
        if (target := table.target) and (table.threshold is not None or table.is_numeric(target)):
            key = _key("threshold")
            st.number_input(
                "Concept: above the threshold",
                value=None if table.threshold is None else float(table.threshold),
                format="%g",
                placeholder="none",
                key=key,
                on_change=lambda: _edit(visit, lambda: table.aimed(target, st.session_state[key])),
                width=220,
            )


def _column(visit: Visit, table: Table) -> None:
    features = {column.name: column for column in table.columns if column.name != table.target}
    if not features:
        return
    state = st.session_state
    name = (
        state.get("edited column")
        if state.get("edited column") in features
        else next(iter(features))
    )
    column = features[name]
    # An order or a tree has to be typed before the type can be applied.
    wanted = state.get(_key(f"wanted-{name}"), column.type)

    def retype(type: ColumnType) -> None:
        if type == "hierarchical":
            state[_key(f"wanted-{name}")] = type
        else:
            order = tuple(table.values(name)) if type == "ordered" else ()
            _edit(visit, lambda: table.retyped(ColumnInfo(name, type, order)))

    with st.container(horizontal=True):
        _select(
            "Feature", {n: n for n in features}, name, lambda n: state.update({"edited column": n})
        )
        types = {type: type.capitalize() for type in get_args(ColumnType)}
        _select("Type", types, wanted, retype, about=name)
    if wanted == "ordered":
        _lines(visit, table, name, "Its values, lowest first, one a line", column.order, _ordered)
    elif wanted == "hierarchical":
        links = [f"{child}{IS_A}{parent}" for child, parent in column.parents.items()]
        lines = links or [f"{value}{IS_A}" for value in table.values(name)[:200]]
        _lines(visit, table, name, "Its is-a tree, as in: square is a polygon", lines, _tree)


def _ordered(name: str, lines: list[str]) -> ColumnInfo:
    return ColumnInfo(name, "ordered", tuple(lines))


def _tree(name: str, lines: list[str]) -> ColumnInfo:
    parents: dict[str, str] = {}
    for line in lines:
        child, found, parent = (
            part.strip() for part in f"{line} ".replace(" is an ", IS_A).partition(IS_A)
        )
        if not found:
            raise InputError(f"Write {quoted(line)} as: square is a polygon.")
        if parent and parents.setdefault(child, parent) != parent:
            raise InputError(f"{quoted(child)} has two parents. Keep one of them.")
    return ColumnInfo(name, "hierarchical", parents=parents)


def _lines(
    visit: Visit,
    table: Table,
    name: str,
    label: str,
    lines: Any,
    read: Callable[[str, list[str]], ColumnInfo],
) -> None:
    key = _key(f"{label}-{name}")

    def apply() -> None:
        typed = [line.strip() for line in st.session_state[key].splitlines() if line.strip()]
        try:
            retyped = table.retyped(read(name, typed))
        except InputError as error:
            # Not through `attempt`, which would start the widgets afresh and lose the typing.
            visit.complaints = [str(error)]
        else:
            _edit(visit, lambda: retyped)

    with st.form(f"{key}-form", border=False):
        st.text_area(label, "\n".join(lines), key=key, height=150)
        st.form_submit_button("Apply", on_click=apply)


def _summary(table: Table) -> scene.Table:
    rows = [
        {
            "Column": column.name,
            "Type": "the class" if column.name == table.target else column.type,
            "Missing": f"{table.missing(column.name):,}",
            "Note": column.note or " < ".join(column.order[:8]),
        }
        for column in table.columns[:SHOWN_COLUMNS]
    ]
    title = f"{len(table.cells):,} rows, {len(table.columns):,} columns"
    if len(table.columns) > SHOWN_COLUMNS:
        title += f" (the first {SHOWN_COLUMNS} are listed)"
    return scene.Table(title, pd.DataFrame(rows))


def _preview(table: Table) -> scene.Table:
    return scene.Table("The first rows", table.cells.iloc[:SHOWN_ROWS, :SHOWN_COLUMNS])
