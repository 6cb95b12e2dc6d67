"""The harmless ways to differ from a formula, and which of them some answers show."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from twinmetrics.catalogue import Kind, Measure
from twinmetrics.harness.cases import Case, Value
from twinmetrics.harness.running.outcomes import Observation
from twinmetrics.harness.styles import Answers, Style

CONVENTIONS = {
    "undefined-as-number": "gives a number where the measure is undefined",
    "undefined-raises": "raises, or returns nothing, where the measure is undefined",
    "epsilon-in-denominator": "adds a tiny number to avoid 0/0",
    "single-precision": "works in 32-bit floats",
    "rounded-result": "rounds its result",
    "percent": "gives a percentage",
    "positive-first-matrix": "lays the matrix out as TP, FN / FP, TN",
    "both-classes-needed": "gives NaN when the truth holds one class, as (TPR + TNR) / 2 does",
}

Formula = Callable[[Case], Value]


class Fit(NamedTuple):
    """How some answers stand to a formula."""

    style: Style
    failing: list[Observation]
    differences: dict[str, Observation]
    """`close` and the conventions, each with the first case that shows it."""


def fit(
    measure: Measure, seen: Sequence[Observation], formula: Formula, style: Style | None = None
) -> Fit:
    """Compare in the given style, or else in the plainest of those that leave fewest failures."""
    ideal = [formula(observation.case) for observation in seen]
    if measure.kind is Kind.MATRIX:
        layouts = [style] if style else [Style(), Style(positive_first=True)]
        tried = (_fit_matrices(seen, ideal, layout) for layout in layouts)
        return min(tried, key=lambda found: len(found.failing))
    answers = Answers(measure, seen, np.array(ideal, float))
    with np.errstate(all="ignore"):
        style = style or answers.best_style()
        fits = answers.fits(style)
    defined = ~np.isnan(answers.ideal)
    differences: dict[str, Observation] = {}
    for row in np.flatnonzero(~defined).tolist():
        if seen[row].complaint:
            differences.setdefault("undefined-raises", seen[row])
        elif style.epsilon and 0 <= answers.actual[row] <= style.scale:
            continue  # a number there is what the epsilon is for
        elif not np.isnan(answers.actual[row]):
            differences.setdefault("undefined-as-number", seen[row])
    if inexact := np.flatnonzero(fits & (answers.actual != answers.ideal)).tolist():
        differences |= dict.fromkeys(style.conventions or ["close"], seen[inexact[0]])
    return Fit(style, [seen[row] for row in np.flatnonzero(defined & ~fits).tolist()], differences)


def _fit_matrices(seen: Sequence[Observation], ideal: list[Value], layout: Style) -> Fit:
    found = Fit(layout, [], {})
    for observation, matrix in zip(seen, ideal, strict=True):
        assert isinstance(matrix, list)
        case, value = observation.case, observation.value
        if len(case.classes) == 1 and value == [[sum(map(sum, matrix))]]:
            continue  # one class may have a 1×1 matrix
        turned = [row[::-1] for row in matrix[::-1]]
        if layout.positive_first and value == turned != matrix:
            found.differences.setdefault("positive-first-matrix", observation)
        elif value != (turned if layout.positive_first and case.is_binary else matrix):
            found.failing.append(observation)
    return found
