"""The share of intervals that should cover the truth, such as 0.95."""

from decimal import Decimal
from numbers import Real
from statistics import NormalDist


def as_confidence(confidence: float) -> float:
    """The level of an interval, checked."""
    if not (isinstance(confidence, Real | Decimal) and 0 < float(confidence) < 1):
        raise ValueError(f"confidence must lie between 0 and 1, like 0.95, not {confidence!r}")
    return float(confidence)


def tail(confidence: float) -> float:
    """The probability that an interval leaves out on each side."""
    return (1 - as_confidence(confidence)) / 2


def normal_quantile(confidence: float) -> float:
    """How many standard deviations reach from the middle to each end: 1.96 for 0.95."""
    return -NormalDist().inv_cdf(tail(confidence))
