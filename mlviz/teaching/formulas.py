"""LaTeX as a drawing, which needs no font and no script, on the projector and on paper alike."""

import re
from functools import lru_cache
from html import escape
from typing import Any
from xml.etree import ElementTree

from mlviz.errors import InputError
from mlviz.settings import quoted

LONGEST = 1000
SIZE = 20
# The formula's font is smaller than the text's at the same size.
EM = SIZE / 1.08
COLOR = re.compile(r"#?\w+")
# All that a drawing is made of. Some of it is copied from the formula unchecked.
SHAPES = {"svg", "g", "path", "rect", "line", "ellipse", "circle"}

OPERATORS = "det|log|ln|exp|sin|cos|tanh?|max|min|arg|dim|sup|inf|Pr|lim"
# Everyday LaTeX that would be drawn wrongly, and what draws the same rightly.
RESPELLED: dict[str, Any] = {
    r"\{(?:aligned|align|split)\}": "{align*}",
    r"\\(?:label\{[^{}]*\}|nonumber|notag)": "",
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\operatorname\*\{((?:[^{}\\]|\\,)*)\}": lambda found: (
        "\\operatorname{" + found[1].replace("\\,", "") + "}\\limits"
    ),
    r"\}\\limits_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-z]+\b|\w)(?!\^)": r"\g<0>\\,",
    r"\\math(?:bb|bbm|ds)(?:\{1\}| ?1)": "𝟙",
    r"\\[lr]?Vert\b": r"\\|",
    r"\\not ?=": r"\\neq ",
    r"\\not ?\\in\b": r"\\notin",
    r"\\bmod(?![a-z])": r"\\;\\text{mod}\\;",
    rf"(\\(?:{OPERATORS}))\s+(?=\w|\\(?!left|limits|big))": r"\1\\,",
    r"\\text\{([^{}]*)\}": lambda found: _words(found[1]),
}
RULES = re.compile(r"\\hline|\{array\}\{[^}]*\|")


def _words(text: str) -> str:
    r"""What is in a \text. Between $$, that may hold formulas of its own."""
    parts = re.split(r"(?<!\\)\$(.*?)\$|(\\[%$#_&])", text)
    return "".join(
        f"\\text{{{part}}}" if place % 3 == 0 else part for place, part in enumerate(parts) if part
    )


@lru_cache(maxsize=1024)
def formula_svg(latex: str, inline: bool) -> str:
    if len(latex) > LONGEST:
        raise InputError(f"The formula {quoted(latex)} has over {LONGEST:,} characters. Split it.")
    drawing = _drawn(latex, inline)
    for parent in list(drawing.iter()):
        parent[:] = [part for part in parent if part.tag in SHAPES]
        for name in {"fill", "stroke"} & parent.attrib.keys():
            if parent.attrib[name] == "black" or not COLOR.fullmatch(parent.attrib[name]):
                parent.set(name, "currentColor")
    box = drawing.attrib["viewBox"]
    _, top, width, height = (float(size) / EM for size in box.split())
    style = f"width:{width:.2f}em;vertical-align:{-top - height:.2f}em"
    shapes = "".join(ElementTree.tostring(part, "unicode") for part in drawing)
    return (
        f'<svg class="formula" role="img" aria-label="{escape(latex)}" viewBox="{box}" '
        f'style="{style}">{shapes}</svg>'
    )


def _drawn(latex: str, inline: bool) -> ElementTree.Element:
    # It reads its fonts for most of a second, which a course without formulas is spared.
    import ziamath
    from latex2mathml.converter import convert

    # Whole outlines, since several formulas on a page would share their glyphs' ids.
    ziamath.config.svg2, ziamath.config.precision = False, 2
    if RULES.search(known := latex):
        raise InputError(f"The rules of {quoted(latex)} cannot be drawn. Use a Markdown table.")
    for typed, meant in RESPELLED.items():
        known = re.sub(typed, meant, known)
    try:
        unknown = re.search(r"<mi>(\\\w+)</mi>", convert(known))
        drawing = ziamath.Latex(known, size=SIZE, inline=inline).svgxml()
    except Exception:
        raise InputError(
            f"The formula {quoted(latex)} cannot be read. Check its braces, or write \\$ for a "
            "dollar sign."
        ) from None
    if unknown:
        raise InputError(f"The formula {quoted(latex)} has an unknown command, {unknown[1]}.")
    return drawing
