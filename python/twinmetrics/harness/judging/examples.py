"""Turns an observation into something that a reader can run and compare."""

from typing import Any

from twinmetrics.catalogue import Kind
from twinmetrics.harness.cases import Value, is_nan
from twinmetrics.harness.judging.evidence import Evidence
from twinmetrics.harness.results import Example
from twinmetrics.harness.running.outcomes import Observation

_LONGEST_FRACTION = 9


def example(evidence: Evidence, observation: Observation) -> Example:
    measure, case = evidence.measure, observation.case
    truth, output = list(case.truth), list(case.output)
    extras: dict[str, Any] = {"beta": case.beta} if measure.base == "fbeta" else {}
    if case.zero_is_named:
        truth, extras["pos_label"] = [1 - label for label in truth], 0
        output = output if measure.kind is Kind.SCORES else [1 - label for label in output]
    expected = case.expected(measure)
    wanted = spelled(expected)
    if not case.defines(measure):
        wanted = f"no value, as {measure.undefined_when}"
    elif measure.kind is not Kind.MATRIX:
        fraction = case.exact(measure).short_fraction() or wanted
        nearly = f"{observation.value}"[:5] == wanted[:5]
        if "/" in fraction and len(fraction) <= _LONGEST_FRACTION:
            wanted = f"{fraction} = {wanted}" if nearly else fraction
    return Example(
        dict(zip(measure.inputs, (truth, output), strict=True)) | extras,
        expected,
        observation.value,
        evidence.session.source.spell(evidence.binding, case),
        f"{observation.complaint or f'gave {spelled(observation.value)}'}, expected {wanted}",
    )


def spelled(value: Value) -> str:
    text = "NaN" if is_nan(value) else repr(value)
    return text if len(text) <= 120 else f"{text[:119]}…"
