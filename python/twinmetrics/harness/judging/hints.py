"""What can be said of a fault that is no known mistake."""

from dataclasses import replace

from twinmetrics.catalogue import MEASURES, Kind, Measure
from twinmetrics.harness import suites
from twinmetrics.harness.cases import Case, is_macro
from twinmetrics.harness.judging.evidence import Evidence
from twinmetrics.harness.running.outcomes import Observation


def hint(evidence: Evidence, failure: Observation) -> str:
    measure, failing, case = evidence.measure, evidence.failing, failure.case
    count = f"wrong on {len(failing):,} of {len(evidence.seen):,} cases"
    if failure.complaint:
        return count
    again = evidence.ask([case, suites.samples(measure)[0], case])[::2]
    if any(str(seen.value) != str(failure.value) for seen in again):
        return f"{count}; one input gives different results, as if something is kept between calls"
    if _needs_booleans(evidence):
        return f"{count} of 0s and 1s; if it is meant for booleans, say so in its annotations"
    for other in _look_alikes(measure):
        if _computes(evidence, other):
            return f"it computes {other.name}"
    if measure.kind is Kind.SCORES and all(seen.case.is_tied for seen in failing):
        return f"{count}, all of which have tied scores"
    return count


def _needs_booleans(evidence: Evidence) -> bool:
    binding = replace(evidence.binding, booleans=True)
    if binding.container in ("list", "rows") or is_macro(binding.measure):
        return False
    cases = [seen.case for seen in evidence.failing[:20]]
    return not any(map(evidence.fails, list(evidence.session.observe(binding, cases))))


def _look_alikes(measure: Measure) -> list[Measure]:
    return [
        other
        for other in MEASURES.values()
        if (other.inputs, is_macro(other)) == (measure.inputs, is_macro(measure))
        and Kind.MATRIX not in (other.kind, measure.kind)
        and other != measure
    ]


def _computes(evidence: Evidence, other: Measure) -> bool:
    def is_beyond(case: Case) -> bool:
        return evidence.measure.kind is Kind.OVERALL and not case.is_binary

    return evidence.explained_by(lambda case: case.expected(other), is_beyond) is not None
