"""Scores: checking them, and sorting them together with their rows' classes."""

import math
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from twinmetrics.columns import Column, as_array, check_lengths, is_missing
from twinmetrics.counts import Doubles, Flags
from twinmetrics.label_order import Label, sorted_labels
from twinmetrics.labels import Labels
from twinmetrics.positive_class import positive_class


def as_scores(values: Column, name: str) -> Doubles:
    """The values as doubles. NaN is refused, and so is a number that no double equals."""
    array = as_array(values, name)
    if array.dtype.kind not in "biuf":
        return _one_by_one(values, name)
    with np.errstate(over="ignore"):
        scores = array.astype(np.float64, copy=False)
    if math.isnan(scores.min(initial=0)):
        raise _not_a_number(name, int(np.isnan(scores).argmax()))
    may_be_integers = array.dtype.kind != "f" or isinstance(values, Sequence)
    if array.itemsize > 8 or (may_be_integers and np.abs(scores).max(initial=0) >= 2**53):
        return _one_by_one(values, name)
    return scores


def scored_rows(
    y_true: Column, pos_label: Label, **columns: Column
) -> tuple[Labels, Label, list[Doubles]]:
    """The truth, its positive class and the columns of scores, all checked."""
    truth = Labels.of(y_true, "y_true")
    scores = {name: as_scores(values, name) for name, values in columns.items()}
    check_lengths(y_true=truth, **scores)
    positive = positive_class(sorted_labels(truth.classes), pos_label)
    return truth, positive, list(scores.values())


def positives_and_scores(
    y_true: Column, pos_label: Label, **columns: Column
) -> tuple[Flags, list[Doubles]]:
    """Which rows are positive, and the columns of scores that go with them."""
    truth, positive, scores = scored_rows(y_true, pos_label, **columns)
    return truth.rows_of(positive), scores


def sort_descending(scores: Doubles, positive: Flags) -> tuple[Doubles, Flags]:
    """Both columns, highest score first, with −0.0 made 0.0."""
    negative = scores < 0
    if not np.count_nonzero(negative):
        sizes, flags = _sort_by_size(scores, positive)
        return sizes[::-1], flags[::-1].copy()
    (above, flags_above), (below, flags_below) = (
        _sort_by_size(scores.take(rows), positive.take(rows))
        for (rows,) in ((~negative).nonzero(), negative.nonzero())
    )
    return np.concatenate([above[::-1], -below]), np.concatenate([flags_above[::-1], flags_below])


def _sort_by_size(scores: Doubles, flags: Flags) -> tuple[Doubles, Flags]:
    """Sort absolute values, each carrying its flag.

    NumPy sorts values many times faster than it sorts positions. Without its sign, a double's bits
    order as an integer does, and the bit that the sign gave up can hold the flag.
    """
    keys = scores.view(np.uint64) << 1
    keys |= flags
    keys.sort()
    low_bits = keys.astype(np.uint8)
    low_bits &= 1
    keys >>= 1
    return keys.view(np.float64), low_bits.view(bool)


def _one_by_one(values: Column, name: str) -> Doubles:
    items = np.asarray(values, dtype=object).reshape(-1)
    return np.array([_as_score(item, name, position) for position, item in enumerate(items)], float)


def _as_score(value: Any, name: str, position: int) -> float:
    value = value.item() if isinstance(value, np.generic) else value
    if not isinstance(value, np.ndarray) and is_missing(value):
        raise _not_a_number(name, position)
    if not isinstance(value, Real | Decimal):
        raise ValueError(f"{name} has {value!r} at position {position}, which is not a number")
    try:
        if float(value) == value:
            return float(value)
    except OverflowError:
        pass
    raise ValueError(
        f"{name} has {value!r} at position {position}, which no double equals; rounding could tie"
        " it with another score, so convert the scores to float yourself"
    )


def _not_a_number(name: str, position: int) -> ValueError:
    return ValueError(f"{name} has NaN or a missing value at position {position}")
