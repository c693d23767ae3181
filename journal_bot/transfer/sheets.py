"""CSV as spreadsheets save it: any usual separator, titles above the header, empty rows."""

import csv
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Self

from journal_bot.texts import Text
from journal_bot.texts import import_faults as faults
from journal_bot.transfer.items import ImportFault
from journal_bot.transfer.source import ON_COMMAND_LINE

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS = 30
_LINE = re.compile(r".*\n|.+")

Row = tuple[int, list[str]]  # the line that it starts on, and its cells


@dataclass
class Sheet:
    text: str
    separator: str
    header: list[str]
    header_line: int
    columns: dict[str, int]  # where each column that is read stands

    @classmethod
    def find(
        cls, text: str, headings: Mapping[str, Sequence[str]], needed: Collection[str]
    ) -> Self | None:
        """`headings` has the names that each column may go by, the best first."""
        for separator, top in first_rows(text):
            for line, cells in top:
                names = [plain_name(cell) for cell in cells]
                columns = {
                    column: names.index(matches[0])
                    for column, known in headings.items()
                    if (matches := [name for name in map(plain_name, known) if name in names])
                }
                if all(column in columns for column in needed):
                    return cls(text, separator, cells, line, columns)
        return None

    def records(self) -> Iterator[tuple[Text, dict[str, str]]]:
        """Each row below the header, with where it is."""
        width = max(n for n, name in enumerate(self.header, 1) if name.strip())
        for line, cells in _rows(self.text, self.separator):
            if line <= self.header_line or cells == self.header:
                continue
            where = faults.LINE(n=line)
            if any(map(str.strip, cells[max(width, len(self.header)) :])):
                separator = repr(self.separator)
                raise ImportFault(faults.TOO_MANY_CELLS(where=where, separator=separator))
            cells += [""] * (width - len(cells))
            yield where, {name: cells[at].strip() for name, at in self.columns.items()}

    def first_cells(self, column: int) -> list[str]:
        """What the first rows have in a column, without the blanks."""
        rows: list[Row] = []
        with suppress(ImportFault):
            rows.extend(islice(_rows(self.text, self.separator), 2 * _HEADER_WITHIN_ROWS))
        below = (cells for line, cells in rows if line > self.header_line and len(cells) > column)
        return [cell for cells in below if (cell := cells[column].strip())]

    def left_out(self) -> list[str]:
        read = self.columns.values()
        return [
            name.strip() for at, name in enumerate(self.header) if name.strip() and at not in read
        ]


def first_rows(text: str) -> Iterator[tuple[str, list[Row]]]:
    """The first rows, as each separator would cut them."""
    for separator in _SEPARATORS:
        top: list[Row] = []
        with suppress(ImportFault):  # quotes make sense only with the right separator
            top.extend(islice(_rows(text, separator), _HEADER_WITHIN_ROWS))
        yield separator, top


def _rows(text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(ON_COMMAND_LINE.text_bytes)
    lines = (line[0] for line in _LINE.finditer(text))
    # Strict, or one stray quote would swallow every row after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise ImportFault(faults.OPEN_QUOTE(where=faults.LINE(n=line))) from None


def plain_name(heading: str) -> str:
    """Without case, spacing or a remark in brackets."""
    return "".join(filter(str.isalnum, re.split("[(（[]", heading[:100])[0].casefold()))
