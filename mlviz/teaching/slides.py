"""A lecturer's Markdown as HTML: with mathematics and pictures, and never with their own HTML."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from mlviz.errors import InputError
from mlviz.settings import quoted
from mlviz.teaching.fields import beside
from mlviz.teaching.formulas import formula_svg

LONGEST = 5000
PICTURE_BYTES = 10_000_000
PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif"}
PICTURE_TYPES |= {".webp": "webp", ".svg": "svg+xml"}
# What double quotes make of \beta, \frac, \rho, \theta, \times and the like.
EATEN_BACKSLASH = re.compile(
    r"[\b\f]|\r(?=[a-zV])|\t(?=heta|imes|ext|au\b|op\b|ilde|anh?\b|o\b.*\$)"
    r"|\n(?=(?:abla|eq|otin)\b)|(?<=[^$]\$)\n(?=u\b)"
)
# From left to right, so that a sign that ends a formula is never taken to begin one.
AS_TYPED = re.compile(
    r"(`+).*?\1|\$\$.*?\$\$|\\\$"
    r"|\\\[(?P<block>.*?)\\\]|\\\((?P<bracketed>.*?)\\\)"
    r"|(?P<price>\$)(?=\d[^$]*(?:$|\n\n|[\s(]\$\S|[-–/]\$\d))"
    r"|\$(?P<inline>(?:[^$\n]|\n(?!\n))+)\$"
    r"|(?P<alt>!\[[^\]]*\])\((?P<file>[^<>()\"\n]* [^<>()\"\n]*)\)",
    re.S,
)
# Stands in for a formula's bar, which would end a table's cell.
BAR = "\ue000"
# Where the server has the pictures, from its pages.
PICTURES = "lectures/pictures/"
# Takes a picture's name as a slide has it. Gives its address, or None if it is not to be had.
Locate = Callable[[str], str | None]


def address_of(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16] + Path(name).suffix.lower()


@dataclass
class Pictures:
    """Those that a course file's slides name, by address. No other file is served."""

    folder: Path
    named: dict[str, Path] = field(default_factory=dict)

    def locate(self, name: str) -> str:
        path = beside(self.folder, name, f"The picture {quoted(name)}")
        if not path.is_file():
            raise InputError(f"There is no picture {quoted(name)} beside the course file.")
        if path.stat().st_size > PICTURE_BYTES:
            raise InputError(f"{quoted(name)} is over {PICTURE_BYTES // 10**6} MB. Shrink it.")
        self.named[address_of(name)] = path
        return address_of(name)


def _picture(_: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    name, words = unquote(str(tokens[place].attrs["src"])), tokens[place].content
    if re.match(r"\w+:|//", name):
        raise InputError(f"Save the picture {quoted(name)} beside the course file, and name that.")
    if Path(name).suffix.lower() not in PICTURE_TYPES:
        raise InputError(f"The picture {quoted(name)} must be one of {', '.join(PICTURE_TYPES)}.")
    if address := env["locate"](name):
        return f'<img src="{PICTURES}{address}" alt="{escape(words)}">'
    return f'<span class="absent">{escape(name)} shows once the course file is served.</span>'


def _link(self: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    """In another tab, so that the lecture stays where it is."""
    tokens[place].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return str(self.renderToken(tokens, place, options, env))


def _formula(latex: str, options: dict[str, Any]) -> str:
    return formula_svg(latex.strip().replace(BAR, "|"), not options["display_mode"])


_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_markdown.use(
    dollarmath_plugin,
    allow_labels=False,
    double_inline=True,
    renderer=_formula,
)
_markdown.add_render_rule("image", _picture)
_markdown.add_render_rule("link_open", _link)


def _as_meant(found: re.Match[str]) -> str:
    """What people type, and Markdown would misread: prices, LaTeX's brackets, bars and spaces."""
    if inline := found["inline"] or found["bracketed"]:
        return f"${inline.replace('|', BAR)}$"
    if found["block"]:
        return f"$${found['block']}$$"
    if found["file"]:
        return f"{found['alt']}(<{found['file']}>)"
    return "\\$" if found["price"] else found[0]


def slide_html(text: str, locate: Locate) -> str:
    if len(text) > LONGEST:
        raise InputError(f"Its text has over {LONGEST:,} characters. Split it into several steps.")
    if control := EATEN_BACKSLASH.search(text):
        raise InputError(
            f"In double quotes, TOML has read a backslash as the character {control[0]!r}. "
            "Put text with formulas in single quotes."
        )
    return str(_markdown.render(AS_TYPED.sub(_as_meant, text), {"locate": locate})).replace(
        BAR, "|"
    )


def first_words(text: str) -> str:
    """What to call a slide that has no title."""
    inline = (token for token in _markdown.parse(text) if token.type == "inline")
    parts = next((token.children or [] for token in inline), [])
    return "".join(part.content or " " * (part.type == "softbreak") for part in parts)[:80]
