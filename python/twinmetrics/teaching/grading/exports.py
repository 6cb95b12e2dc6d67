"""Whose file it is, from the name that Canvas or Moodle gave it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

# surnamegiven_LATE_user_attachment_file. Typed text and links have no attachment.
# \w alone would miss accents that are characters of their own, as macOS makes them in unzipping.
_CANVAS = re.compile(
    r"(?P<student>[\w\x80-\U0010ffff]*?)(?P<late>(?:^|_)(?:LATE|late))?"
    r"(?:^|_)(?P<id>[1-9]\d*|anon_[A-Za-z\d]{5})_"
    r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
)
# Given Surname_participant_assignsubmission_file, as a folder or before a file's name.
_MOODLE = re.compile(r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_REPEAT = re.compile(r"(?:-\d{1,2}| ?\(\d{1,2}\))+(?=\.\w+$|$)")


@dataclass(frozen=True)
class Exported:
    system: str
    student: str
    id: str
    file: str
    """The name that the student gave it, which is empty for a folder of Moodle's."""
    late: bool = False
    attachment: int = 0
    """Canvas numbers its uploads in the order in which they came."""


def read_name(name: str) -> Exported | None:
    if match := _MOODLE.fullmatch(name):
        return Exported("Moodle", match["student"], match["id"], match["file"])
    if match := _CANVAS.fullmatch(name):
        file, late = match["file"] or "text.html", bool(match["late"])
        student = match["student"] or match["id"]
        return Exported("Canvas", student, match["id"], file, late, int(match["attachment"] or 0))
    return None


def read_names(names: Iterable[str]) -> dict[str, Exported]:
    """Those of a class's names that an export gave.

    Canvas never gives two files one number, so hw_3_2025_a.py and hw_3_2025_b.py are not its.
    """
    found = {name: each for name in names if (each := read_name(name))}
    stems = defaultdict[tuple[str, int], set[str]](set)
    for each in found.values():
        if each.attachment:
            stems[each.id, each.attachment].add(each.file.partition(".")[0])
    return {name: each for name, each in found.items() if len(stems[each.id, each.attachment]) < 2}


def original_name(file: str) -> str:
    """Without the -1 or (1) that a repeated upload or download gets."""
    return _REPEAT.sub("", file) or file
