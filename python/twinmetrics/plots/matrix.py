"""The confusion matrix as a grid of shaded cells."""

import math
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from numpy.typing import NDArray

from twinmetrics.binary_counts import BinaryCounts
from twinmetrics.columns import Column
from twinmetrics.confusion_matrix import ConfusionMatrix
from twinmetrics.label_order import positions
from twinmetrics.labels import chosen_labels
from twinmetrics.plots.canvas import axes_or_new, plain

_MOST_CLASSES = 2000
_MOST_TICKS = 30
_SMALLEST_TYPE = 4.5
_EMS = {",": 0.32, "%": 0.95, "<": 0.84, ">": 0.84}  # a digit is 0.64 of the type size wide
_SUMMED_AXIS = {"true": 1, "pred": 0, "all": None}
_SHADES = colormaps["Blues"].with_extremes(bad="#d9d9d9")


def confusion_matrix(
    *data: Any,
    labels: Column = None,
    normalize: str | None = None,
    truth_on: str = "rows",
    ax: Axes | None = None,
) -> Axes:
    """Draw `(y_true, y_pred)`, `(estimator, X, y_true)`, or one matrix whose rows are the truth.

    labels: the classes to show, in order; for a bare square of counts, the names of its rows.
    normalize: "true", "pred" or "all" shows shares of each true class, of each predicted class,
        or of all rows.
    truth_on: "columns" gives the layout of medical tables, with the predictions as rows.
    """
    if normalize is not None and normalize not in _SUMMED_AXIS:
        raise ValueError(f'normalize must be "true", "pred", "all" or None, not {normalize!r}')
    if truth_on not in ("rows", "columns"):
        raise ValueError(f'truth_on must be "rows" or "columns", not {truth_on!r}')
    matrix = _matrix(data, labels)
    if len(matrix.labels) > _MOST_CLASSES:
        raise ValueError(
            f"{len(matrix.labels):,} classes are too many to draw; choose up to"
            f" {_MOST_CLASSES:,} with labels"
        )
    cells: NDArray[Any] = np.asarray(matrix)
    if normalize:
        with np.errstate(invalid="ignore"):
            cells = cells / cells.sum(axis=_SUMMED_AXIS[normalize], keepdims=True)
    titles = ["True class", "Predicted class"]
    if truth_on == "columns":
        cells, titles = cells.T, titles[::-1]

    ax = axes_or_new(ax)
    darkest = 1 if normalize in ("true", "pred") else np.nanmax(cells, initial=0) or 1
    image = ax.imshow(cells, cmap=_SHADES, vmin=0, vmax=darkest, interpolation="none")
    ax.set(ylabel=titles[0], xlabel=titles[1])
    _name_classes(ax, list(map(plain, matrix.labels)))
    if not _write_cells(ax, cells, darkest):
        ax.figure.colorbar(image, ax=ax, shrink=0.7, label="Share" if normalize else "Rows")
    return ax


def _matrix(data: tuple[Any, ...], labels: Column) -> ConfusionMatrix:
    match data:
        case (ConfusionMatrix() as matrix,) if labels is None:
            return matrix
        case (ConfusionMatrix() as matrix,):
            order = chosen_labels(labels, matrix.labels)
            places = positions(order, matrix.labels)  # −1, for an absent class, finds the padding
            return ConfusionMatrix(np.pad(matrix, (0, 1))[np.ix_(places, places)], order)
        case (BinaryCounts(tp=tp, fp=fp, fn=fn, tn=tn),):
            names = ["negative", "positive"] if labels is None else labels
            return ConfusionMatrix([[tn, fp], [fn, tp]], names)
        case (square,):
            return ConfusionMatrix(square, labels)
        case (y_true, y_pred) if not hasattr(y_true, "predict"):
            return ConfusionMatrix.of(y_true, y_pred, labels)
        case (estimator, features, y_true) if hasattr(estimator, "predict"):
            return ConfusionMatrix.of(y_true, estimator.predict(features), labels)
    raise ValueError("pass (y_true, y_pred), (estimator, X, y_true), or one matrix")


def _name_classes(ax: Axes, names: list[str]) -> None:
    ticks = range(0, len(names), math.ceil(len(names) / _MOST_TICKS))
    shown = [names[tick] for tick in ticks]
    size = 7 if len(shown) > 12 or max(map(len, shown)) > 12 else 10
    ax.set_yticks(ticks, shown, fontsize=size)
    if len(shown) * (max(map(len, shown)) + 1) <= 32:
        ax.set_xticks(ticks, shown, fontsize=size)
    else:
        angle = 45 if len(shown) <= 12 else 90
        slant: dict[str, Any] = {"ha": "right", "va": "center", "rotation_mode": "anchor"}
        ax.set_xticks(ticks, shown, fontsize=size, rotation=angle, **slant)


def _write_cells(ax: Axes, cells: NDArray[Any], darkest: float) -> bool:
    """Write each cell's number in it, if that can be done legibly."""
    if len(cells) > _MOST_TICKS:
        return False
    texts = {place: _number(cell) for place, cell in np.ndenumerate(cells)}
    figure = ax.figure.figure
    if engine := figure.get_layout_engine():  # the names take room
        engine.execute(figure)
    box = ax.get_window_extent()
    cell_points = min(box.width, box.height) * 72 / ax.figure.dpi / len(cells)
    widest = max(sum(_EMS.get(letter, 0.64) for letter in text) for text in texts.values())
    size = min(14, 0.6 * cell_points, 0.85 * cell_points / widest)
    if size < _SMALLEST_TYPE:
        return False
    for (row, column), text in texts.items():
        cell = cells[row, column]
        colour = "white" if cell > 0.6 * darkest else "black" if cell else "#707070"
        ax.text(
            column, row, text, ha="center", va="center", size=size, color=colour, in_layout=False
        )
    return True


def _number(cell: Any) -> str:
    if isinstance(cell, np.integer):
        return f"{cell:,}"
    if math.isnan(cell):
        return "–"
    return "<1%" if 0 < cell < 0.01 else ">99%" if 0.99 < cell < 1 else f"{cell:.0%}"
