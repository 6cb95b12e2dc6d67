"""DeLong's variance of AUC, with the interval and the paired test that follow from it.

A row's placement is the share of the other class that it is in order with, ties counting half. AUC
is the mean placement of either class, and its variance is the sum of the variances of those two
means. Placements are counted here in half rows, so that they are integers.
"""

import math

import numpy as np

from twinmetrics.columns import Column
from twinmetrics.confidence import normal_quantile
from twinmetrics.counts import Counts, Doubles, Flags, dot
from twinmetrics.interval import Interval
from twinmetrics.label_order import Label
from twinmetrics.paired_test import PairedTest
from twinmetrics.ratio import Ratio
from twinmetrics.score_table import ScoreTable
from twinmetrics.scores import positives_and_scores


def delong_variance(y_true: Column, y_score: Column, *, pos_label: Label = None) -> float:
    """The variance of ROC AUC. NaN unless each class has two rows or more."""
    return float(variance_of(ScoreTable.of(y_true, y_score, pos_label)))


def delong_interval(
    y_true: Column, y_score: Column, *, pos_label: Label = None, confidence: float = 0.95
) -> Interval:
    """ROC AUC ± z·√variance, clipped to [0, 1]."""
    return interval_of(ScoreTable.of(y_true, y_score, pos_label), confidence)


def delong_test(
    y_true: Column, score_a: Column, score_b: Column, *, pos_label: Label = None
) -> PairedTest:
    """Whether two models' ROC AUCs on the same rows differ. The difference is A's less B's."""
    positive, (a, b) = positives_and_scores(y_true, pos_label, score_a=score_a, score_b=score_b)
    gaps = _placements(positive, a) - _placements(positive, b)
    of_positives, of_negatives = gaps.compress(positive), gaps.compress(~positive)
    p, n = len(of_positives), len(of_negatives)
    difference = Ratio(int(of_positives.sum()), 2 * p * n)
    if difference.defined and not gaps.any():
        return PairedTest(1.0, 0.0)
    spreads = [
        len(group) * dot(np.abs(group), np.abs(group)) - int(group.sum()) ** 2
        for group in (of_positives, of_negatives)
    ]
    variance = _variance(spreads[0], spreads[1], p, n)
    if reason := _why_unusable(variance):
        return PairedTest(math.nan, float(difference), reason)
    z = abs(float(difference)) / math.sqrt(variance)
    return PairedTest(math.erfc(z / math.sqrt(2)), float(difference))


def variance_of(table: ScoreTable) -> Ratio:
    """The exact variance of a table's ROC AUC."""
    p, n = table.totals
    of_positives, of_negatives = _placements_by_score(table)
    spreads = _spread(of_positives, table.positives, p), _spread(of_negatives, table.negatives, n)
    return _variance(*spreads, p, n)


def interval_of(table: ScoreTable, confidence: float = 0.95) -> Interval:
    """DeLong's interval for a table's ROC AUC."""
    z, variance = normal_quantile(confidence), variance_of(table)
    if reason := _why_unusable(variance):
        return Interval.undefined(reason)
    auc, margin = float(table.roc_auc), z * math.sqrt(variance)
    return Interval(max(auc - margin, 0.0), min(auc + margin, 1.0))


def _placements_by_score(table: ScoreTable) -> tuple[Counts, Counts]:
    """The placement of a positive and of a negative with each score."""
    tp, fp, positives, negatives = table.tp, table.fp, table.positives, table.negatives
    p, n = table.totals
    if (p + n) * 2 * max(p, n) >= 2**63:  # too much for `_spread` in 64 bits
        tp, fp = tp.astype(object), fp.astype(object)
    return 2 * (n - fp) + negatives, 2 * tp - positives


def _placements(positive: Flags, scores: Doubles) -> Counts:
    """The placement of each row."""
    table = ScoreTable.of_rows(positive, scores)
    of_positives, of_negatives = _placements_by_score(table)
    return np.column_stack([of_negatives, of_positives]).take(2 * table.places(scores) + positive)


def _spread(placements: Counts, rows: Counts, total: int) -> int:
    """n·Σx² − (Σx)², which is n(n − 1) times the sample variance."""
    sums = placements * rows
    return total * dot(sums, placements) - int(sums.sum()) ** 2


def _variance(spread_of_positives: int, spread_of_negatives: int, p: int, n: int) -> Ratio:
    """A class of fewer than two rows has no spread, which makes this 0/0."""
    spread = spread_of_positives * (n - 1) + spread_of_negatives * (p - 1)
    return Ratio(spread, (2 * p * n) ** 2 * (p - 1) * (n - 1))


def _why_unusable(variance: Ratio) -> str | None:
    if not variance.defined:
        return "DeLong's variance needs at least two rows of each class"
    if variance.numerator == 0:
        return "DeLong's variance is zero, as when the classes are wholly apart or wholly tied"
    return None
