"""The widgets by which a visitor corrects how their table was read.

No callback holds the table, which may be set aside before it is called. Each queues an edit.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any, get_args

import pandas as pd
import streamlit as st

from mlviz.data.draft import Draft
from mlviz.data.table import ColumnInfo, ColumnType, Dialect, Table
from mlviz.data.typed_lines import IS_A, read_order, read_tree
from mlviz.data.values import as_numbers
from mlviz.errors import InputError
from mlviz.figures import scene
from mlviz.frame.markup import complaints_html, table_html
from mlviz.ui.keeper import own_table
from mlviz.ui.table_loader import copy_button, is_edited
from mlviz.ui.visit import Visit

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252",
    "latin_1": "Latin-1",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac_roman": "Mac Roman",
    "gb18030": "GB 18030",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
}
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Spaces"}
SEPARATORS |= {"  ": "Lined up"}
DECIMALS = {".": "Point (1.5)", ",": "Comma (1,5)"}
LINES = {line: f"Line {line}" for line in range(1, 71)}
SHOWN_COLUMNS, SHOWN_ROWS = 60, 5
# Two fit side by side on a phone.
NARROW = 154
GUESS = "This is a guess. Is it right?"


def _key(name: str) -> str:
    """With the session's token, lest a browser that changed replicas bring another's values."""
    own = own_table()
    return f"own-{name}-{own.token[:6]}-{own.revision}"


def _fix(fix: Callable[[Table], Table]) -> None:
    own = own_table()
    own.edits.append(partial(own.fix, fix))


def _aim(target: str) -> None:
    _fix(lambda table: table.aimed_or_halved(target))


def _reread(chosen: Dialect, part: str, value: Any) -> None:
    own = own_table()
    # Another sheet or file has a layout and columns of its own.
    kept = {"member": Dialect(), "sheet": Dialect(member=chosen.member)}.get(part, chosen)
    kept = replace(kept, first_line=None) if part == "header_line" else kept
    own.edits.append(
        partial(own.reread, replace(kept, **{part: value}), part in ("member", "sheet"))
    )


def _select(
    label: str,
    options: Mapping[Any, str],
    now: Any,
    apply: Callable[[Any], None],
    about: str = "",
    width: int = 240,
) -> None:
    key, values = _key(label + about), list(options)
    places = list(range(len(values)))

    def changed() -> None:
        if st.session_state[key] is not None:
            apply(values[st.session_state[key]])

    index = values.index(now) if now in values else None
    names = list(options.values())
    st.selectbox(label, places, index, names.__getitem__, key, on_change=changed, width=width)


def target_bar(visit: Visit) -> None:
    """For over the picture, all of which depends on it."""
    place, draft = st.container(key="over"), visit.own.draft
    if not is_edited(visit) or not draft or not (table := draft.table):
        return
    with place, st.container(horizontal=True, vertical_alignment="center", key="target"):
        names, target = {column.name: column.name for column in table.columns}, table.target
        _select("Target (the class)", names, target, _aim, width=330)
        if target and table.guessed:
            st.html(complaints_html([GUESS]), width="content")
            st.button("Yes", on_click=_aim, args=(target,))
        if target and as_numbers(table.cells[target]).nunique() > 2:
            key = _key("threshold")

            def split() -> None:
                threshold = st.session_state[key]
                _fix(lambda table: table.aimed(target, threshold))

            st.number_input(
                "Split above",
                value=None if table.threshold is None else float(table.threshold),
                format="%g",
                placeholder="no threshold",
                key=key,
                on_change=split,
                width=270,
            )


def editor(visit: Visit) -> None:
    """For under the picture."""
    own, draft = visit.own, visit.own.draft
    if not draft or not is_edited(visit):
        return copy_button(visit)
    with st.container(border=True, key="table-editor"):
        table = draft.table
        title = (
            f"How {table.name} was read" if table else f"{', '.join(draft.files)} could not be read"
        )
        complaints = complaints_html(visit.complaints or [draft.fault] * bool(draft.fault))
        st.html(f'<p id="reading"><b>{escape(title)}</b></p>{complaints}')
        _dialect(draft)
        if table:
            _column(table)
        if draft is not own.usable:
            st.button("Back to what I had", on_click=own.give_up)
        if table:
            st.html(f'<p class="notes">{escape(" ".join(table.notes))}</p>')
            st.html(table_html(_summary(table)) + table_html(_preview(table)))


def _dialect(draft: Draft) -> None:
    """What was decided. If the file could not be read at all, there is all of it to choose."""
    table, chosen = draft.table, draft.recipe.chosen
    members = {name: name for name in draft.members} if len(draft.members) > 1 else {}
    with st.container(horizontal=True):
        for part, label, options in [
            ("member", "File in the archive", members),
            ("sheet", "Sheet", {name: name for name in table.sheets} if table else {}),
            ("encoding", "Encoding", ENCODINGS),
            ("separator", "Separator", SEPARATORS),
            ("decimal", "Decimal mark", DECIMALS),
            ("header_line", "Header", {0: "No header"} | LINES),
            ("first_line", "First example", LINES),
        ]:
            now = getattr(table.dialect if table else chosen, part)
            if options and (now is not None or table is None):
                width = 2 * NARROW + 16 if part == "member" else NARROW
                _select(label, options, now, partial(_reread, chosen, part), width=width)  # type: ignore[arg-type]
    if table and (gaps := table.gaps):
        key = _key("values")
        st.multiselect(
            "Marks that are real values, such as NA for North America",
            range(len(gaps)),
            [gaps.index(gap) for gap in table.dialect.values],
            lambda place: f"{gaps[place][1]} in {gaps[place][0]}",
            key,
            placeholder="None: they all count as missing",
            on_change=lambda: _reread(
                chosen, "values", tuple(gaps[i] for i in st.session_state[key])
            ),
            width=600,
        )


def _column(table: Table) -> None:
    features = {column.name: column for column in table.columns if column.name != table.target}
    if not features:
        return
    state = st.session_state
    last = state.get("edited column", "")
    name = last if last in features else next(iter(features))
    column = features[name]
    # A tree has to be typed before its type can be applied.
    wish = _key(f"wanted-{name}")
    wanted = state.get(wish, column.type)

    def retype(type: ColumnType) -> None:
        if type == "hierarchical":
            state[wish] = type
        else:
            _fix(lambda table: table.retyped(ColumnInfo(name, type)))

    with st.container(horizontal=True):
        _select(
            "Feature", {n: n for n in features}, name, lambda n: state.update({"edited column": n})
        )
        types = {type: type.capitalize() for type in get_args(ColumnType)}
        _select("Type", types, wanted, retype, about=name)
    if wanted == "ordered":
        _lines(name, "Its values, lowest first, one a line", column.order, read_order)
    elif wanted == "hierarchical":
        links = [f"{child}{IS_A}{parent}" for child, parent in column.parents.items()]
        lines = links or [f"{value}{IS_A}" for value in table.values(name)[:200]]
        _lines(name, "Its is-a tree, as in: square is a polygon", lines, read_tree)


def _lines(
    name: str, label: str, lines: Sequence[str], read: Callable[[str, list[str]], ColumnInfo]
) -> None:
    own, key = own_table(), _key(f"{label}-{name}")

    def apply(text: str) -> None:
        typed = [line.strip() for line in text.splitlines() if line.strip()]
        try:
            own.fix(lambda table: table.retyped(read(name, typed)))
        except InputError as error:
            # Not through `refuse`, which would start the widgets afresh and lose the typing.
            own.outcome = str(error)

    with st.form(f"{key}-form", border=False):
        st.text_area(label, "\n".join(lines), key=key, height=150)
        st.form_submit_button(
            "Apply", on_click=lambda: own.edits.append(partial(apply, st.session_state[key]))
        )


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
