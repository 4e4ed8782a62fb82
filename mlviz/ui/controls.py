"""A widget for each kind of setting."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from mlviz.frame.sources import OWN
from mlviz.settings import Choice, Flag, Number, Several, Text
from mlviz.ui.visit import Visit

RADIO_OPTIONS = 4
SLIDER_POSITIONS = 1000


def on_screen(visit: Visit, names: Sequence[str]) -> dict[str, Any]:
    """Those of the named settings that matter now, with their values."""
    settings, declared = visit.settings, visit.settings.declared()
    return {
        name: getattr(settings, name)
        for name in names
        if declared[name].when(settings) and _options(visit, name) != {}
    }


def _options(visit: Visit, name: str) -> Mapping[str, str] | None:
    kind = visit.settings.declared()[name].kind
    if isinstance(kind, Choice | Several):
        has_table = visit.own.usable is not None
        return {id: label for id, label in kind.options.items() if id != OWN or has_table}
    return kind.menu(visit.settings) if isinstance(kind, Text) and kind.menu else None


def control(visit: Visit, name: str, compact: bool = False) -> None:
    setting, value = visit.settings.declared()[name], getattr(visit.settings, name)
    kind, options, key = setting.kind, _options(visit, name), f"{visit.lesson.slug}-{name}"
    # The visit holds the truth, so a widget that was hidden for a while forgets nothing.
    st.session_state[key] = list(value) if isinstance(kind, Several) else value
    shared: dict[str, Any] = {
        "label": setting.label,
        "key": key,
        "help": setting.help or None,
        "on_change": lambda: _take(visit, name, st.session_state[key]),
    }
    if isinstance(kind, Flag):
        st.toggle(**shared)
    elif isinstance(kind, Number) and not kind.stops and kind.high - kind.low > SLIDER_POSITIONS:
        st.number_input(min_value=kind.low, max_value=kind.high, step=kind.step, **shared)
    elif isinstance(kind, Number):
        positions = sorted({*kind.positions(), value})
        st.select_slider(options=positions, format_func=_short, **shared)
    elif options is None:
        st.text_input(**shared)
    elif isinstance(kind, Several):
        st.multiselect(
            options=options, format_func=options.__getitem__, max_selections=kind.most, **shared
        )
    else:
        labels = {value: value, **options} if value not in options else dict(options)
        few = name == "part" or (isinstance(kind, Choice) and len(labels) <= RADIO_OPTIONS)
        widget: Any = st.radio if few and not compact else st.selectbox
        widget(options=list(labels), format_func=labels.get, **shared)


def _take(visit: Visit, name: str, value: Any) -> None:
    setting = visit.settings.declared()[name]
    if isinstance(setting.kind, Several) and len(value) < setting.kind.least:
        visit.complain(
            f"“{setting.label}” needs at least {setting.kind.least}. "
            "Add the one you want first, then remove the others."
        )
    else:
        visit.change({name: value})


def _short(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:g}"
