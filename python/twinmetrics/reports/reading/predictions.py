"""A file of predictions, read and checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinmetrics.class_scores import ClassScores
from twinmetrics.counts import Counts, Doubles
from twinmetrics.label_order import Label, sorted_labels
from twinmetrics.labels import Labels
from twinmetrics.reports.reading.choosing import columns_for, positive_of, unclear
from twinmetrics.reports.reading.class_columns import named_class_columns, obvious_class_columns
from twinmetrics.reports.reading.files import read_table
from twinmetrics.reports.reading.label_cells import read_labels
from twinmetrics.reports.reading.request import Request
from twinmetrics.reports.reading.score_cells import read_scores
from twinmetrics.reports.reading.table import Table


@dataclass(frozen=True, eq=False)
class Predictions:
    """The truth and what one or two models made of it. Columns go by their names in the file."""

    name: str
    truth: Labels
    predicted: dict[str, Labels]
    scores: dict[str, Doubles]
    """For the positive class."""
    class_scores: ClassScores | None
    positive: Label
    """None if there are more than two classes and none was named."""
    columns: dict[str, list[str]]
    """The columns taken as "truth", "pred", "score" and "class_scores"."""
    lines: Counts
    """Where each row stands in the file, counted from 1."""
    notes: list[str]

    def arrays(self) -> dict[str, NDArray[Any]]:
        """`y_true` and, where there is one, the first model's `y_pred` and `y_score`."""
        labels = zip(("y_true", "y_pred"), (self.truth, *self.predicted.values()), strict=False)
        arrays = {name: np.array(column.classes).take(column.codes) for name, column in labels}
        return arrays | dict(zip(["y_score"], self.scores.values(), strict=False))


def read_predictions(file: str | Path, request: Request) -> Predictions:
    """Read CSV, TSV, a workbook or Parquet; `-` is standard input. Errors name the file."""
    name = "standard input" if file == "-" else Path(file).name
    try:
        return _predictions(name, read_table(str(file), request), request)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _predictions(name: str, table: Table, request: Request) -> Predictions:
    names = table.names
    truth = columns_for(names, "--truth", [request.truth] if request.truth else [], seek=True)
    if not truth:
        models = "" if request.model_columns else " --pred COLUMN (or --score COLUMN)"
        raise unclear(names, "the truth", f"--truth COLUMN{models}")
    score = columns_for(names, "--score", request.score, seek=False)
    by_class = columns_for(names, "--class-scores", request.class_scores, seek=False)
    pred = columns_for(_hiding(names, truth + score), "--pred", (), request.seeks_pred)
    pred += columns_for(names, "--pred", request.pred, seek=False)
    score += columns_for(_hiding(names, truth + pred), "--score", (), request.seeks_scores)
    _check_distinct(names, truth + pred, truth + score + by_class)
    if len(table.lines) == 0:
        raise ValueError("it has a header, but no rows")

    (actual, *predicted), notes = read_labels(table, truth + pred, request)
    classes = sorted_labels(actual.classes, *(column.classes for column in predicted))
    column_of: dict[Label, int] = {}
    if by_class:
        column_of, remarks = named_class_columns(names, by_class, actual.classes, classes)
        notes += remarks
    elif request.seeks_scores and not score:
        column_of = obvious_class_columns(_hiding(names, truth + pred), actual.classes, classes)
    if not (pred or score or column_of):
        raise unclear(names, "the predictions", "--pred COLUMN or --score COLUMN")

    classes = sorted_labels(classes, column_of)
    needed = len(classes) <= 2 or bool(request.score) or not (pred or len(column_of) > 2)
    positive = positive_of(classes, request, needed or request.threshold is not None)
    if positive is None and score:
        notes.append(
            f"Column {names[score.pop()]!r} is not used: add --positive to name its class."
        )
    if positive in column_of:
        score = [column_of[positive]]
    elif not (pred or score or len(column_of) > 2):
        raise ValueError(f"no column holds the scores of the positive class, {positive!r}")
    class_scores = None
    if len(column_of) > 2:
        order = sorted_labels(column_of)
        by_class = [column_of[label] for label in order]
        cells = [read_scores(table, column) for column in by_class]
        class_scores = ClassScores(order, actual.codes_in(order), cells)
    taken = {"truth": truth, "pred": pred, "score": score, "class_scores": by_class}
    taken["class_scores"] = by_class if class_scores else []
    return Predictions(
        name=name,
        truth=actual,
        predicted={names[column]: labels for column, labels in zip(pred, predicted, strict=True)},
        scores={names[column]: read_scores(table, column) for column in score},
        class_scores=class_scores,
        positive=positive,
        columns={role: [names[c] for c in columns] for role, columns in taken.items() if columns},
        lines=table.lines,
        notes=[*table.notes, *notes],
    )


def _hiding(names: Sequence[str], used: Sequence[int]) -> list[str]:
    return ["" if column in used else name for column, name in enumerate(names)]


def _check_distinct(names: Sequence[str], *groups: list[int]) -> None:
    for columns in groups:
        for column in columns:
            if columns.count(column) > 1:
                raise ValueError(f"column {names[column]!r} is taken twice; name different columns")
