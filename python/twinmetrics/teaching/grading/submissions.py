"""Sorts what a class handed in into one submission for each student."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from twinmetrics.teaching.grading.exports import Exported, read_names
from twinmetrics.teaching.grading.listing import Item, list_folder, list_zip

CODE = (".py", ".ipynb", ".java")
_MEANT_AS_WORK = (*CODE, ".zip", ".jar", ".class", ".rar", ".7z", ".tar", ".gz", ".tgz")


@dataclass(frozen=True)
class Upload:
    """One file or folder at the top of the class's folder."""

    name: str
    items: list[Item]
    exported: Exported | None = None

    @property
    def own_name(self) -> str:
        return self.exported.file if self.exported else self.name


@dataclass(frozen=True)
class Submission:
    uploads: list[Upload]
    """The latest first."""

    @property
    def exported(self) -> Exported | None:
        return self.uploads[0].exported

    @property
    def name(self) -> str:
        """The file's or folder's own name or, if there are several, what their names share."""
        if self.exported and len(self.uploads) > 1:
            return f"{self.exported.student}_{self.exported.id}"
        return self.uploads[0].name

    @property
    def student(self) -> str:
        if self.exported:
            return self.exported.student
        path = PurePosixPath(self.name)
        return path.stem if path.suffix.lower() in _MEANT_AS_WORK else self.name

    @property
    def id(self) -> str:
        return self.exported.id if self.exported else ""

    @property
    def late(self) -> bool:
        return any(upload.exported and upload.exported.late for upload in self.uploads)


@dataclass(frozen=True)
class Class:
    submissions: list[Submission]
    passed_over: list[str]
    """Files that are nobody's work by their name or kind, such as a roster."""


@contextmanager
def open_class(place: Path, outputs: Collection[Path] = ()) -> Iterator[Class]:
    """The class in a folder or a zip. `outputs` are the grader's own, should they lie inside."""
    with ExitStack() as stack:
        if place.is_dir():
            ours = {path.name for path in outputs if path.resolve().parent == place.resolve()}
            uploads = _uploads(item for item in list_folder(place) if item.parts[0] not in ours)
        elif place.suffix.lower() in CODE:
            raise ValueError(f"{place} is one file: name the class's folder, or use `check`")
        else:
            uploads = _uploads(list_zip(stack.enter_context(place.open("rb")), str(place)))
        work = list(filter(_is_work, uploads))
        if len(work) == 1 and not work[0].exported:
            (only,) = work
            inside = _inside(only, stack)
            is_zipped_folder = not place.is_dir() and not only.items[0].is_zip and len(inside) > 1
            if is_zipped_folder or any(upload.exported for upload in inside):
                uploads = [upload for upload in uploads if upload is not only] + inside
                work = list(filter(_is_work, inside))
        if not work:
            raise ValueError(f"{place} holds no submission: no .py, .ipynb, .java, zip or folder")
        yield Class(_by_student(work), [each.name for each in uploads if not _is_work(each)])


def _uploads(items: Iterable[Item]) -> list[Upload]:
    grouped: dict[str, list[Item]] = {}
    for item in items:
        grouped.setdefault(item.parts[0], []).append(item)
    exported = read_names(grouped)
    return [Upload(name, grouped[name], exported.get(name)) for name in sorted(grouped)]


def _is_work(upload: Upload) -> bool:
    first = upload.items[0]
    is_a_file = len(first.parts) == 1 and first.open is not None
    return bool(upload.exported) or not is_a_file or first.suffix in _MEANT_AS_WORK


def _inside(upload: Upload, stack: ExitStack) -> list[Upload]:
    """What a lone folder or zip holds, since it may be the whole export."""
    first = upload.items[0]
    if not (len(first.parts) == 1 and first.is_zip and first.open):
        return _uploads(item.at(*item.parts[1:]) for item in upload.items if item.parts[1:])
    try:
        return _uploads(list_zip(stack.enter_context(first.open()), upload.name))
    except (ValueError, OSError):
        return []  # it is then one student's, and is refused as theirs


def _by_student(uploads: list[Upload]) -> list[Submission]:
    grouped: dict[object, list[Upload]] = {}
    for upload in uploads:
        exported = upload.exported
        whose = (exported.system, exported.id) if exported else upload.name
        grouped.setdefault(whose, []).append(upload)
    return [Submission(sorted(own, key=_age)) for own in grouped.values()]


def _age(upload: Upload) -> tuple[int, int]:
    """Moodle numbers nothing, but there the later of two names is the longer: "a (1).py"."""
    return -(upload.exported.attachment if upload.exported else 0), -len(upload.name)
