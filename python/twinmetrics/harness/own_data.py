"""The user's own predictions as one more case."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from twinmetrics.catalogue import Kind, Measure
from twinmetrics.columns import Column
from twinmetrics.counts import Counts, Doubles, Flags
from twinmetrics.harness.cases import Case, is_macro
from twinmetrics.harness.judging.evidence import Evidence
from twinmetrics.harness.judging.examples import example
from twinmetrics.harness.judging.shrinking import fewest_rows
from twinmetrics.harness.results import OnData
from twinmetrics.harness.running.outcomes import Observation
from twinmetrics.label_order import Label, sorted_labels
from twinmetrics.labels import label_columns
from twinmetrics.positive_class import positive_class
from twinmetrics.scores import positives_and_scores

_MOST_ROWS, _MOST_CLASSES = 2_000_000, 300
_BETA = 2.0


class Predictions:
    """Columns of any labels. The code gets them numbered, with 1 for the positive class.

    With a `threshold` and no `y_pred`, the scores make the predictions. `lines` numbers the rows
    as their file does.
    """

    def __init__(
        self,
        y_true: Column,
        y_pred: Column = None,
        y_score: Column = None,
        *,
        pos_label: Label = None,
        threshold: float | None = None,
        lines: Sequence[int] | Counts | None = None,
    ) -> None:
        if y_score is None and (y_pred is None or threshold is not None):
            raise ValueError("the data needs predictions, or scores for a threshold to work on")
        columns = label_columns(y_true=y_true, **({} if y_pred is None else {"y_pred": y_pred}))
        classes = sorted_labels(*(column.classes for column in columns))
        rows = len(columns[0])
        if rows > _MOST_ROWS or len(classes) > _MOST_CLASSES:
            raise ValueError(
                f"the data has {rows:,} rows and {len(classes):,} classes;"
                f" a check takes up to {_MOST_ROWS:,} and {_MOST_CLASSES}"
            )
        self.lines = range(1, rows + 1) if lines is None else lines
        self._binary = self._scored = None
        if len(classes) <= 2 or pos_label is not None or y_score is not None:
            pos_label = positive_class(classes, pos_label)
            truth, *said = (column.rows_of(pos_label) for column in columns)
            if y_score is not None:
                _, (scores,) = positives_and_scores(truth, True, y_score=y_score)
                self._scored = _case(truth, scores)
                said += [] if threshold is None else [scores >= threshold]
            self._binary = _case(truth, said[0]) if said else None
        self._many = self._binary
        if len(classes) > 2 and y_pred is not None:
            self._many = _case(*(column.codes_in(classes) for column in columns))

    def case(self, measure: Measure) -> Case | None:
        """The data as the measure reads it, if it has the columns for that."""
        if measure.kind is Kind.SCORES:
            return self._scored
        of_one_class = measure.kind is Kind.PER_CLASS and not is_macro(measure)
        case = self._binary if of_one_class else self._many
        return replace(case, beta=_BETA) if case and measure.base == "fbeta" else case


def compare(evidence: Evidence, seen: Observation, data: Predictions) -> OnData:
    """An answer on the data beside the reference, with a few rows that show any fault."""
    values = (seen.case.expected(evidence.measure), seen.value)
    if not evidence.fails(seen):
        return OnData(*values, agrees=True, complaint=seen.complaint)
    rows, failure = fewest_rows(evidence, seen)
    lines = [int(data.lines[row]) for row in rows]
    return OnData(*values, False, seen.complaint, lines, example(evidence, failure))


def _case(truth: Flags | Counts, output: Flags | Counts | Doubles) -> Case:
    said = output if output.dtype == np.float64 else output.astype(int)
    return Case(tuple(truth.astype(int).tolist()), tuple(said.tolist()))
