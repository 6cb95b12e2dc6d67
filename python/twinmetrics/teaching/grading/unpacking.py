"""Copies one submission's source files, and nothing else, into a folder of its own."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from twinmetrics.teaching.grading.exports import original_name
from twinmetrics.teaching.grading.listing import Item, list_zip
from twinmetrics.teaching.grading.submissions import CODE, Submission, Upload

MOST_ZIP_BYTES = 200_000_000
MOST_CODE_BYTES = 50_000_000
MOST_CODE_FILES = 500

_DEEPEST_ZIP = 2
_DEFINED = re.compile(rb"\b(?:def|class|record|interface) +(?!main\b)(\w+)")
_NOT_ON_WINDOWS = re.compile(r'[\x00-\x1f<>:"|?*\\]|[. ]$')
_DEVICE = re.compile(r"^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))", re.IGNORECASE)


class Unpacked:
    """Raises ValueError for a submission that is over a limit."""

    def __init__(self, submission: Submission, folder: Path) -> None:
        self.files: list[Path] = []
        self.notes: list[str] = []
        self._folder = folder
        self._zip_bytes = self._code_bytes = 0
        for upload, name in self._latest(submission.uploads):
            self._copy(_renamed(upload, name), depth=0)

    def _latest(self, uploads: list[Upload]) -> Iterator[tuple[Upload, str]]:
        """Each upload that no later one replaces, under the name by which others import it."""
        taken: dict[str, Upload] = {}
        for upload in uploads:
            name = original_name(upload.own_name) if upload.exported else upload.name
            later = taken.setdefault(name, upload) if name else upload
            if later is upload:
                yield upload, name
            elif _is_another_part(upload, later):
                yield upload, upload.own_name
            else:
                self.notes.append(f"{upload.name} was left out: {later.name} came later")

    def _copy(self, items: Iterable[Item], depth: int) -> None:
        for item in items:
            if item.fault:
                self.notes.append(f"{item} was left out: it {item.fault}")
            elif item.is_zip and depth == _DEEPEST_ZIP:
                self.notes.append(f"{item} was left out: it is a zip in a zip in a zip")
            elif item.is_zip:
                self._copy(self._members(item), depth + 1)
            elif item.open and item.suffix in CODE:
                self._write(item)

    def _members(self, item: Item) -> list[Item]:
        self._zip_bytes += item.size
        if self._zip_bytes > MOST_ZIP_BYTES:
            raise ValueError(f"{item} is over the limit of {MOST_ZIP_BYTES // 10**6} MB for zips")
        try:
            members = list_zip(io.BytesIO(item.read()), str(item))
        except ValueError as error:
            self.notes.append(str(error))
            return []
        return [member.at(*item.parts, *member.parts) for member in members]

    def _write(self, item: Item) -> None:
        self._code_bytes += item.size
        if self._code_bytes > MOST_CODE_BYTES:
            raise ValueError(f"{item} takes its code over the limit, {MOST_CODE_BYTES // 10**6} MB")
        if len(self.files) == MOST_CODE_FILES:
            raise ValueError(f"it holds more than {MOST_CODE_FILES} source files")
        path = self._folder.joinpath(*map(file_name, item.parts))
        try:
            content = item.read()
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
        except (FileExistsError, NotADirectoryError):
            self.notes.append(f"{item} was left out: another file has that name")
        except ValueError as error:
            self.notes.append(str(error))
        else:
            self.files.append(path)


def file_name(name: str) -> str:
    """A name that any system takes for one file, with room for a suffix."""
    safe = _DEVICE.sub("_", _NOT_ON_WINDOWS.sub("_", name))
    if len(safe.encode(errors="replace")) <= 200:
        return safe
    return f"{safe[:30]}-{zlib.crc32(name.encode(errors='replace')):08x}-{safe[-15:]}"


def _renamed(upload: Upload, name: str) -> list[Item]:
    """A folder of Moodle's has no name of the student's, so what is in it moves to the top."""
    top = [name] if name else []
    moved = (item.at(*top, *item.parts[1:]) for item in upload.items)
    return [item for item in moved if item.parts]


def _is_another_part(earlier: Upload, later: Upload) -> bool:
    """part-1.py and part-2.py are named like two versions of one file, but define other things."""
    items = [upload.items[0] for upload in (earlier, later)]
    if earlier.own_name == later.own_name or not all(
        item.open and item.suffix in CODE and item.size <= MOST_CODE_BYTES for item in items
    ):
        return False
    first, second = (set(_DEFINED.findall(item.read())) for item in items)
    return 2 * len(first & second) < min(len(first), len(second))
