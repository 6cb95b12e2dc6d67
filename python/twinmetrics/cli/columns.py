"""The options that say how to read a file of predictions, for `report` and `check --data`."""

import argparse
import csv
from pathlib import Path
from typing import TYPE_CHECKING

from twinmetrics.output.terminal import working

if TYPE_CHECKING:
    from twinmetrics.reports.reading import Predictions


def add_column_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options that `read_columns` reads."""
    group = parser.add_argument_group(
        "columns", "Obvious names (y_true, label; y_pred, predicted; score) need no option."
    )
    add = group.add_argument
    add("--truth", metavar="COLUMN", help="the true classes")
    add(
        "--pred",
        metavar="COLUMN",
        action="append",
        default=[],
        help="the predicted classes; give it twice to compare two models",
    )
    add("--positive", metavar="LABEL", help="the positive class, unless it is 1 or true")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add = group.add_mutually_exclusive_group().add_argument
    add(
        "--score",
        metavar="COLUMN",
        action="append",
        default=[],
        help="scores, higher for the positive class; give it twice to compare two models",
    )
    add("--class-scores", metavar="A,B,C", default="", help="one column of scores for each class")
    add("--no-scores", action="store_true", help="take no scores, however obvious their column")
    add = group.add_mutually_exclusive_group().add_argument
    add("--as-written", action="store_true", help="each label is a class as spelled: c, C, NA")
    add("--merge-spellings", action="store_true", help="Yes and yes, or 01 and 1, are one class")


def read_columns(
    file: str | Path, arguments: argparse.Namespace, threshold: float | None = None
) -> "Predictions":
    """Read a file as the options say. With a threshold, predictions are taken only if named."""
    from twinmetrics.reports.reading import Request, read_predictions  # Polars is slow to import

    for option in ("pred", "score"):
        if len(getattr(arguments, option)) > 2:
            raise ValueError(f"--{option} can be given twice at most: models are compared in pairs")
    request = Request(
        truth=arguments.truth,
        pred=tuple(arguments.pred),
        score=tuple(arguments.score),
        class_scores=tuple(next(csv.reader([arguments.class_scores.replace("\n", " ")]))),
        no_scores=arguments.no_scores,
        positive=arguments.positive,
        threshold=threshold,
        sheet=arguments.sheet,
        as_written=arguments.as_written,
        merge_spellings=arguments.merge_spellings,
    )
    with working("Reading the predictions"):
        return read_predictions(file, request)
