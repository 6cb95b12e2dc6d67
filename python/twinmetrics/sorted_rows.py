"""Rows in the order of their scores, from which rankings and score tables are read."""

import numpy as np

from twinmetrics.counts import Counts, Doubles, Flags, Floats, running_total
from twinmetrics.ranking import Ranking, Steps
from twinmetrics.sorting import sort_rows


class SortedRows:
    """The lowest score comes first and, among tied rows, the negatives."""

    def __init__(self, positive: Flags, scores: Floats) -> None:
        self.scores, self.positive = sort_rows(scores, positive)
        self.edges = np.empty(len(scores) + 1, bool)  # before each run of tied rows, and at the end
        self.edges[0] = self.edges[-1] = True
        np.not_equal(self.scores[1:], self.scores[:-1], out=self.edges[1:-1])
        self.untied = np.count_nonzero(self.edges) == len(self.edges)

    def ranking(self) -> Ranking:
        """Where the positives stand."""
        p = int(np.count_nonzero(self.positive))
        return Ranking(self._steps(), (p, len(self.scores) - p))

    def lines(self) -> tuple[Doubles, Counts, Counts]:
        """The distinct scores, highest first; TP and FP above them all, and then at each."""
        if self.untied:
            scores, rows = self.scores[::-1], np.arange(len(self.edges))
            tp = running_total(self.positive[::-1])
        else:
            edges = self.edges.nonzero()[0][::-1]
            lasts = edges[:-1] - 1  # of each run, which is a positive if the run has one
            scores, rows = self.scores.take(lasts), len(self.scores) - edges
            tp = np.append(0, self._steps().tp).take(running_total(self.positive.take(lasts)))
        rows -= tp
        return np.add(scores, 0.0, dtype=np.float64), tp, rows  # makes −0.0 into 0.0

    def _steps(self) -> Steps:
        """Worked in place, because fresh memory costs more than the arithmetic does."""
        if self.untied:
            starts = self.positive.nonzero()[0][::-1]
            gained, tied = np.ones(len(starts), np.int64), np.zeros(len(starts), np.int64)
            tp = np.arange(1, len(starts) + 1)
        else:
            starts, gained, tied = (column[::-1] for column in self._runs())
            tp = gained.cumsum()
        fp = len(self.scores) - starts
        fp -= tp
        return Steps(gained, tied, tp, fp)

    def _runs(self) -> tuple[Counts, Counts, Counts]:
        """For each run of tied rows that has a positive: its start, positives and negatives."""
        positive, edges = self.positive, self.edges
        opens = positive & edges[:-1]
        opens[1:] |= positive[1:] > positive[:-1]
        (starts,), (positives,) = opens.nonzero(), (positive & edges[1:]).nonzero()
        positives -= starts
        positives += 1
        # So far a start is the first positive. Where no edge comes before it, negatives do.
        (mixed,) = (~edges.take(starts)).nonzero()
        firsts, negatives = starts.take(mixed), np.zeros(len(starts), np.int64)
        starts[mixed] = earlier = self.scores.searchsorted(self.scores.take(firsts))
        negatives[mixed] = firsts - earlier
        return starts, positives, negatives
