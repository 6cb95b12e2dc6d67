"""The ROC and precision-recall curves."""

import math
from typing import Any, SupportsFloat

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from twinmetrics.binary_counts import BinaryCounts
from twinmetrics.counts import Doubles
from twinmetrics.label_order import Label
from twinmetrics.plots.canvas import axes_or_new, plain
from twinmetrics.plots.sources import sources_of

# Mid-tones, to show on white and on black. The dashes tell curves apart without colour.
_COLOURS = "#2a86c9 #e08214 #12a07a #d870b0 #8a8f98 #d6452f #8f6bd6 #a6a81c #22bcd0 #9c6644 #5f9e2f"
_DASHES = "solid", (0, (5, 1.5)), (0, (1.2, 1.2)), (0, (5, 1.5, 1.2, 1.5)), (0, (2.5, 2.5))
_CHANCE: dict[str, Any] = {"color": "#8a8f98", "linewidth": 0.8, "linestyle": ":", "zorder": 1}
_GRID = 2000
_OURS = "twinmetrics-curve-"


def roc_curve(
    *data: Any, pos_label: Label = None, name: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw `(y_true, y_score)`, `(estimator, X, y_true)`, a `ScoreTable`, or a matrix as a point.

    For several models, pass a dictionary by name in place of the scores or the estimator, or draw
    again on the same `ax`. One score column a class draws every class, unless one is `pos_label`.
    """
    sources = sources_of(data, pos_label, name)
    ax = axes_or_new(ax)
    if not _curves(ax):
        ax.plot([0, 1], [0, 1], **_CHANCE)
    for title, source in sources:
        if isinstance(source, BinaryCounts):
            _point(ax, source.false_positive_rate, source.recall, title)
        else:
            fpr, tpr, _ = source.roc_curve
            _line(ax, fpr, tpr, _entry(title, "AUC", source.roc_auc))
    return _finish(ax, "False positive rate", "True positive rate (recall)", "lower right")


def precision_recall_curve(
    *data: Any, pos_label: Label = None, name: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw what `roc_curve` takes, in steps whose area is the average precision.

    The dotted line is the share of positives, which is the precision of guessing.
    """
    sources = sources_of(data, pos_label, name)
    ax = axes_or_new(ax)
    base_rates = set()
    for title, source in sources:
        if isinstance(source, BinaryCounts):
            _point(ax, source.recall, source.precision, title)
        else:
            precision, recall, _ = source.precision_recall_curve
            entry = _entry(title, "AP", source.average_precision)
            _line(ax, recall, precision, entry, drawstyle="steps-post")
            base_rates.add(precision[0])
    if len(base_rates) == 1:
        ax.axhline(base_rates.pop(), **_CHANCE)
    return _finish(ax, "Recall", "Precision", "best")


def _entry(title: Any, measure: str, value: SupportsFloat) -> str:
    figure = f"{measure} {'undefined' if math.isnan(value) else f'{float(value):.3f}'}"
    return figure if title is None else f"{plain(title)} ({figure})"


def _point(ax: Axes, x: SupportsFloat, y: SupportsFloat, title: Any) -> None:
    entry = plain("predictions" if title is None else title)
    entry += " (undefined)" if math.isnan(x) or math.isnan(y) else ""
    _line(ax, np.array([float(x)]), np.array([float(y)]), entry, marker="o", linestyle="none")


def _line(ax: Axes, x: Doubles, y: Doubles, entry: str, **style: Any) -> None:
    number = len(_curves(ax))
    colours = _COLOURS.split()
    style.setdefault("color", colours[number % len(colours)])
    style.setdefault("linestyle", _DASHES[number % len(_DASHES)])
    ax.plot(*_thinned(x, y), label=entry, gid=f"{_OURS}{number}", linewidth=1.8, **style)


def _thinned(x: Doubles, y: Doubles) -> tuple[Doubles, Doubles]:
    """Only the points at which a long curve enters or leaves a square of a grid too fine to see."""
    if len(x) <= _GRID:
        return x, y
    moves = np.abs(np.diff(np.floor(x * _GRID))) > 0
    moves |= np.abs(np.diff(np.floor(y * _GRID))) > 0
    kept = np.append(True, moves) | np.append(moves, True)
    return x[kept], y[kept]


def _curves(ax: Axes) -> list[Line2D]:
    return [line for line in ax.lines if (line.get_gid() or "").startswith(_OURS)]


def _finish(ax: Axes, across: str, up: str, corner: str) -> Axes:
    ax.set(xlabel=across, ylabel=up, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    ours = _curves(ax)
    handles = [*ours, *(h for h in ax.get_legend_handles_labels()[0] if h not in ours)]
    place: dict[str, Any] = {"loc": corner, "fontsize": 9}
    if len(handles) > 4:  # inside, so many entries would hide the curves
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.14), "ncols": 2, "fontsize": 8}
    ax.set_aspect("auto" if len(handles) > 4 else "equal")  # a square would push the legend off
    legend = ax.legend(handles, ["" for _ in handles], **place)
    for text, handle in zip(legend.get_texts(), handles, strict=True):
        text.set_text(handle.get_label())  # as an argument, a name such as _old would be dropped
    return ax
