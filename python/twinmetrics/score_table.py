"""How many positives and negatives got each score. Everything about scores is read from here."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from twinmetrics.binary_counts import BinaryCounts
from twinmetrics.columns import Column
from twinmetrics.counts import (
    Counts,
    Doubles,
    Flags,
    Mergeable,
    as_counts,
    check_total,
    divide,
    dot,
    sum_by,
)
from twinmetrics.curves import PrecisionRecallCurve, RocCurve
from twinmetrics.label_order import Label
from twinmetrics.ratio import Ratio
from twinmetrics.ratio_sum import RatioSum, Terms
from twinmetrics.scores import as_scores, positives_and_scores, sort_descending


@dataclass(frozen=True, init=False, eq=False, repr=False)
class ScoreTable(Mergeable):
    """The distinct scores, highest first, with the number of positives and negatives at each."""

    scores: Doubles
    _positives: Counts | Flags  # flags where no two rows tie, which saves memory and so time
    _negatives: Counts | Flags

    def __init__(self, scores: Column, positives: ArrayLike, negatives: ArrayLike) -> None:
        """From counts. The scores may come in any order, and may repeat."""
        values = as_scores(scores, "scores") + 0.0  # makes −0.0 into 0.0
        pos, neg = as_counts(positives, "positives"), as_counts(negatives, "negatives")
        if not values.shape == pos.shape == neg.shape:
            raise ValueError("scores, positives and negatives must be columns of one length")
        check_total(int(pos.sum()) + int(neg.sum()))
        used = pos + neg > 0
        distinct, groups = np.unique(values[used], return_inverse=True)
        pos, neg = (sum_by(groups, counts[used], len(distinct)) for counts in (pos, neg))
        self._hold(distinct[::-1], pos[::-1], neg[::-1])

    @staticmethod
    def of(y_true: Column, y_score: Column, pos_label: Label = None) -> "ScoreTable":
        """Count the rows. A higher score means that the positive class is more likely."""
        positive, (scores,) = positives_and_scores(y_true, pos_label, y_score=y_score)
        return ScoreTable.of_rows(positive, scores)

    @staticmethod
    def of_rows(positive: Flags, scores: Doubles) -> "ScoreTable":
        """Count rows that have been checked already."""
        scores, positive = sort_descending(scores, positive)
        changes = np.ones(len(scores) + 1, bool)
        np.not_equal(scores[1:], scores[:-1], out=changes[1:-1])
        if np.count_nonzero(changes) == len(changes):
            return ScoreTable.of_sorted(scores, positive, ~positive)
        edges = changes.nonzero()[0]  # where each run of tied rows starts, and where the last ends
        positives = np.add.reduceat(positive, edges[:-1], dtype=np.int64)
        negatives = edges[1:] - edges[:-1]
        negatives -= positives
        return ScoreTable.of_sorted(scores[edges[:-1]], positives, negatives)

    @staticmethod
    def of_sorted(
        scores: Doubles, positives: Counts | Flags, negatives: Counts | Flags
    ) -> "ScoreTable":
        """Take over arrays that are a table already, without checking or copying them."""
        table = object.__new__(ScoreTable)
        table._hold(scores, positives, negatives)
        return table

    def _hold(self, scores: Doubles, positives: Counts | Flags, negatives: Counts | Flags) -> None:
        vars(self).update(scores=_frozen(scores), _positives=positives, _negatives=negatives)

    @cached_property
    def positives(self) -> Counts:
        """The number of positives with each score."""
        return _frozen(self._positives.astype(np.int64, copy=False))

    @cached_property
    def negatives(self) -> Counts:
        """The number of negatives with each score."""
        return _frozen(self._negatives.astype(np.int64, copy=False))

    @cached_property
    def tp(self) -> Counts:
        """The positives that scored at least each score: TP with that score as the threshold."""
        return _frozen(self.positives.cumsum())

    @cached_property
    def fp(self) -> Counts:
        """The negatives that scored at least each score: FP with that score as the threshold."""
        return _frozen(self.negatives.cumsum())

    @cached_property
    def totals(self) -> tuple[int, int]:
        """P and N: all the positives and all the negatives."""
        total: Any = np.count_nonzero if self._positives.dtype == bool else np.add.reduce
        return int(total(self._positives)), int(total(self._negatives))

    def at(self, threshold: float) -> BinaryCounts:
        """The four counts when a score of `threshold` or more is predicted positive."""
        (cut,) = as_scores([threshold], "threshold")
        above = len(self.scores) - self.scores[::-1].searchsorted(cut)
        tp, fp = (int(self.tp[above - 1]), int(self.fp[above - 1])) if above else (0, 0)
        p, n = self.totals
        return BinaryCounts(tp=tp, fp=fp, fn=p - tp, tn=n - fp)

    @property
    def roc_auc(self) -> Ratio:
        """Share of the pairs of a positive and a negative that are in order; a tie counts half."""
        p, n = self.totals
        gained, tied, _, fp = self._recall_steps()
        in_order = dot(gained, n - fp)
        return Ratio(2 * in_order + dot(gained, tied), 2 * p * n)

    @property
    def average_precision(self) -> RatioSum:
        """Mean, over the positives, of the precision with that row's score as the threshold."""
        p, _ = self.totals
        gained, _, tp, fp = self._recall_steps()
        return RatioSum([Terms(Ratio(1, p), gained, tp, tp + fp)] if p else [])

    @property
    def pr_auc(self) -> RatioSum:
        """Area under the precision-recall curve by trapezoids, from precision 1 at recall 0."""
        p, _ = self.totals
        gained, tied, tp, fp = self._recall_steps()
        tp_before, fp_before = tp - gained, fp - tied
        tp_before += tp_before + fp_before == 0  # at the start, 1/1 stands in for 0/0
        sides = [(tp_before, tp_before + fp_before), (tp, tp + fp)]
        return RatioSum([Terms(Ratio(1, 2 * p), gained, *side) for side in sides if p])

    def _recall_steps(self) -> tuple[Counts, Counts, Counts, Counts]:
        """At each score that a positive has: its positives, its negatives, and TP and FP."""
        steps = self._positives.astype(bool, copy=False).nonzero()[0]
        if self._positives.dtype == bool:  # one row a score: the rows above need no adding up
            tp, none = np.arange(1, len(steps) + 1), np.zeros(len(steps), np.int64)
            return none + 1, none, tp, steps + 1 - tp
        gained = self.positives.take(steps)
        return gained, self.negatives.take(steps), gained.cumsum(), self.fp.take(steps)

    @property
    def roc_curve(self) -> RocCurve:
        """False and true positive rates with each distinct score as the threshold."""
        p, n = self.totals
        fpr, tpr = divide(np.append(0, self.fp), n), divide(np.append(0, self.tp), p)
        return RocCurve(fpr, tpr, np.append(math.inf, self.scores))

    @property
    def precision_recall_curve(self) -> PrecisionRecallCurve:
        """Precision and recall with each distinct score as the threshold."""
        tp, fp = self.tp[::-1], self.fp[::-1]
        precision, recall = divide(tp, tp + fp), divide(tp, self.totals[0])
        thresholds = self.scores[::-1].copy()
        return PrecisionRecallCurve(np.append(precision, 1.0), np.append(recall, 0.0), thresholds)

    def places(self, scores: Doubles) -> Counts:
        """For each of the rows that this table was counted from, the place of its score."""
        places = np.empty(len(scores), np.int64)
        rows = self.positives + self.negatives
        places[scores.argsort()[::-1]] = np.arange(len(rows)).repeat(rows)
        return places

    def _columns(self) -> tuple[Doubles, Counts, Counts]:
        return self.scores, self.positives, self.negatives

    def __add__(self, other: "ScoreTable") -> "ScoreTable":
        if not isinstance(other, ScoreTable):
            return NotImplemented
        return ScoreTable(*map(np.append, self._columns(), other._columns()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ScoreTable):
            return NotImplemented
        return all(map(np.array_equal, self._columns(), other._columns()))

    def __hash__(self) -> int:
        return hash(tuple(column.tobytes() for column in self._columns()))

    def __repr__(self) -> str:
        return "ScoreTable(scores={!r}, positives={!r}, negatives={!r})".format(*self._columns())

    def __reduce__(self) -> tuple[Any, ...]:
        return ScoreTable.of_sorted, self._columns()  # keeps a pickled copy read-only too


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.setflags(write=False)
    return array
