"""Mistakes in counting rows, and in the formulas made of the counts."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import fmean

from twinmetrics.catalogue import MEASURES, Kind
from twinmetrics.harness.cases import Case, is_macro
from twinmetrics.harness.conventions import Fit, Formula
from twinmetrics.harness.judging.evidence import Evidence
from twinmetrics.harness.mistakes.model import (
    LABELS,
    SCALARS,
    by_behaviour,
    by_formula,
    classes_of,
    divide,
    f_measure,
    from_rates,
)


@by_behaviour(
    "one-class-crash",
    "it fails when only one label occurs, although the measure has a value there",
    *Kind,
    lesson="four-counts",
)
def one_class_crash(e: Evidence) -> Fit | None:
    if not all(o.raised and not o.outcome.exhausted for o in e.failing):
        return None
    return e.right_except(lambda case: case.has_one_true_class)


@by_behaviour(
    "f1-undefined-without-hits",
    "it treats F1 as undefined when there is no true positive; errors with no hit are a bad"
    " result, and have a value",
    "f1",
    "fbeta",
    lesson="f1",
)
def f1_undefined_without_hits(e: Evidence) -> Fit | None:
    stand_ins = {str(o.value) for o in e.failing} - {"nan"}
    if stand_ins and (is_macro(e.measure) or not stand_ins <= {"-1.0"}):
        return None
    return e.right_except(lambda case: any(counts.tp == 0 for counts in classes_of(e, case)))


@by_formula(
    "fp-fn-swapped",
    "false positives and false negatives are swapped, or else the truth and the prediction",
    *LABELS,
    lesson="four-counts",
)
def fp_fn_swapped(e: Evidence) -> Iterator[Formula]:
    yield lambda case: e.formula(case.having(case.output, case.truth))
    if e.measure.name == "balanced_accuracy":
        yield lambda c: fmean(map(float, (c.counts.precision, c.counts.negative_predictive_value)))


@by_formula(
    "complement",
    "it gives 1 minus the measure: it counts the opposite outcome, or reads the scores backwards",
    *SCALARS,
)
def complement(e: Evidence) -> Iterator[Formula]:
    yield lambda case: 1 - e.right(case)


@by_formula(
    "wrong-positive-class",
    "it takes 0 as the positive class, and not 1",
    Kind.PER_CLASS,
    Kind.SCORES,
    lesson="four-counts",
)
def wrong_positive_class(e: Evidence) -> Iterator[Formula]:
    def flipped(case: Case, output: Callable[[float], float]) -> float:
        return e.right(case.having([1 - t for t in case.truth], [*map(output, case.output)]))

    if e.measure.kind is Kind.SCORES:
        yield partial(flipped, output=lambda score: score)
        yield partial(flipped, output=lambda score: -score)
    elif not is_macro(e.measure):
        yield partial(flipped, output=lambda label: 1 - label)


@by_formula(
    "f1-without-two",
    "it gives half of F1; see what a perfect prediction scores",
    "f1",
    lesson="f1",
)
def f1_without_two(e: Evidence) -> Iterator[Formula]:
    yield lambda case: e.right(case) / 2
    yield from_rates(e, lambda p, r, _: divide(p * r, p + r))


@by_formula(
    "f1-arithmetic-mean",
    "it takes the ordinary mean of precision and recall, in which a good one hides a bad one",
    "f1",
    lesson="f1",
)
def f1_arithmetic_mean(e: Evidence) -> Iterator[Formula]:
    yield from_rates(e, lambda p, r, _: (p + r) / 2)


@by_formula(
    "beta-not-squared",
    "beta enters with the wrong power, so the result is right only at beta = 1",
    "fbeta",
    lesson="f1",
)
def beta_not_squared(e: Evidence) -> Iterator[Formula]:
    yield lambda case: e.right(replace(case, beta=math.sqrt(case.beta)))
    yield from_rates(e, lambda p, r, beta: f_measure(p, r, math.sqrt(beta)))
    yield from_rates(e, lambda p, r, beta: divide((1 + beta**2) * p * r, beta * p + r))
    yield from_rates(e, lambda p, r, beta: divide((1 + beta) * p * r, beta**2 * p + r))


@by_formula(
    "repeated-index-lost",
    "each cell of the matrix is counted at most once: NumPy's += does not add up repeated indices",
    *LABELS,
    lesson="four-counts",
)
def repeated_index_lost(e: Evidence) -> Iterator[Formula]:
    yield lambda case: e.formula(case.having(*zip(*case.cells, strict=True)))
    if e.measure.name == "accuracy":
        yield lambda case: sum(truth == said for truth, said in case.cells) / len(case)


@by_formula(
    "macro-f1-from-means",
    "it averages precision and recall over the classes first, which is a different measure",
    "macro_f1",
    "macro_fbeta",
    lesson="many-classes",
)
def macro_f1_from_means(e: Evidence) -> Iterator[Formula]:
    precision, recall = MEASURES["macro_precision"], MEASURES["macro_recall"]
    yield lambda case: f_measure(case.number(precision), case.number(recall), case.beta)


@by_formula(
    "absent-class-in-macro",
    "the average includes a class that occurs in neither the truth nor the prediction",
    Kind.PER_CLASS,
    "balanced_accuracy",
    lesson="many-classes",
)
def absent_class_in_macro(e: Evidence) -> Iterator[Formula]:
    def padded(case: Case, stand_in: float) -> float:
        present, counted = len(case.classes), case.classes[-1] + 1
        if present == counted:
            return e.right(case)
        return (e.right(case) * present + stand_in * (counted - present)) / counted

    if is_macro(e.measure):
        yield from (partial(padded, stand_in=stand_in) for stand_in in (0, 1, math.nan))
