"""What a table's examples are like, and so whether a row near its top is one of them."""

import re
from collections import Counter
from statistics import median

from mlviz.data.reader.grid import MISSING, NUMERIC, Row, filled, is_gap
from mlviz.data.values import folded

# What Qualtrics, SurveyMonkey and Canvas write under their headers.
TOOL_MARK = re.compile(r'\{"ImportId".*|(?:Open-Ended )?Response|Points Possible')
# A question, a remark in brackets, or a type.
HEADING = re.compile(r".*\?|[(\[].*|(?i:str(?:ing)?|text|nominal|categorical|factor|bool(?:ean)?)")
# "100 g" is a unit, and "5 kg" a measurement.
PER = re.compile(r"10+ ?[a-zA-Z]+")


class Examples:
    def __init__(self, rows: list[Row]) -> None:
        wide = [cells for _, cells in rows if filled(cells) > 1]
        self.rows = rows
        self.usual = median(map(filled, wide))
        self.length = Counter(map(len, wide)).most_common(1)[0][0]
        self.lower = [cells for _, cells in rows[len(rows) // 2 :]]
        self.numeric = set()
        for j in range(max(map(len, self.lower))):
            present = [row[j] for row in self.lower if j < len(row) and row[j] not in MISSING]
            if sum(bool(NUMERIC.fullmatch(cell)) for cell in present) > len(present) / 2:
                self.numeric.add(j)

    def _below(self, row: Row, j: int) -> list[str]:
        """A column's values under a row. A header said again is not among them."""
        others = (cells for line, cells in self.rows if line > row[0] and cells != row[1])
        return [folded(cells[j]) for cells in others if j < len(cells) and cells[j]]

    def _again(self, row: Row, j: int) -> bool:
        return folded(row[1][j]) in self._below(row, j)

    def over_numbers(self, cells: list[str]) -> list[str]:
        return [cell for j, cell in enumerate(cells) if j in self.numeric and not is_gap(cell)]

    def recurs(self, row: Row) -> bool:
        again = sum(self._again(row, j) for j, cell in enumerate(row[1]) if cell)
        return again >= max(1, filled(row[1]) / 2)

    def is_title(self, cells: list[str]) -> bool:
        # A first example may have gaps, but then it also has all of its separators.
        whole = len(cells) == self.length and any(map(NUMERIC.fullmatch, cells))
        return filled(cells) < max(2, 0 if whole else self.usual / 2)

    def has_names(self, row: Row) -> bool:
        """Whether it has words above numbers or, with no numbers to go by, words of its own."""
        if not self.numeric:
            return not self.recurs(row)
        over = self.over_numbers(row[1])
        words = sum(any(map(str.isalpha, c)) and not NUMERIC.fullmatch(c) for c in over)
        return words > 0 and words >= len(over) / 2

    def is_typical(self, row: Row) -> bool:
        if filled(row[1]) < self.usual or self.has_names(row):
            return False
        words = [j for j, cell in enumerate(row[1]) if cell and j not in self.numeric]
        return not words or any(self._again(row, j) for j in words)

    def is_marked(self, row: Row) -> bool:
        """Whether a survey tool wrote it. A response to a drug has others below it."""
        marks = [j for j, cell in enumerate(row[1]) if TOOL_MARK.fullmatch(cell)]
        if not marks or any(self._again(row, j) for j in marks):
            return False
        return marks == [0] or not any(map(NUMERIC.fullmatch, self.over_numbers(row[1])))

    def completes(self, header: list[str], cells: list[str]) -> bool:
        """Whether it names the options of tick boxes, which recur as their columns' values."""
        unnamed = [cell for name, cell in zip(header[1:], cells[1:], strict=False) if not name]
        numberless = self.numeric and not self.over_numbers(cells)
        return bool(numberless and unnamed and all(unnamed))

    def is_heading(self, row: Row) -> bool:
        """For a row under the header. A rare value alone never makes it one."""
        line, cells = row
        next_rows = [r for r in self.rows if r[0] == line + 1 and "ImportId" in r[1][-1]]
        if any(map(self.is_marked, [row, *next_rows])):
            return True
        said = [j for j, cell in enumerate(cells) if not is_gap(cell)]
        words = [j for j in said if j not in self.numeric]
        # In a column of names, one may be a unit's by chance.
        few = [j for j in words if len(set(below := self._below(row, j))) < max(8, len(below) / 2)]
        if any(self._again(row, j) for j in few):
            return False
        if not said or words == said == [0]:
            # Dashes for no units, or pandas' name for its row labels.
            return len(cells) > 2 and (bool(said) or set(cells) == {"-"})
        if words and [c.strip("()[]") for c in cells] == [str(j + 1) for j in range(len(cells))]:
            return len(cells) > 2
        # 1 is also the unit of a ratio.
        over = [j for j in said if j in self.numeric and cells[j] != "1"]
        strange = sum(not _is_number(cells[j]) and not self._again(row, j) for j in over)
        if over:
            return strange > 2 * (len(over) - strange)
        wordy = sum(
            bool(HEADING.fullmatch(cells[j]))
            or len(cells[j]) > 2 * max(map(len, self._below(row, j)), default=99) + 8
            for j in words
        )
        return wordy >= max(2, len(words) / 2)


def _is_number(cell: str) -> bool:
    return bool(NUMERIC.fullmatch(cell.lstrip("<>≤≥~")) and not PER.fullmatch(cell))
