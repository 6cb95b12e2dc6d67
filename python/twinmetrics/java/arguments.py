"""Python's columns and keywords as Java's arrays and `Options`.

Labels cross as their positions in sorted order, so that any type of label is one `int[]`. Every
conversion is explicit: left to itself, JPype wraps a 64-bit integer and truncates a float.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from twinmetrics.average import Average
from twinmetrics.class_scores import ClassScores
from twinmetrics.columns import Column
from twinmetrics.counts import Doubles
from twinmetrics.label_order import Label, positions, sorted_labels
from twinmetrics.labels import Labels, chosen_labels, label_columns
from twinmetrics.options import check_no_positive
from twinmetrics.positive_class import check_among, positive_class
from twinmetrics.ratio import UNDEFINED
from twinmetrics.scores import scored_rows

_BUFFER = 1 << 16  # items


@cache
def twin(name: str) -> Any:
    """The class of that name in `org.twinmetrics`."""
    import jpype

    return jpype.JClass(f"org.twinmetrics.{name}")


def ints(values: Any) -> Any:
    """An `int[]`, copied in bulk."""
    return _copied(values, np.dtype(np.int32), "Int")


def doubles(values: Doubles) -> Any:
    """A `double[]`, copied in bulk."""
    return _copied(values, np.dtype(np.float64), "Double")


def _copied(values: Any, dtype: np.dtype[Any], primitive: str) -> Any:
    """JPype converts item by item, so long arrays go through a buffer that both sides can copy."""
    import jpype

    array_of = getattr(jpype, f"J{primitive}")[:]
    if len(values) < _BUFFER:
        return array_of(np.require(values, dtype, ["C", "A"]))
    memory = jpype.JClass("java.nio.ByteBuffer").allocateDirect(_BUFFER * dtype.itemsize)
    memory.order(jpype.JClass("java.nio.ByteOrder").nativeOrder())
    ours, theirs = np.frombuffer(memory, dtype), getattr(memory, f"as{primitive}Buffer")()
    array = array_of(len(values))
    for start in range(0, len(values), _BUFFER):
        block = values[start : start + _BUFFER]
        ours[: len(block)] = block
        theirs.get(0, array, start, len(block))
    return array


def _columns(columns: Sequence[Doubles]) -> Any:
    import jpype

    return jpype.JDouble[:, :](list(map(doubles, columns)))


@dataclass(frozen=True)
class Arguments:
    """The arrays and options of one call, in which the number i stands for `order[i]`."""

    arrays: list[Any]
    order: Sequence[Label]
    options: Any

    @staticmethod
    def of_labels(
        *,
        pos_label: Label = None,
        average: str | None = None,
        labels: Column = None,
        zero_division: float = math.nan,
        **columns: Column,
    ) -> "Arguments":
        """From columns of labels, and the keywords of the counting measures."""
        read = label_columns(**columns)
        found = sorted_labels(*(column.classes for column in read))
        UNDEFINED.or_else(zero_division)
        options = twin("Options").DEFAULT.withZeroDivision(float(zero_division))
        if average == "binary":
            positive = positive_class(found, pos_label, advice=", or choose an average")
            check_among(labels, pos_label)
            order = sorted_labels(found, [positive])
            options = options.withPositive(order.index(positive))
        else:
            check_no_positive(pos_label, f"average={average!r}")
            chosen = [] if labels is None else chosen_labels(labels, found)
            as_written = {label: label for label in chosen}  # the caller's True for the data's 1
            order = [as_written.get(label, label) for label in sorted_labels(found, chosen)]
            options = _with_average(options, average)
            options = options.withLabels(ints(positions(chosen, order))) if chosen else options
        return Arguments([_codes(column, order) for column in read], order, options)

    @staticmethod
    def of_scores(y_true: Column, pos_label: Label = None, **columns: Column) -> "Arguments":
        """From the truth and columns of scores for the positive class."""
        truth, positive, scores = scored_rows(y_true, pos_label, **columns)
        order = sorted_labels(truth.classes, [positive])
        options = twin("Options").DEFAULT.withPositive(order.index(positive))
        return Arguments([_codes(truth, order), *map(doubles, scores)], order, options)

    @staticmethod
    def of_class_scores(
        y_true: Column,
        y_score: Column,
        *,
        multi_class: str,
        pos_label: Label = None,
        average: str | None = "macro",
        labels: Column = None,
    ) -> "Arguments":
        """From the truth and one column of scores a class."""
        check_no_positive(pos_label, f"multi_class={multi_class!r}")
        scores = ClassScores.of(y_true, y_score, labels)
        order = sorted_labels(scores.labels)
        codes = positions(scores.labels, order)
        way = twin("MultiClass").valueOf("ONE_VS_ONE" if multi_class == "ovo" else "ONE_VS_REST")
        options = _with_average(twin("Options").DEFAULT, average).withMultiClass(way)
        arrays = [ints(codes.take(scores.truth)), _columns(scores.columns)]
        return Arguments(arrays, order, options.withLabels(ints(codes)))

    def labels(self) -> list[Any]:
        """The arrays, with each `int[]` as a Java `Labels`."""
        int_array = type(ints([0]))
        return [twin("Labels").of(a) if isinstance(a, int_array) else a for a in self.arrays]

    def last(self) -> list[Any]:
        """The options as a last argument, or nothing where the classic form means the same."""
        default = twin("Options").DEFAULT
        return [] if self.options in (default, default.withPositive(1)) else [self.options]


def _codes(column: Labels, order: Sequence[Label]) -> Any:
    return ints(column.codes_in(order, np.min_scalar_type(len(order))))


def _with_average(options: Any, average: str | None) -> Any:
    if average is None:
        return options
    return options.withAverage(twin("Average").valueOf(Average(average).name))
