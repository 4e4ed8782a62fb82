"""Numbers as people write them (1.234,5 or $1,200 or 12 kg), respelled as Python does."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from mlviz.data.reader.grid import GAPS
from mlviz.data.values import NUMBER, plain_numbers
from mlviz.settings import quoted

# By decimal mark. A group may have two digits, as in India's 1,00,000.
STYLES = {
    ".": rf"{NUMBER}|[+-]?[1-9][0-9]{{0,2}}(?:,[0-9]{{2,3}})*,[0-9]{{3}}(?:\.[0-9]*)?",
    ",": NUMBER.replace(r"\.", ",") + r"|[+-]?[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]*)?",
}
EITHER = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
CURRENCY = "[$€£¥₹]"
UNIT = rf"{CURRENCY}|%|°[CF]?|[kcm]?m|[km]?g|lbs?|ml|min|ms|yrs?| [A-Za-zµ][A-Za-z/²³]{{0,7}}"
LOOKALIKES = str.maketrans("０１２３４５６７８９．，－−–\xa0\u202f\u2009’", "0123456789.,---   '")


@dataclass
class Written:
    """A column of numbers, bare of units, whose decimal mark may still be in doubt."""

    cells: pd.Series
    bare: pd.Series
    # For each decimal mark, the cells that are numbers under it.
    fits: dict[str, pd.Series]
    unit: str

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves."""
        point, comma = self.fits["."], self.fits[","]
        return {m for m, only in ((".", point & ~comma), (",", comma & ~point)) if only.any()}

    def respelled(self, mark: str) -> pd.Series:
        by_point = self.bare.str.replace(",", "")
        by_comma = self.bare.str.replace(".", "").str.replace(",", ".")
        comma = self.fits[","] if mark == "," else self.fits[","] & ~self.fits["."]
        return self.cells.mask(self.fits["."], by_point).mask(comma, by_comma)


def _written(cells: pd.Series) -> Written | None:
    """None unless the column is mostly numbers."""
    sample = cells.loc[cells.first_valid_index() :].iloc[:500].dropna()
    sample = sample[~sample.str.lower().isin(GAPS)]
    if sample.str.contains("[0-9０-９]").sum() < len(sample) / 2:
        return None
    cells = cells.mask(cells.str.lower().isin(GAPS))
    bare = cells if cells.dropna().str.isascii().all() else cells.str.translate(LOOKALIKES)
    unit = ""
    if bare.str.contains(r"[^0-9.,]").any():
        bare = bare.str.replace(r"^\((.*)\)$|^([0-9.,]+)-$", r"-\1\2", regex=True)
        pattern = re.compile(rf"-?({CURRENCY}) ?[-0-9.,' ]+|[-+0-9.,' ]*[0-9] ??({UNIT})")
        found = (pattern.fullmatch(cell) for cell in bare.dropna().iloc[:2000].tolist())
        units = {(match[1] or match[2]).strip() for match in found if match}
        if len(units) == 1:
            unit = units.pop()
            bare = bare.str.removesuffix(unit).str.strip()
            if re.fullmatch(CURRENCY, unit):
                bare = bare.str.replace(f"^(-?)[{unit}] ?", r"\1", regex=True)
        grouped = bare.str.fullmatch(r"[+-]?[0-9]{1,3}(?:[ '][0-9]{3})+(?:[.,][0-9]*)?")
        bare = bare.mask(grouped, bare.str.replace(" ", "").str.replace("'", ""))
    fits = {mark: bare.str.fullmatch(f"(?:{style})") for mark, style in STYLES.items()}
    if (fits["."] | fits[","]).sum() <= cells.count() / 2:
        return None
    return Written(cells, bare, fits, unit)


def _with_points(cells: pd.Series) -> pd.Series | None:
    """The quick way, for bare numbers whose first rows prove a decimal comma. Else None."""
    top = cells.iloc[:200].dropna()
    comma, point = (top.str.fullmatch(f"(?:{STYLES[mark]})") for mark in ",.")
    if not comma.all() or point.all():
        return None
    text = pa.chunked_array(cells).combine_chunks()
    gaps, offsets, letters = text.buffers()
    letters = np.frombuffer(letters, np.uint8)
    if (letters == ord(".")).any():
        if not cells.dropna().str.fullmatch(f"(?:{STYLES[',']})").all():
            return None
        return cells.str.replace(".", "").str.replace(",", ".")
    # On the column's bytes, which is ten times as quick as cell by cell.
    letters = pa.py_buffer(np.where(letters == ord(","), np.uint8(ord(".")), letters))
    text = pa.Array.from_buffers(text.type, len(text), [gaps, offsets, letters], offset=text.offset)
    swapped = pd.Series(pd.array(text, dtype="str"), cells.index)
    return None if plain_numbers(swapped) is None else swapped


def respell(
    columns: dict[int, pd.Series], already: set[int], given: str | None, separator: str | None
) -> tuple[dict[int, pd.Series], dict[int, str], str]:
    """The columns that are mostly numbers, respelled; notes on them; and the decimal mark.

    `already` names the columns that Python can read as they stand.
    1,234 and 1.234 can be read two ways. The mark given decides, then the rest of the column,
    then the other columns. Failing those, a note says which reading was taken.
    """
    plain = {j: columns[j] for j in already}
    rest = {j: cells for j, cells in columns.items() if j not in plain}
    quick = {j: q for j in rest if given != "." and (q := _with_points(rest[j])) is not None}
    others = {j: w for j in rest if j not in quick and (w := _written(rest[j]))}
    taken = {","} if quick else set()
    proven = taken.union(*(written.marks for written in others.values()))
    # Points are decimal points in a workbook's numbers, and wherever nothing hints otherwise.
    if separator and (given == "," or "," in proven or separator == ";"):
        for j, cells in list(plain.items()):
            dotted = cells[cells.str.contains(".", regex=False)]
            if not dotted.iloc[:50].str.fullmatch(EITHER).all():
                proven.add(".")
            elif len(dotted) and (written := _written(cells)):
                others[j] = written
                proven |= written.marks
                del plain[j]
    elif others and any(cells.str.contains(".", regex=False).any() for cells in plain.values()):
        proven.add(".")

    notes = {}
    for j, written in others.items():
        evidence = {given} if given else written.marks or proven
        doubtful = written.bare[written.bare.str.fullmatch(EITHER)]
        mark = next(iter(evidence)) if len(evidence) == 1 else "."
        said = [f"The unit {quoted(written.unit)} is left off."] if written.unit else []
        if len(evidence) != 1 and len(doubtful):
            sign = doubtful.iloc[0][-4]
            # Beside 950, 1,200 is likelier to be a thousand and more.
            groups = written.bare.str.fullmatch("[+-]?[0-9]{3}").any()
            groups = groups or (sign == "," and separator != ";")
            mark = {".": ",", ",": "."}[sign] if groups else sign
            line = doubtful.index[0]
            said.append(
                f"On line {line}, {quoted(written.cells.loc[line])} could be read two ways, and is "
                f"read as {written.respelled(mark).loc[line]}. If that is wrong, set the decimal "
                "mark, or save the file without thousands separators."
            )
        plain[j], notes[j] = written.respelled(mark), " ".join(said)
        taken |= {mark} if len(doubtful) else written.marks
    return plain | quick, notes, given or ("," if "," in taken else ".")
