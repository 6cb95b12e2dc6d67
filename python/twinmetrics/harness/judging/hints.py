"""What can be said of a fault that is no known mistake."""

from collections.abc import Callable
from dataclasses import replace

from twinmetrics.catalogue import MEASURES, Kind, Measure
from twinmetrics.harness import suites
from twinmetrics.harness.calls.bindings import Binding
from twinmetrics.harness.calls.roles import Role
from twinmetrics.harness.cases import Case, is_macro
from twinmetrics.harness.judging.evidence import Evidence
from twinmetrics.harness.judging.examples import spelled
from twinmetrics.harness.running.outcomes import Observation

Trait = Callable[[Case], bool]

_RETRIED = 20
_OF_SCORES: dict[str, Trait] = {
    "name 0 as the positive class": lambda case: case.zero_is_named,
    "have tied scores": lambda case: case.is_tied,
    "have a score outside [0, 1]": lambda case: not case.is_within_unit,
}
_OF_LABELS: dict[str, Trait] = {
    "name 0 as the positive class": lambda case: case.zero_is_named,
    "predict a class that is not in the truth": lambda case: not {*case.output} <= {*case.truth},
    "have a label above 1": lambda case: not case.is_binary,
}


def hint(evidence: Evidence, failure: Observation) -> str:
    answered = [seen for seen in evidence.seen if not seen.raised]
    if all(seen.complaint for seen in answered):
        if "nothing" in failure.outcome.reply:
            return "it gives no result; one that is only printed does not count"
        if isinstance(failure.outcome.returned, str):
            return "it returns text; formatting is for the caller to do"
    count = f"wrong on {len(evidence.failing):,} of {len(evidence.seen):,} cases"
    if failure.complaint:
        return count
    if _varies(evidence, failure):
        cause = "as if it is random or something is kept between calls"
        return f"{count}; one input gives different results, {cause}"
    if labels := _other_labels(evidence):
        return f"{count} of 0s and 1s; {labels}"
    if all(seen.value == failure.value for seen in answered):
        return _constant(evidence.binding, failure)
    for other in _look_alikes(evidence.measure):
        if _computes(evidence, other):
            return f"it computes {other.name}"
    traits = _OF_SCORES if evidence.measure.kind is Kind.SCORES else _OF_LABELS
    for words, has_trait in traits.items():
        if all(has_trait(seen.case) for seen in evidence.failing):
            return f"{count}, all of which {words}"
    return count


def _constant(binding: Binding, failure: Observation) -> str:
    sentence = f"it gives {spelled(failure.value)} on every input"
    if binding.takes(Role.TRUTH) and not binding.takes(Role.POS_LABEL):
        sentence += "; if its labels are not 0 and 1, give it a parameter such as pos_label"
    return sentence


def _varies(evidence: Evidence, failure: Observation) -> bool:
    first = [failure, *evidence.failing[:_RETRIED], failure]
    again = evidence.ask([seen.case for seen in first])
    return any(str(a.value) != str(b.value) for a, b in zip(first, again, strict=False))


def _other_labels(evidence: Evidence) -> str | None:
    binding = evidence.binding
    if (
        is_macro(binding.measure)
        or binding.label_kind in ("text", "bool")
        or not binding.takes(Role.TRUTH)
    ):
        return None
    in_arrays = binding.container not in ("list", "rows")
    if in_arrays and _is_right_as(evidence, replace(binding, booleans=True)):
        return "if it is meant for booleans, say so in its annotations"
    if _is_right_as(evidence, replace(binding, signed=True)):
        return "it seems to be meant for labels −1 and 1"
    return None


def _is_right_as(evidence: Evidence, binding: Binding) -> bool:
    cases = [seen.case for seen in evidence.failing[:_RETRIED]] + suites.samples(binding.measure)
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
