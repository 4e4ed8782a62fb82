"""The widgets by which a visitor loads a table, and corrects how it was read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape
from typing import Any, get_args

import pandas as pd
import streamlit as st

from mlviz.data.reader import parse
from mlviz.data.table import ColumnInfo, ColumnType, Dialect, Table
from mlviz.data.typed_lines import IS_A, read_order, read_tree
from mlviz.data.values import as_numbers
from mlviz.errors import InputError
from mlviz.figures import scene
from mlviz.frame.markup import complaints_html, table_html
from mlviz.frame.sources import OWN, dataset
from mlviz.ui.own_table import Draft, own_table, save_button
from mlviz.ui.visit import Visit

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Spaces"}
DECIMALS = {".": "Point (1.5)", ",": "Comma (1,5)"}
HEADER_LINES = {0: "No header"} | {line: f"Line {line}" for line in range(1, 51)}
EXAMPLE = "sky, wind, degrees, swim\nsun, calm, 28, yes\nrain, strong, 15, no"
SHOWN_COLUMNS, SHOWN_ROWS = 60, 5


def _key(name: str) -> str:
    return f"own-{name}-{own_table().revision}"


def _edit(visit: Visit, make: Callable[[], Table], draft: Draft | None = None) -> None:
    own = own_table()
    try:
        visit.take_table(own.attempt(draft or own.draft or Draft(), make))
    except InputError as error:
        visit.complain(str(error))
    else:
        visit.change({"data": OWN})


def _read(visit: Visit, files: Mapping[str, bytes], chosen: Dialect) -> None:
    _edit(visit, lambda: parse(files, chosen), Draft(files, chosen))


def loader(visit: Visit) -> None:
    """For the sidebar."""
    key = _key("upload")

    def upload() -> None:
        if files := {file.name: file.getvalue() for file in st.session_state[key]}:
            _read(visit, files, Dialect())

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
    if own_table().draft:
        st.html('<a href="#reading">Check its target and types ↓</a>')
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
            _read(visit, {"pasted table": text.encode()}, Dialect())
            st.rerun()


def editor(visit: Visit) -> None:
    """For under the picture."""
    own = own_table()
    draft, unfinished = own.draft, own.draft is not own.usable
    if draft is None or (visit.settings.link().get("data") != OWN and not unfinished):
        label = "Edit a copy of this set" + (", in place of your table" if own.usable else "")
        st.button(
            label, on_click=_edit, args=(visit, lambda: Table.of(dataset(visit.settings)), Draft())
        )
        return
    with st.container(border=True, key="table-editor"):
        table = draft.table
        title = (
            f"How {table.name} was read" if table else f"{', '.join(draft.files)} could not be read"
        )
        st.html(f'<p id="reading"><b>{escape(title)}</b></p>{complaints_html(visit.complaints)}')
        if draft.files:
            _dialect(visit, draft)
        if table:
            _target(visit, table)
            _column(visit, table)
        if unfinished:
            st.button("Back to what I had", on_click=_give_up, args=(visit,))
        if table:
            st.html(f'<p class="notes">{escape(" ".join(table.notes))}</p>')
            st.html(table_html(_summary(table)) + table_html(_preview(table)))


def _give_up(visit: Visit) -> None:
    own_table().give_up()
    visit.change({})


def _select(
    label: str, options: Mapping[Any, str], now: Any, apply: Callable[[Any], None], about: str = ""
) -> None:
    key, values = _key(label + about), list(options)
    places = list(range(len(values)))

    def changed() -> None:
        if st.session_state[key] is not None:
            apply(values[st.session_state[key]])

    index = values.index(now) if now in values else None
    names = list(options.values())
    st.selectbox(label, places, index, names.__getitem__, key, on_change=changed, width=190)


def _dialect(visit: Visit, draft: Draft) -> None:
    """What was decided. If the file could not be read at all, there is all of it to choose."""
    table = draft.table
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
                chosen = Dialect() if part == "sheet" else draft.chosen
                _read(visit, draft.files, replace(chosen, **{part: value}))

            now = getattr(table.dialect if table else draft.chosen, part)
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
                return table.aimed(name, as_numbers(table.cells[name]).median())

        _edit(visit, aimed)

    with st.container(horizontal=True):
        _select("Target (the class)", {name: name for name in columns}, table.target, aim)
        if (target := table.target) and as_numbers(table.cells[target]).nunique() > 2:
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
    last = state.get("edited column", "")
    name = last if last in features else next(iter(features))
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
        _lines(visit, table, name, "Its values, lowest first, one a line", column.order, read_order)
    elif wanted == "hierarchical":
        links = [f"{child}{IS_A}{parent}" for child, parent in column.parents.items()]
        lines = links or [f"{value}{IS_A}" for value in table.values(name)[:200]]
        _lines(visit, table, name, "Its is-a tree, as in: square is a polygon", lines, read_tree)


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
            visit.complain(str(error))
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
            "Note": column.note or " < ".join(column.order[:8] if column.type == "ordered" else ()),
        }
        for column in table.columns[:SHOWN_COLUMNS]
    ]
    title = f"{len(table.cells):,} rows, {len(table.columns):,} columns"
    if len(table.columns) > SHOWN_COLUMNS:
        title += f" (the first {SHOWN_COLUMNS} are listed)"
    return scene.Table(title, pd.DataFrame(rows))


def _preview(table: Table) -> scene.Table:
    return scene.Table("The first rows", table.cells.iloc[:SHOWN_ROWS, :SHOWN_COLUMNS])
