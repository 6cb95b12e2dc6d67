"""One column of scores for each class, and the averages of AUC and average precision over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from twinmetrics.average import Average
from twinmetrics.columns import Column, check_lengths
from twinmetrics.counts import Counts, Doubles
from twinmetrics.label_order import Label, listed, sorted_labels
from twinmetrics.labels import Labels, chosen_labels
from twinmetrics.ratio import UNDEFINED, Ratio
from twinmetrics.ratio_sum import RatioSum
from twinmetrics.score_columns import columns_for
from twinmetrics.score_table import ScoreTable
from twinmetrics.scores import as_scores


@dataclass(frozen=True, eq=False)
class ClassScores:
    """Row i truly is `labels[truth[i]]`, and `columns[c][i]` is its score for `labels[c]`."""

    labels: Sequence[Label]
    truth: Counts
    columns: Sequence[Doubles]

    @staticmethod
    def of(y_true: Column, y_score: Any, labels: Column = None) -> "ClassScores":
        """Read a 2-D array, a data frame or a dictionary of columns.

        Columns named after the classes are matched by name; others follow `labels`.
        """
        truth = Labels.of(y_true, "y_true")
        check_lengths(y_true=truth)
        found = sorted_labels(truth.classes)
        order = found if labels is None else chosen_labels(labels, found)
        if unlisted := set(found) - set(order):
            raise ValueError(f"y_true holds {listed(unlisted)}, which labels gives no score column")
        columns = [
            as_scores(column, f"y_score's column for {label!r}")
            for label, column in zip(order, columns_for(order, y_score), strict=True)
        ]
        for column in columns:
            check_lengths(y_true=truth, y_score=column)
        return ClassScores(order, truth.codes_in(order), columns)

    @cached_property
    def supports(self) -> list[int]:
        """The number of true rows of each class."""
        return list(np.bincount(self.truth, minlength=len(self.labels)).tolist())

    @cached_property
    def tables(self) -> list[ScoreTable]:
        """Each class against the rest."""
        return [ScoreTable.of_rows(self.truth == c, s) for c, s in enumerate(self.columns)]

    def roc_auc(self, average: str = "macro") -> Ratio:
        """The macro or weighted mean of each class's AUC against the rest."""
        return Ratio.mean([table.roc_auc for table in self.tables], self._weights(average))

    def average_precision(self, average: str = "macro") -> RatioSum:
        """The macro or weighted mean of each class's average precision against the rest."""
        return RatioSum.mean([t.average_precision for t in self.tables], self._weights(average))

    @property
    def hand_till(self) -> Ratio:
        """Hand and Till's mean, over ordered pairs of classes, of the AUC on those two alone."""
        if 0 in self.supports:
            return UNDEFINED
        by_class = self.truth.argsort(kind="stable")
        starts = np.cumsum([0, *self.supports[:-1]])
        aucs = []
        for first, (scores, table) in enumerate(zip(self.columns, self.tables, strict=True)):
            # For each row, twice the rows of the first class that outscore it, plus the ties.
            beaten = (2 * table.tp - table.positives).take(table.places(scores))
            wins = np.add.reduceat(beaten.take(by_class), starts).tolist()
            aucs += [
                Ratio(wins[second], 2 * self.supports[first] * rows)
                for second, rows in enumerate(self.supports)
                if second != first
            ]
        return Ratio.mean(aucs, [1] * len(aucs))

    def _weights(self, average: str) -> Sequence[int]:
        if average == Average.MICRO:
            raise ValueError('with one score column a class, average is "macro" or "weighted"')
        return Average(average).weights(self.supports)
