"""What is worth saying beside a verdict, and never changes it."""

import math
from collections.abc import Iterator, Sequence

from twinmetrics.catalogue import Kind, Measure
from twinmetrics.harness import suites
from twinmetrics.harness.calls.bindings import Binding
from twinmetrics.harness.calls.roles import Role
from twinmetrics.harness.cases import Case, is_nan, is_near
from twinmetrics.harness.running.outcomes import Observation
from twinmetrics.harness.running.session import Session

_SECONDS = 0.08  # a loop over ties never ends on NaN, and that is not worth a wait
_EXTREMES = {
    "an infinite score": Case((1, 0, 1, 0), (math.inf, math.inf, 0.5, -math.inf)),
    "scores near 1e300": Case((1, 0, 0), (2e300, 2e300, 1e300)),
    "−0.0 beside 0.0": Case((1, 0), (0.0, -0.0)),
}


def odd_input(session: Session, bindings: Sequence[Binding]) -> Iterator[tuple[Measure, str]]:
    """How code treats its arguments, and input that it should refuse or may never meet."""
    for probe in (_changes_arguments, _unequal_lengths, _extreme_scores):
        for binding in bindings:
            if not session.alive:  # a note is not worth a new worker
                return
            if binding.function.feeder:  # it never sees a whole column
                continue
            yield from ((binding.measure, note) for note in probe(session, binding))


def _changes_arguments(session: Session, binding: Binding) -> Iterator[str]:
    seen = session.observe(binding, suites.samples(binding.measure)[:1], _SECONDS, watch=True)
    if any(observation.outcome.reply.get("changed") for observation in list(seen)):
        yield "changes the caller's columns"


def _unequal_lengths(session: Session, binding: Binding) -> Iterator[str]:
    if binding.takes(Role.TRUTH) and not binding.takes(Role.CLASSES, Role.CLASS_COUNT):
        sample = suites.samples(binding.measure)[0]
        cases = [sample.having(sample.truth[:-1], sample.output)]
        cases += [sample.having(sample.truth, sample.output[:-1])]
        if any(map(_gave_a_value, list(session.observe(binding, cases, _SECONDS)))):
            yield "accepts columns of unequal length"


def _extreme_scores(session: Session, binding: Binding) -> Iterator[str]:
    if not (binding.measure.kind is Kind.SCORES and session.source.takes_non_finite):
        return
    cases = {name: case for name, case in _EXTREMES.items() if binding.as_given(case) == case}
    answers = list(session.observe(binding, [*cases.values()], _SECONDS))
    for name, seen in zip(cases, answers, strict=False):
        if not (seen.raised or is_near(seen.value, seen.case.expected(binding.measure), 0.01)):
            yield f"goes wrong on {name}"
    if session.alive and binding.score_element not in ("int", "bool"):
        (seen,) = session.observe(binding, [Case((1, 0, 1), (0.75, 0.25, math.nan))], _SECONDS)
        if seen.outcome.exhausted:
            yield "does not finish on a NaN score"
        elif _gave_a_value(seen):
            yield "accepts a NaN score"


def _gave_a_value(observation: Observation) -> bool:
    return not is_nan(observation.value)
