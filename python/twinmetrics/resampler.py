"""Drawing rows with replacement, in a way that the Java twin repeats draw for draw."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from twinmetrics.cells import Cells
from twinmetrics.class_scores import ClassScores
from twinmetrics.columns import Column
from twinmetrics.confusion_matrix import ConfusionMatrix
from twinmetrics.counts import Counts, as_count
from twinmetrics.label_order import Label, sorted_labels
from twinmetrics.labels import Labels, label_columns
from twinmetrics.score_table import ScoreTable
from twinmetrics.scores import positives_and_scores

MOST_RESAMPLES = 10_000_000


@dataclass(frozen=True)
class Resampler:
    """Resamples of some rows. Stratified ones keep the size of each true class."""

    resamples: int = 2000
    seed: int = 0
    stratified: bool = False

    def __post_init__(self) -> None:
        if not 1 <= as_count(self.resamples, "resamples") <= MOST_RESAMPLES:
            raise ValueError(f"resamples must be 1 to {MOST_RESAMPLES:,}, not {self.resamples}")
        if as_count(self.seed, "seed") >= 2**31:
            raise ValueError(f"seed must be below 2^31, not {self.seed}")

    def rows(self, truth: Labels) -> Iterator[Counts]:
        """The row numbers of each resample."""
        random = np.random.RandomState(self.seed)  # NumPy keeps this generator's stream frozen
        if not self.stratified:
            return (_draw(random, len(truth)) for _ in range(self.resamples))
        codes = truth.codes_in(sorted_labels(truth.classes))
        strata = np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
        return (
            np.concatenate([rows.take(_draw(random, len(rows))) for rows in strata])
            for _ in range(self.resamples)
        )

    def matrices(self, y_true: Column, y_pred: Column) -> Iterator[ConfusionMatrix]:
        """The confusion matrix of each resample, over the labels of the whole data."""
        truth, prediction = label_columns(y_true=y_true, y_pred=y_pred)
        order = sorted_labels(truth.classes, prediction.classes)
        pairs = truth.codes_in(order) * len(order) + prediction.codes_in(order)
        seen, cell_of_row = np.unique(pairs, return_inverse=True)
        places = np.divmod(seen, len(order))
        for rows in self.rows(truth):
            counts = np.bincount(cell_of_row.take(rows), minlength=len(seen))
            yield ConfusionMatrix(Cells(*places, counts), order)

    def score_tables(
        self, y_true: Column, y_score: Column, pos_label: Label = None
    ) -> Iterator[ScoreTable]:
        """The table of each resample. The scores are sorted once; one not drawn keeps its line."""
        truth = Labels.of(y_true, "y_true")
        positive, (scores,) = positives_and_scores(truth, pos_label, y_score=y_score)
        table = ScoreTable.of_rows(positive, scores)
        size = len(table.scores)
        cell_of_row = table.places(scores) + size * positive
        for rows in self.rows(truth):
            counts = np.bincount(cell_of_row.take(rows), minlength=2 * size)
            yield ScoreTable.of_sorted(table.scores, counts[size:], counts[:size])

    def class_scores(
        self, y_true: Column, y_score: Column, labels: Column = None
    ) -> Iterator[ClassScores]:
        """The score columns of each resample, for the classes of the whole data."""
        truth = Labels.of(y_true, "y_true")
        whole = ClassScores.of(truth, y_score, labels)
        for rows in self.rows(truth):
            yield ClassScores(whole.labels, whole.truth[rows], [c[rows] for c in whole.columns])


def _draw(random: np.random.RandomState, rows: int) -> Counts:
    """`random.randint(0, rows, rows)`, draw for draw, in half the time.

    NumPy draws below the next power of two and rejects, one by one, what is too large. Rejecting in
    bulk is quicker, and asking only for as many as are still missing never draws too far.
    """
    kept, missing = [], rows
    while missing > 1000:
        drawn = random.randint(0, 1 << (rows - 1).bit_length(), missing)
        kept.append(drawn.compress(drawn < rows))
        missing -= len(kept[-1])
    return np.concatenate([*kept, random.randint(0, rows, missing)], dtype=np.int64)
