"""A gradebook as Canvas or Moodle exports it, and a copy of it with the marks filled in."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile
from pathlib import Path

from twinmetrics.reports.reading.files import read_table
from twinmetrics.reports.reading.names import called
from twinmetrics.teaching.grading.mark import Mark
from twinmetrics.teaching.grading.matching import Row, Students, names_students
from twinmetrics.teaching.grading.spreadsheet import as_csv
from twinmetrics.teaching.rubric import written

NEW_COLUMN = "twinmetrics"

_SEPARATORS = ",\t;|"  # not a space, which would cut a list of full names in two
_NUMBER = re.compile(r"\d{1,9}(?:[.,]\d{1,2}|\.\d+)?")  # not 1,000, which could be either


class Roster:
    """Raises ValueError for a file or a column that cannot be used."""

    def __init__(self, path: Path, column: str | None = None, sheet: str | None = None) -> None:
        try:
            table = read_table(str(path), names_students, sheet, _SEPARATORS)
            self._header = list(table.names)
            self._rows = [
                ["" if cell is None else str(cell) for cell in cells]
                for cells in zip(*table.columns, strict=True)
            ]
            self._column = self._find_column(column)
            self._headings = self._find_headings()
            self._students = Students(self._header, self._rows[len(self._headings) :])
            if not self._students.rows:
                raise ValueError("it lists no student")
            self._maximum = self._find_maximum()
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        self._notes = table.notes
        self._separator = ";" if table.separator == ";" else ","

    def fill(self, marks: Sequence[Mark]) -> tuple[str, list[str]]:
        """The filled-in copy, and a line on everything that was not simply entered."""
        total = marks[0].rubric.total
        out_of = _number(self._maximum) or total
        notes = [*self._notes, *self._on_the_scale(total)]
        if self._headings and not self._maximum:
            self._headings[-1][self._column] = written(total)
        claims: dict[int, list[Mark]] = {}
        for mark in marks:
            found = self._students.matches(mark.submission)
            if len(found) == 1:
                claims.setdefault(found[0], []).append(mark)
            else:
                why = f"fits {len(found)} rows of the roster" if found else "not on the roster"
                notes.append(f"{why}: {mark.submission.name} ({written(mark.score)} points)")
        for number, row in enumerate(self._students.rows):
            notes += self._enter(row, claims.get(number, []), out_of)
        return as_csv([self._header, *self._rows], self._separator), notes

    def _on_the_scale(self, total: Decimal) -> Iterator[str]:
        column, maximum = self._header[self._column], _number(self._maximum)
        if maximum and maximum != total:
            yield f"marks were scaled from {written(total)} points to {written(maximum)}"
        elif not maximum and column == NEW_COLUMN:
            yield f"marks are out of {written(total)}, in a new column; --column names another"
        elif not maximum:
            yield f"the column {column!r} has no maximum, so marks are out of {written(total)}"

    def _enter(self, row: Row, marks: list[Mark], out_of: Decimal) -> Iterator[str]:
        who = self._students.name(row)
        match marks:
            case []:
                yield f"no submission: {who}"
            case [mark] if mark.needs_review:
                yield f"left for you to mark, as {mark.submission.name} needs review: {who}"
            case [mark]:
                score = round(mark.score * out_of / mark.rubric.total, 2)
                present = row[self._column].strip()
                if present in ("", "-"):
                    point = "," if "," in self._maximum else "."
                    row[self._column] = written(score).replace(".", point)
                elif _number(present) != score:
                    yield f"kept the mark {present} that was there, and not {written(score)}: {who}"
            case _:
                names = " and ".join(mark.submission.name for mark in marks)
                yield f"left blank, as both {names} fit: {who}"

    def _find_column(self, wanted: str | None) -> int:
        # Canvas writes an assignment as "Homework 3 (1234)".
        bare = [re.sub(r" \(\d+\)$", "", name) for name in self._header]
        found = called(self._header, wanted or "Grade") or called(bare, wanted or NEW_COLUMN)
        if len(found) == 1:
            return found[0]
        if wanted or found:
            which = "several columns are" if found else "no column is"
            raise ValueError(
                f"{which} called {wanted or 'Grade'!r}; --column takes one of: "
                + ", ".join(map(repr, self._header))
            )
        for row in self._rows:
            row.append("")
        self._header.append(NEW_COLUMN)
        return len(self._header) - 1

    def _find_headings(self) -> list[Row]:
        """Below Canvas's header are rows that are no student's, the last "Points Possible".

        Canvas indents those words, in whichever language it writes them.
        """
        ids = called(self._header, "ID")
        rows = list(takewhile(lambda row: ids and not row[ids[0]].strip(), self._rows))
        last = rows[-1] if rows else [""]
        is_canvas = last[0].startswith("    ") or called(last, "Points Possible")
        return rows if is_canvas else []

    def _find_maximum(self) -> str:
        """What the column is out of, as it is written, or nothing."""
        cells = [row[self._column] for row in self._headings[-1:]]
        cells += [row[c] for c in called(self._header, "Maximum grade") for row in self._rows]
        maximum = next(filter(None, map(str.strip, cells)), "")
        if maximum and _number(maximum) is None:
            name = self._header[self._column]
            raise ValueError(f"{name!r} is out of {maximum!r}, which is not a plain number")
        return maximum


def _number(cell: str) -> Decimal | None:
    return Decimal(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None
