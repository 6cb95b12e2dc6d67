"""Which row of a roster a submission belongs to."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from twinmetrics.reports.reading.names import called
from twinmetrics.teaching.grading.submissions import Submission

Row = list[str]

_WHO = re.compile(r"name|student|login|user|mail|\bid", re.IGNORECASE)
_USUAL_NAMES = "Student ID Identifier Name Full-name First-name Last-name Surname Email Username"
_PART_OF_A_NAME = re.compile("first|last|given|family|sur", re.IGNORECASE)


def names_students(names: Sequence[str]) -> bool:
    """Whether a row is the header of a roster, by two of the names that gradebooks use.

    One would not do: Student is also a role, and the surname of Canvas's test student.
    """
    return sum(bool(called(names, usual)) for usual in _USUAL_NAMES.split()) >= 2


class Students:
    def __init__(self, header: Row, rows: Sequence[Row]) -> None:
        self.rows = rows
        self._who = [c for c, name in enumerate(header) if c == 0 or _WHO.search(name)]
        self._parts = [c for c in self._who if _PART_OF_A_NAME.match(header[c])]
        self._by_name: dict[str, set[int]] = {}
        for number, row in enumerate(rows):
            for key in self._keys_of(row):
                self._by_name.setdefault(key, set()).add(number)
        self._ids: dict[str, list[str]] = {}
        # In a list of the instructor's own, ID may be some other number than Canvas's.
        if (ids := called(header, "ID")) and called(header, "Section"):
            self._ids["Canvas"] = [row[ids[0]].strip().removesuffix(".0") for row in rows]
        participants = [re.fullmatch(r"\D{6,}(\d+)", row[0].strip()) for row in rows]
        if all(participants) and header[0].lower().startswith("id"):  # in most languages
            self._ids["Moodle"] = [match[1] for match in filter(None, participants)]

    def name(self, row: Row) -> str:
        return ", ".join(filter(None, (row[column].strip() for column in self._who[:2])))

    def matches(self, submission: Submission) -> list[int]:
        """By the export's number where the roster has such numbers; two people can share a name."""
        exported = submission.exported
        if exported is None or exported.system not in self._ids:
            found = (self._by_name.get(key, set()) for key in _keys(submission.student))
            return sorted(set[int]().union(*found))
        numbers = [n for n, own in enumerate(self._ids[exported.system]) if own == exported.id]
        if exported.system == "Canvas":
            return numbers
        # Moodle numbers teams as it does participants, so the name must fit as well.
        words = set(_words(exported.student))
        return [n for n in numbers if words & set(_words(" ".join(self.rows[n][:3])))]

    def _keys_of(self, row: Row) -> Iterator[str]:
        """A first name or a surname alone is not enough to go by."""
        whole = [row[column] for column in self._who if column not in self._parts]
        for cell in [" ".join(row[column] for column in self._parts), *whole]:
            yield from _keys(cell) | _keys(cell.partition("@")[0])


def _keys(name: str) -> set[str]:
    """A name in either order, and without its spaces, case or punctuation."""
    words = _words(name)
    turns = [0] if any(map(str.isdigit, name)) else range(len(words))  # 1-12 is not 12-1
    return {"".join(words[turn:] + words[:turn]) for turn in turns} - {""}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold())
