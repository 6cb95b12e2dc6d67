"""Which column is which, and which class is positive. What is not obvious is asked for."""

import shlex
import subprocess
import sys
from collections.abc import Sequence

from twinmetrics.label_order import Label, listed
from twinmetrics.positive_class import positive_class
from twinmetrics.reports.reading.header import Row, called, obvious, tidy
from twinmetrics.reports.reading.request import Request
from twinmetrics.reports.reading.spellings import gist, number


def columns_for(names: Row, option: str, wanted: Sequence[str], seek: bool) -> list[int]:
    """The columns that were named for an option or, if it is to be sought, the obvious one."""
    if wanted:
        return [_named(names, name, option) for name in wanted]
    found = obvious(names, option) if seek else []
    if len(found) > 1:
        raise ValueError(
            f"the columns {listed([names[column] for column in found])} could each be meant;"
            f" choose with {option} COLUMN"
        )
    return found


def unclear(names: Row, what: str, options: str) -> ValueError:
    """The error for a file whose names do not tell."""
    if all(number(name) is not None for name in names):
        options = f"a header such as y_true,score if it has none, or else {options}"
    return ValueError(f"cannot tell which column holds {what}; {_found(names)}. Add {options}")


def positive_of(classes: Sequence[Label], request: Request, needed: bool) -> Label:
    """The class that `--positive` names, or 1 where that is plain; else None, unless needed."""
    if request.positive is not None:
        text = tidy(request.positive)
        alike = [label for label in classes if gist(str(label)) == gist(text)]
        if text in classes or len(alike) == 1:
            return text if text in classes else alike[0]
        if len(classes) == 1 and isinstance(classes[0], str):  # no row need be positive
            return text
        if len(classes) == 1 and isinstance(gist(text), int):
            return gist(text)
        raise ValueError(
            f"the positive class {text!r} (--positive) is not among the labels {listed(classes)}"
        )
    try:
        return type(classes[0])(positive_class(classes))
    except ValueError:
        if not needed:
            return None
    choices = " or ".join(f"--positive {_typed(str(label))}" for label in classes[:2])
    raise ValueError(
        f"the labels are {listed(classes)}, so say which class is positive: add"
        f" {choices if len(classes) == 2 else '--positive LABEL'}"
    )


def _typed(word: str) -> str:
    """As it is typed in a shell. That of Windows would keep single quotes as part of the word."""
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)


def _named(names: Row, wanted: str, option: str) -> int:
    found = called(names, wanted)
    if not found:
        raise ValueError(f"there is no column {wanted!r} ({option}); {_found(names)}")
    if len(found) > 1:
        raise ValueError(f"{len(found)} columns are called {wanted!r} ({option}); rename one")
    return found[0]


def _found(names: Row) -> str:
    shown = ", ".join(repr(name[:60]) for name in names[:40])
    return f"the columns are {shown}" + (f" and {len(names) - 40:,} more" if names[40:] else "")
