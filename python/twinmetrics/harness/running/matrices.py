"""The many shapes in which code returns a confusion matrix."""

import re
from typing import Any

from twinmetrics.harness.calls.roles import Role, role_named
from twinmetrics.harness.cases import Case, Matrix

_LAYOUT = ((Role.TN, Role.FP), (Role.FN, Role.TP))


def as_number(returned: Any) -> float | None:
    if isinstance(returned, int) and abs(returned) > 1e308:
        return None
    return float(returned) if isinstance(returned, int | float) else None


def as_matrix(returned: Any, case: Case) -> Matrix | None:
    """Rows of numbers from nested lists, from four named counts, or from a map of maps."""
    if isinstance(returned, dict):
        returned = four_counts(returned) or _from_map(returned, case)
    if not (returned and isinstance(returned, list)):
        return None
    rows: Matrix = []
    for row in returned:
        cells = [as_number(cell) for cell in row] if isinstance(row, list) else [None]
        if None in cells:
            return None
        rows.append([int(c) if c.is_integer() else c for c in cells if c is not None])
    return rows


def four_counts(members: dict[str, Any]) -> list[list[Any]] | None:
    found = {role_named(name): value for name, value in members.items() if value is not None}
    if not all(role in found for row in _LAYOUT for role in row):
        return None
    return [[found[role] for role in row] for row in _LAYOUT]


def _from_map(returned: dict[str, Any], case: Case) -> list[list[Any]] | None:
    """From {truth: {prediction: count}} or {(truth, prediction): count}; absent cells are 0."""
    cells = {}
    for key, item in returned.items():
        inner = item if isinstance(item, dict) else {"": item}
        for other, count in inner.items():
            cells[tuple(map(int, re.findall(r"\b\d{1,4}\b", f"{key} {other}")))] = count
    if any(len(cell) != 2 for cell in cells):
        return None
    return [[cells.get((truth, said), 0) for said in case.labels] for truth in case.labels]
