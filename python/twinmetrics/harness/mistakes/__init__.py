"""The known mistakes. To add one, write its model in a module here. The first to fit is named."""

from typing import NamedTuple

from twinmetrics.harness.conventions import Fit
from twinmetrics.harness.judging.evidence import Evidence
from twinmetrics.harness.mistakes import (
    batches,
    counting,
    overflow,
    ranking,
    resolution,
    truncation,
)
from twinmetrics.harness.mistakes.model import Mistake

MISTAKES: dict[str, Mistake] = {
    found.id: found
    for module in (counting, ranking, truncation, resolution, overflow, batches)
    for found in vars(module).values()
    if isinstance(found, Mistake)
}


class Diagnosis(NamedTuple):
    mistake: Mistake
    fit: Fit


def diagnose(evidence: Evidence) -> Diagnosis | None:
    """The mistake that explains the whole run, with the conventions that come with it."""
    for mistake in MISTAKES.values():
        if mistake.concerns(evidence.measure) and (found := mistake.explain(evidence)):
            return Diagnosis(mistake, found)
    return None
